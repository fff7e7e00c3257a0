"""Shuffling the options of a question, so that each still means what the instructor wrote."""

import re
from collections.abc import Sequence
from itertools import accumulate
from string import ascii_uppercase

from ....generator.seeded_random import Dice

_OPTION = r"(?:option|answer|choice|alternative|response|statement)s?"
_PLACE = r"(?:first|second|third|fourth|fifth|last|[1-9](?:st|nd|rd|th)|previous|preceding|next)"
_FEW = r"(?:two|three|four|\d)"
_BY_PLACE = re.compile(
    rf"\b(?:{_PLACE} (?:{_FEW} )?(?:{_OPTION}|ones?\b)|{_PLACE} {_FEW}\W*(?:$|only|are|above|of)"
    rf"|{_PLACE},? (?:and|or|nor|but not) (?:the )?{_PLACE}|only the {_PLACE}\W*$|former|latter"
    rf"|{_OPTION} #?\d|(?:as|one|two|three|option|answer) (?:the )?(?:above|below))",
    re.IGNORECASE,
)
_SUMS_UP = re.compile(
    r"\b(?:all|none|both|neither|either|any|each|some|one|nothing|no)\b[\w ]{0,30}"
    r"\b(?:above|below|previous|preceding|foregoing|following|these|those|listed)\b"
    rf"(?: {_OPTION}| ones)?(?:\W*$|\W+(?:is|are|appl|hold|but|except|and))"
    r"|^\W*(?:both|neither|other)\W*$|\bthe (?:above|below)\b"
    # "None of the above" in Spanish, Portuguese, French, Italian, German, Dutch and Chinese:
    r"|\b(?:anteriores|acima|ci-dessus|pr[eé]c[eé]dent[eis]+|oben|obige\w*|bovenstaande)\b|以上|上述",
    re.IGNORECASE,
)


def shuffled_order(options: Sequence[str], feedback: Sequence[str], dice: Dice) -> Sequence[int]:
    """The options' places, in a new order.

    An option such as "None of the above" keeps its place, and no other moves past it. If any text
    names particular options, as "Both A and B" does, nothing moves.
    """
    places, letters = range(len(options)), ascii_uppercase[: len(options)]
    if any(_names_options(text, letters) for text in (*options, *feedback)):
        return places
    stays = [bool(_SUMS_UP.search(text)) for text in options]
    run = [*accumulate(stays[n] or stays[n - 1] for n in places)]
    return sorted(dice.shuffled(places), key=run.__getitem__)


def _names_options(text: str, letters: str) -> bool:
    """A letter alone is often a node or a variable. It takes a second one, or a telling word."""
    letter = rf"(?<![\w^'’])[(\[]?[{letters}][)\]]?(?![\w*^('’])"
    by_letter = (
        rf"{letter}(?: ?[,&+/–-] ?|,? (?:[^\W\d]{{1,5}} ){{1,3}}){letter}"
        rf"|\b(?:{_OPTION}|only|both|neither|not|except|as|see|unlike) (?!a \w){letter}"
        rf"|{letter} (?:only|alone|is (?:right|correct|true|wrong|false))|(?<!\w)\([{letters}]\)"
    )
    plain = re.sub(r"\*\*|[_`$]", "", text)
    return bool(_BY_PLACE.search(plain) or re.search(by_letter, plain, re.IGNORECASE))
