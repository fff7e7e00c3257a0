"""Text with styles and lists, as data. PDFs, pages and the terminal are all written from it."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from html import escape
from itertools import groupby
from typing import Literal, NamedTuple, TypeAlias

Style: TypeAlias = Literal["bold", "italic", "code", "raised", "lowered"]

BULLET = "•"
NO_BREAK_SPACE = "\u00a0"

_TAGS = {"bold": "strong", "italic": "em", "code": "code", "raised": "sup", "lowered": "sub"}
_SCRIPT_SIGNS = {"raised": "^", "lowered": "_"}


class Span(NamedTuple):
    text: str
    styles: tuple[Style, ...] = ()
    link: str = ""
    is_formula: bool = False
    """Whether it is a piece of a formula. No line may break within a run of such spans."""


class Block(NamedTuple):
    """A paragraph, or an item of a list."""

    spans: Sequence[Span]
    depth: int = 0
    """How many lists it is in."""
    marker: str = ""
    """What starts an item, such as "•", "2." or "B.". An item's later paragraphs have none."""


@dataclass(frozen=True)
class RichText:
    """Some blocks. A Jinja template shows it as HTML, with no filter. It is false if empty."""

    blocks: Sequence[Block] = ()

    def __bool__(self) -> bool:
        return bool(self.blocks)

    def __html__(self) -> str:
        return "".join(_html_blocks(self.blocks, depth=0))

    @property
    def html(self) -> str:
        """Paragraphs and lists, with all text escaped."""
        return self.__html__()

    @property
    def inline_html(self) -> str:
        """The same with no paragraphs or lists, for use inside a label or a heading."""
        return "<br>".join(map(_html_spans, map(_with_marker, self.blocks)))

    @property
    def spans(self) -> list[Span]:
        """The same as one run of spans, with a line for each block."""
        return [span for block in self.blocks for span in (Span("\n"), *_with_marker(block))][1:]

    @property
    def plain(self) -> str:
        """The text without styles. There is an empty line between blocks, except before items."""
        text = ""
        for block in self.blocks:
            indent = "  " * (block.depth - bool(block.marker))
            gap = "" if not text else "\n" if block.marker else "\n\n"
            text += gap + indent + plain_spans(_with_marker(block))
        return text


def plain_spans(spans: Iterable[Span]) -> str:
    """Spans as plain text, in which a power is written b^d, or b^(d/2)."""
    text = ""
    for sign, run in groupby(spans, _script_sign):
        words = "".join(span.text for span in run)
        text += f"{sign}({words})" if sign and len(words) > 1 else sign + words
    return text


def _script_sign(span: Span) -> str:
    return "".join(_SCRIPT_SIGNS.get(style, "") for style in span.styles)


def _with_marker(block: Block) -> Sequence[Span]:
    return [Span(f"{block.marker} "), *block.spans] if block.marker else block.spans


def _html_blocks(blocks: Sequence[Block], depth: int) -> Iterator[str]:
    for is_list, run in groupby(blocks, lambda block: block.depth > depth):
        if is_list:
            yield from _html_lists(list(run), depth + 1)
        else:
            yield from (f"<p>{_html_spans(block.spans)}</p>" for block in run)


def _html_lists(blocks: Sequence[Block], depth: int) -> Iterator[str]:
    items: list[list[Block]] = []
    for block in blocks:
        if not items or (block.marker and block.depth == depth):
            items.append([])
        items[-1].append(block)
    for (opening, closing), run in groupby(items, lambda item: _list_tags(item[0].marker)):
        yield f"{opening}{''.join(_html_item(item, depth) for item in run)}{closing}"


def _list_tags(marker: str) -> tuple[str, str]:
    if marker[:1].isalpha():
        return '<ol type="A">', "</ol>"
    return ("<ol>", "</ol>") if marker[:1].isdigit() else ("<ul>", "</ul>")


def _html_item(blocks: Sequence[Block], depth: int) -> str:
    first, *rest = blocks
    number = f' value="{int(first.marker[:-1])}"' if first.marker[:1].isdigit() else ""
    return f"<li{number}>{_html_spans(first.spans)}{''.join(_html_blocks(rest, depth))}</li>"


def _html_spans(spans: Iterable[Span]) -> str:
    html = ""
    for is_formula, run in groupby(spans, lambda span: span.is_formula):
        inner = "".join(map(_html_span, run))
        html += f'<span style="white-space:nowrap">{inner}</span>' if is_formula else inner
    return html


def _html_span(span: Span) -> str:
    html = escape(span.text).replace("\n", "<br>")
    for style in reversed(span.styles):
        kept = ' style="white-space:pre-wrap"' if style == "code" else ""
        html = f"<{_TAGS[style]}{kept}>{html}</{_TAGS[style]}>"
    return f'<a href="{escape(span.link)}" rel="noreferrer">{html}</a>' if span.link else html
