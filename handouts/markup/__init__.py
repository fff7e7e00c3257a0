"""The instructor's own texts, which are plain or in Markdown.

`markup` is a paper's `front_matter.markup`. It is for instructions, text, wording, prompts and
options alone. Names, titles, students' answers and plyset's own sentences are always plain.
"""

from collections.abc import Iterator
from functools import lru_cache
from itertools import groupby

from .direction import is_right_to_left
from .rich_text import Block, RichText, Span


@lru_cache(maxsize=1024)
def rich_text(text: str, markup: str = "plain", *, inline: bool = False) -> RichText:
    """Read a text. An `inline` one, such as an option or a prompt, has no lists or headings."""
    text = text.replace("\r\n", "\n").strip("\n").rstrip()
    if not text:
        return RichText()
    if markup != "markdown":
        return RichText([*_plain_blocks(text)])
    from .markdown import read_markdown  # its libraries are slow to import, and seldom needed

    return RichText(read_markdown(text, inline=inline))


def _plain_blocks(text: str) -> Iterator[Block]:
    """A block for each run of lines with one direction, so code in a Hebrew text keeps its own."""
    for _, lines in groupby(text.split("\n"), is_right_to_left):
        if run := "\n".join(lines).strip("\n"):
            yield Block([Span(run)])


def as_html(text: str, markup: str, *, inline: bool = False) -> str:
    """A text as safe HTML: paragraphs and lists, or with `inline` only what fits in a label."""
    read = rich_text(text, markup, inline=inline)
    return read.inline_html if inline else read.html


def as_plain(text: str, markup: str, *, inline: bool = False) -> str:
    """A text without its marks of style, and with its formulas in ordinary characters."""
    return rich_text(text, markup, inline=inline).plain
