"""What a box may hold.

A pattern admits only texts that the box's answer type reads. That type reads many more, so a page
can say "this will be read" by matching the pattern, and needs no reader of its own. Patterns are
matched whole, and are written to mean the same in Python and in JavaScript.
"""

from collections.abc import Iterable
from dataclasses import dataclass


@dataclass(frozen=True)
class Content:
    described: str
    """What to write, such as "a whole number"."""
    pattern: str
    is_whole: bool = False
    may_be_infinite: bool = False
    least: int | None = None
    """`least` and `most` are the limits of a whole number, where the question states them."""
    most: int | None = None


_INFINITE = "[-+]?(?:inf|∞)"
_UNSIGNED = r"(?:[0-9]{1,15}(?:\.[0-9]{1,18}|/[1-9][0-9]{0,14})?|\.[0-9]{1,18})"
_FINITE = f"[-+]?{_UNSIGNED}"
_EXAMPLES = "a number, such as 3, -2.5 or 7/4"

COUNT = Content("a whole number, in digits only", "[0-9]{1,30}", is_whole=True, least=0)
INTEGER = Content("a whole number, such as 3 or -2", "[-+]?[0-9]{1,30}", is_whole=True)
FINITE = Content(_EXAMPLES, _FINITE)
NUMBER = Content(_EXAMPLES, f"{_FINITE}|{_INFINITE}", may_be_infinite=True)
NUMBER_OR_BOUND = Content(
    f"{_EXAMPLES}, or a bound, such as <=3",
    f"(?:(?:[<>]=|[≤≥]) ?)?(?:{NUMBER.pattern})",
    may_be_infinite=True,
)
NUMBER_OF_ANY_SIZE = Content(
    f"{_EXAMPLES}, with nothing between thousands. After three decimals, add a 0",
    rf"(?!-?[1-9][0-9]{{0,2}}\.[0-9]{{3}}$)(?:{NUMBER.pattern})",
    may_be_infinite=True,
)
"""For a question that gives no sense of scale, where 19.683 may well be meant as 19683."""
PROBABILITY = Content("a fraction (2/7), or the nearest percent (29%)", f"{_UNSIGNED}%?")
PROSE = Content("your answer in words", r"[\s\S]*[^\s\x00-\x1f\x85][\s\S]*")


def tally(least: int = 0) -> Content:
    """A number of wins or of visits."""
    described = f"a whole number, {least} or more" if least else "a whole number"
    return Content(described, "[0-9]{1,9}", is_whole=True, least=least)


def one_of(described: str, texts: Iterable[str]) -> Content:
    """Any of some names or numbers."""
    choices = [text.replace(".", r"\.").replace("+", r"\+") for text in texts]
    pattern = "|".join(choices).replace("∞", "(?:inf|∞)")
    return Content(described, pattern, may_be_infinite="∞" in pattern)
