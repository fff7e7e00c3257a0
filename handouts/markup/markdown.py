"""Reading Markdown, with formulas between dollar signs. Raw HTML stays text."""

import re
from collections.abc import Iterable, Iterator
from functools import cache

from markdown_it import MarkdownIt
from markdown_it.rules_block import StateBlock, table
from markdown_it.rules_inline import StateInline
from markdown_it.tree import SyntaxTreeNode

from .maths import formula
from .rich_text import BULLET, Block, Span, Style

# With no space just inside a sign and no digit after the last, "$5 and $6" is no formula.
_FORMULA = re.compile(r"\$\$((?:\\.|[^$\\])+)\$\$|\$(?!\s)((?:\\.|[^$\\])+)(?<!\s)\$(?!\d)")
# Markdown itself would read "2*3*4" as 234, with the 3 in italics.
_TIMES = re.compile(r"(?<=[0-9A-Za-zα-ω)])(?:\*(?=[0-9A-Za-zα-ω(])|\*\*(?=[0-9]))")
_SAFE_LINK = re.compile("https?://|mailto:", re.IGNORECASE)
_STYLES: dict[str, Style] = {"strong": "bold", "em": "italic"}


class _Parser(MarkdownIt):
    def validateLink(self, url: str) -> bool:  # noqa: N802
        return bool(_SAFE_LINK.match(url))


def read_markdown(text: str, *, inline: bool) -> list[Block]:
    """The blocks of a text. An `inline` text is one paragraph, even if it starts with "1."."""
    if inline:
        return [Block([*_spans(SyntaxTreeNode(_parser().parseInline(text)).children)])]
    return [*_blocks(SyntaxTreeNode(_parser().parse(text)).children, depth=0)]


@cache
def _parser() -> MarkdownIt:
    parser = _Parser("commonmark", {"html": False, "maxNesting": 100})
    parser.inline.ruler.before("escape", "formula", _formula_rule)
    parser.inline.ruler.before("emphasis", "times", _times_rule)
    parser.block.ruler.before("code", "typed_table", _table_rule, {"alt": ["paragraph"]})
    return parser.disable(["hr", "reference"])  # each would take a line away without a trace


def _formula_rule(state: StateInline, silent: bool) -> bool:
    if not (found := _FORMULA.match(state.src, state.pos, state.posMax)):
        return False
    if not silent:
        token = state.push("formula", "", 0)
        token.content, token.markup = found[1] or found[2], found[0]
    state.pos = found.end()
    return True


def _times_rule(state: StateInline, silent: bool) -> bool:
    if not (found := _TIMES.match(state.src, state.pos, state.posMax)):
        return False
    if not silent:
        state.pending += found[0]
    state.pos = found.end()
    return True


def _table_rule(state: StateBlock, start: int, end: int, silent: bool) -> bool:
    """A table becomes a block of code, which keeps its lines and its columns."""
    before = len(state.tokens)
    if not table(state, start, end, silent):
        return False
    if not silent:
        del state.tokens[before:]
        lines = state.getLines(start, state.line, state.blkIndent, keepLastLF=False)
        state.push("code_block", "code", 0).content = lines
    return True


def _blocks(nodes: Iterable[SyntaxTreeNode], depth: int) -> Iterator[Block]:
    for node in nodes:
        match node.type:
            case "paragraph" | "heading":
                styles = ("bold",) if node.type == "heading" else ()
                yield Block([*_spans(node.children, styles)], depth)
            case "fence" | "code_block":
                yield Block([Span(node.content.rstrip("\n"), ("code",))], depth)
            case "bullet_list" | "ordered_list":
                yield from _items(node, depth + 1)
            case _:
                yield from _blocks(node.children, depth)


def _items(node: SyntaxTreeNode, depth: int) -> Iterator[Block]:
    for number, item in enumerate(node.children, int(node.attrs.get("start", 1))):
        marker = f"{number}." if node.type == "ordered_list" else BULLET
        blocks = [*_blocks(item.children, depth)]
        opening = blocks.pop(0).spans if blocks and not blocks[0].marker else ()
        yield from (Block(opening, depth, marker), *blocks)


def _spans(nodes: Iterable[SyntaxTreeNode], styles: tuple[Style, ...] = ()) -> Iterator[Span]:
    for node in nodes:
        match node.type:
            case "text" | "text_special":
                yield Span(node.content, styles)
            case "softbreak" | "hardbreak":
                yield Span(" " if node.type == "softbreak" else "\n", styles)
            case "code_inline":
                yield Span(node.content, (*styles, "code"))
            case "formula":
                spans = formula(node.content) or [Span(node.markup, ("code",))]
                yield from (span._replace(styles=(*styles, *span.styles)) for span in spans)
            case "link":
                yield from _link(node, styles)
            case other:  # an image leaves only its description, so that nothing is fetched
                added = (_STYLES[other],) if other in _STYLES else ()
                yield from _spans(node.children, (*styles, *added))


def _link(node: SyntaxTreeNode, styles: tuple[Style, ...]) -> Iterator[Span]:
    """A link shows its address, because nobody can click on paper."""
    address = str(node.attrs["href"])
    yield from (span._replace(link=address) for span in _spans(node.children, styles))
    if node.markup != "autolink":
        yield Span(f" ({address})", styles)
