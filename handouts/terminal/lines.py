"""Text as blocks of lines that fit a terminal."""

import textwrap
from collections.abc import Iterable

from ...course.papers import Paper
from ...formats.safe_text import printable
from ..wording import who

_READABLE_WIDTH = 96


def title_lines(paper: Paper) -> list[str]:
    return [printable(f"{paper.title}: {who(paper)}, paper {paper.fingerprint}")]


def wrapped(text: str, width: int, indent: str = "") -> list[str]:
    wrapper = textwrap.TextWrapper(
        max(min(width, _READABLE_WIDTH), len(indent) + 30),
        subsequent_indent=indent,
        break_long_words=False,
        break_on_hyphens=False,
    )
    lines = printable(text.rstrip(), keep="\n\t").splitlines()
    return [piece for line in lines for piece in wrapper.wrap(line) or [""]]


def joined(blocks: Iterable[list[str]]) -> str:
    return "\n\n".join("\n".join(block) for block in blocks if block) + "\n"
