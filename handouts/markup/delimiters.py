"""Finding the LaTeX formulas in a text. It comes before Markdown, which would garble them."""

import re
from collections.abc import Callable
from typing import NamedTuple

_SIGN = r"(?:\\.|[^$\\\n]|\n(?![ \t]*\n))"
"""One character of a formula in a line, or an escaped one. An empty line ends the search."""
_CODE = r"(?P<fence>`{3,}).*?(?P=fence)|(?P<ticks>``?)(?:(?!\n[ \t]*\n).)+?(?P=ticks)"
_FORMULA = re.compile(
    "|".join(
        [
            r"\$\$(?P<dollars>(?:\\.|[^\\]){1,4000}?)\$\$",
            r"\\\[(?P<brackets>(?:\\[^\[]|[^\\])+?)\\\]",
            r"\\\((?P<round>(?:\\[^(]|[^\\])+?)\\\)",
            r"(?P<environment>\\begin\{(?P<name>[\w*]+)\}.{0,4000}?\\end\{(?P=name)\})",
            # With no space just inside a sign and no digit after the last, "$5 and $6" is none.
            rf"\$(?!\s)(?P<dollar>{_SIGN}+)(?<!\s)\$(?!\d)",
            # A command or a power shows that it is one all the same, as in "3$\times$3".
            rf"\$(?!\d)(?={_SIGN}*?(?:\\[A-Za-z{{]|\^))(?P<loose>{_SIGN}+)\$",
            rf"(?P<other>{_CODE}|(?:https?://|mailto:)[^\s)>]*|\\.)",
        ]
    ),
    re.DOTALL,
)
_DOUBTFUL = re.compile(
    r"""\\\[\w[\w ,]*\\\]\Z  # Markdown's way to write [1]
    | .*\n[ ]*[>\n]  # the mark of a quotation, or a new paragraph
    | \$\d[^\\]*[ ][a-z]{2,}[ ]  # money, and then words
    """,
    re.DOTALL | re.VERBOSE,
)


class Formula(NamedTuple):
    typed: str
    latex: str
    """What is between the delimiters, or "" if the formula should be shown as it was typed."""
    is_display: bool
    """Whether it has a line of its own."""


def replace_formulas(text: str, replacement: Callable[[Formula], str]) -> str:
    def replaced(found: re.Match[str]) -> str:
        if found["other"]:
            return found[0]
        latex = "" if _DOUBTFUL.match(found[0]) else found[str(found.lastgroup)]
        is_display = found.lastgroup in {"dollars", "brackets", "environment"}
        return replacement(Formula(found[0], latex, is_display and bool(latex)))

    return _FORMULA.sub(replaced, text)
