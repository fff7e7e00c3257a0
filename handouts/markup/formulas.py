"""Finding the formulas in plain sentences, so that no line breaks inside one."""

import re
from functools import lru_cache

from .rich_text import Span, Style

_BRACKETS = r"\([^()]{1,24}\)"
_LIST = rf"\((?:[^()]|{_BRACKETS}){{1,44}}\)"
_OPERAND = rf"[-−]?(?:[\w∞√/·^]|\.(?=\d)|\|[^|]{{1,16}}\||{_LIST}){{1,40}}"
_FORMULA = "|".join(
    [
        rf"(?<!\w){_OPERAND}(?: (?:[-−+×·/=≤≥≠]|[<>]=?) {_OPERAND})+",
        r"[({][-−]?[\w∞.]{1,8}(?:, [-−]?[\w∞.]{1,8})+[)}]",  # a square, a window or a line
        r"\|[^|]{1,16}\|",
        r"“[^”]{1,30}”",  # a board or a state
        r"(?<!\w)[-−][\d∞][\d./]*|\b\d+/\d+",
        r"\bQuestions? \d+",
    ]
)


@lru_cache(maxsize=4096)
def with_formulas(text: str, styles: tuple[Style, ...] = ()) -> tuple[Span, ...]:
    pieces = enumerate(re.split(f"({_FORMULA})", text))  # every other one is a formula
    return tuple(Span(piece, styles, is_formula=n % 2 == 1) for n, piece in pieces if piece)
