"""Reading a range as people write it: comparisons, intervals, lists and words.

The unknown is always called x here.
"""

import re
from dataclasses import dataclass
from functools import reduce

from ....solutions.errors import InputError
from ....solutions.numbers import INFINITY, Number, exact
from ....solutions.puzzles.number_sets import Integers, Numbers
from ...answers.lists import is_none

_ANY = r"(any|all|every)( x| values?| (real )?numbers?| reals?)?|always|anything|r"
_ANY_INTEGER = r"(any|all|every) integers?|z"
_NONE = r"never|impossible|no (x|values?|integers?)"
_OR = r"\bor\b|[∪∨]|\|\|?|(?<=[\])\[])\s*u\s*(?=[\[(\]])"
_AND = r"\band\b|[∩∧]|&&?"
_MEMBER = r"x\s*(?:∈|\bin\b|=(?=\s*[\[({]))\s*"
_INTERVAL = r"([\[(\]])(?:([^,;]+),([^,;]+)|([^;]+);([^;]+))([\])\[])"
_RELATION = r"(<=|>=|!=|<|>|=)"
_COMMA = "\0"
_NUMBER = r"-?[\d.,/]+"
_MORE = r"(?:more|greater|higher|larger|above|up)\b"
_REWORDINGS = {
    r"^<(?= ?-inf ?[,;])": "(",
    r"(?<=inf) ?>$": ")",
    r"=<|< =": "<=",
    r"=>|> =": ">=",
    r"<>": "!=",
    r"==": "=",
    r"^\{\s*x\s*[|:](.*)\}$": r"\1",
    r"^(?:for )?(?:any|all|every) (?=x\s*[<>])": "",
    rf"(?:x (?:is |= ?)?)?({_NUMBER}) (?:or|and) {_MORE}": r"x >= \1",
    rf"(?:x (?:is |= ?)?)?({_NUMBER}) (?:or|and) (?:less|lower|smaller|below)\b": r"x <= \1",
    r"(?:x (?:is )?)?at least": "x >=",
    r"(?:x (?:is )?)?at most": "x <=",
    r"(?:x (?:is )?)?(?:more|greater|larger) than": "x >",
    r"(?:x (?:is )?)?(?:less|smaller) than": "x <",
    r"^(?=[<>])": "x",
    r"^(\d+) ?- ?(\d+)$": r"\1..\2",
    r"(?<=\d) ?[,;\n] ?(?=x ?[<>=])": _COMMA,
}
"""Other ways to write a range, each with its plain form. They are applied in this order."""
_BETWEEN = rf"(?:x )?(?:is )?between ({_NUMBER}) and (-?[\d./]+),?(?: \(?(inclusive|exclusive)\)?)?"
_MIRRORED = str.maketrans("<>", "><")


@dataclass(frozen=True)
class RangeReader:
    numbers: type[Numbers]
    """The sort of set that a range stands for."""
    letter: str
    """What messages call the unknown."""

    def read(self, text: str) -> Numbers:
        if self.numbers is not Integers:
            text = re.sub(r"(?<=\d) ?%", "/100", text)
        if between := re.fullmatch(_BETWEEN, text):
            return self._between(exact(between[1]), exact(between[2]), between[3])
        for wording, plain in _REWORDINGS.items():
            text = re.sub(wording, plain, text)
        return self._union(text)

    def _between(self, low: Number, high: Number, ends: str | None) -> Numbers:
        inside = self._interval(low, high, open_low=True, open_high=True)
        if inside and not ends:
            raise InputError('"between" may or may not include its ends. Use < or <=.')
        return inside if ends == "exclusive" else self._interval(low, high)

    def _interval(
        self, low: Number, high: Number, *, open_low: bool = False, open_high: bool = False
    ) -> Numbers:
        if low > high:
            raise InputError("an interval starts with its lower end.")
        return self.numbers.between(low, high, open_low=open_low, open_high=open_high)

    def _union(self, text: str) -> Numbers:
        if _COMMA in text:  # a comma between comparisons is "and" if they overlap, and "or" if not
            both, either = text.replace(_COMMA, " and "), text.replace(_COMMA, " or ")
            return self._union(both) or self._union(either)
        options = (re.split(_AND, option) for option in re.split(_OR, text))
        return self.numbers.union(_together([*map(self._condition, each)]) for each in options)

    def _condition(self, text: str) -> Numbers:
        text = re.sub(_MEMBER, "", text.strip(), count=1)
        if re.fullmatch(f"{_ANY}|{_ANY_INTEGER}" if self.numbers is Integers else _ANY, text):
            return self.numbers.every()
        if is_none(text) or re.fullmatch(_NONE, text):
            return self.numbers()
        if re.search(_RELATION, text):
            return self._comparisons(text.strip("()"))
        if match := re.fullmatch(_INTERVAL, text):
            low, high = (exact(end) for end in match.group(2, 3, 4, 5) if end)
            return self._interval(low, high, open_low=match[1] != "[", open_high=match[6] != "]")
        if text.rstrip("} ").endswith(".."):
            raise InputError(f"the dots do not say where it ends. Write it as {self.letter} >= 3.")
        if len(ends := re.split(r"\.\.\.?|\bto\b", text)) == 2:
            return self._interval(*map(_end, ends))
        return self._values(text)

    def _values(self, text: str) -> Numbers:
        if not text:
            raise InputError('something is missing beside "and" or "or".')
        if self.numbers is not Integers and re.search(r"\d,\d", text):
            raise InputError("the comma may be a decimal point. Use a dot, or a space after it.")
        values = map(exact, re.split(r"[,;\n]", text.strip("{},")))
        return self.numbers.union(self.numbers.between(value, value) for value in values)

    def _comparisons(self, text: str) -> Numbers:
        pieces, x = [piece.strip() for piece in re.split(_RELATION, text)], self.letter
        sides, relations = pieces[::2], pieces[1::2]
        if "" in sides:
            raise InputError(f"a comparison needs something on each side, as in {x} < 5.")
        if text.count("x") > 1:
            raise InputError('join two comparisons with "and" or "or".')
        if "x" not in sides or len(sides) > 3 or (len(sides) == 3 and sides[1] != "x"):
            raise InputError(f"compare {x} itself with a number, as in {x} < 5 or 2 <= {x} <= 7.")
        conditions = (
            self._compared(relation, right)
            if left == "x"
            else self._compared(relation.translate(_MIRRORED), left)
            for left, relation, right in zip(sides, relations, sides[1:], strict=False)
        )
        return reduce(Numbers.__and__, conditions)

    def _compared(self, relation: str, text: str) -> Numbers:
        """The numbers x for which "x relation number" holds."""
        if relation in {"=", "!="}:
            return self._values(text) if relation == "=" else ~self._values(text)
        if relation.startswith("<"):
            return self.numbers.between(-INFINITY, exact(text), open_high=relation == "<")
        return self.numbers.between(exact(text), INFINITY, open_low=relation == ">")


def _together(conditions: list[Numbers]) -> Numbers:
    """What all the conditions admit. But single values, as in "8 and 9", are meant as a list."""
    both = reduce(Numbers.__and__, conditions)
    single = all(part.low == part.high for each in conditions for part in each.intervals)
    return type(both).union(conditions) if single and not both else both


def _end(text: str) -> Number:
    """One end of "3..7". In "3,4..7" the comma may start a list, so it is refused."""
    if "," in text.strip(", "):
        raise InputError("write only the two ends, as in 3..7.")
    return exact(text.strip(", "))
