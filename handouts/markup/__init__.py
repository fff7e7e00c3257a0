"""The instructor's own texts, which are plain or in Markdown.

`markup` is a paper's `front_matter.markup`. It is for instructions, text, wording, prompts and
options alone. Names, titles, students' answers and plyset's own sentences are always plain.
"""

from functools import lru_cache

from .rich_text import Block, RichText, Span


@lru_cache(maxsize=1024)
def rich_text(text: str, markup: str = "plain", *, inline: bool = False) -> RichText:
    """Read a text. An `inline` one, such as an option or a prompt, has no lists or headings."""
    text = text.replace("\r\n", "\n").strip("\n").rstrip()
    if not text:
        return RichText()
    if markup != "markdown":
        return RichText([Block([Span(text)])])
    from .markdown import read_markdown  # its libraries are slow to import, and seldom needed

    return RichText(read_markdown(text, inline=inline))


def as_html(text: str, markup: str, *, inline: bool = False) -> str:
    """A text as safe HTML: paragraphs and lists, or with `inline` only what fits in a label."""
    read = rich_text(text, markup, inline=inline)
    return read.inline_html if inline else read.html


def as_plain(text: str, markup: str, *, inline: bool = False) -> str:
    """A text without its marks of style, and with its formulas in ordinary characters."""
    return rich_text(text, markup, inline=inline).plain
