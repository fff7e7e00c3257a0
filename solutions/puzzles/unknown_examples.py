"""Finding values that solve a puzzle, however many unknowns it has.

Without chance nodes, only the order of the unknowns among the other leaves matters. So trying every
order proves that there are no such values.
"""

from collections.abc import Iterator, Mapping, Sequence
from functools import lru_cache
from itertools import islice, product
from math import prod

from ..errors import InputError
from ..numbers import Number
from .number_sets import Numbers
from .unknowns import Puzzle, Valuation

_MAX_TRIALS = 30_000
_MARGINS_UNDER_CHANCE = (10, 100, 10**4, 10**9)
"""How far past the other leaves to look. An unlikely leaf must go far to move an average."""


@lru_cache(maxsize=64)  # a whole class may have the same puzzle
def find_example(puzzle: Puzzle) -> Valuation:
    """Values that solve a puzzle. The result is empty if there are none."""
    if found := next(filter(puzzle.holds, _trials(puzzle)), None):
        return found
    if puzzle.odds or prod(map(len, _samples(puzzle, len(puzzle.domains)).values())) > _MAX_TRIALS:
        raise InputError(
            "found no values that do it, and cannot prove that there are none. Change the tree, "
            "or use fewer unknowns."
        )
    return {}


def extremes(puzzle: Puzzle, margin: int = 1) -> Iterator[Valuation]:
    """Each way to put every unknown below all the other leaves, or above them."""
    finite = [x for x in puzzle.known if not isinstance(x, float)] or [0]
    lowest, highest = min(0, *finite) - margin, max(1, *finite) + margin
    ends: dict[str, Sequence[Number]] = {}
    for letter, domain in puzzle.domains.items():
        [reach] = (domain & domain.between(lowest, highest) or domain).intervals
        ends[letter] = [end for end in reach[:2] if not isinstance(end, float)]
    return _combinations(ends)


def _trials(puzzle: Puzzle) -> Iterator[Valuation]:
    """Values to try, the plainest first."""
    for margin in (1, *_MARGINS_UNDER_CHANCE) if puzzle.odds else (1,):
        yield from extremes(puzzle, margin)
    for count in (1, len(puzzle.domains)):
        yield from _combinations(_samples(puzzle, count))


def _samples(puzzle: Puzzle, count: int) -> dict[str, list[Number]]:
    """For each unknown, the other leaves and up to `count` numbers in each gap between them."""
    return {
        letter: [x for gap in domain.split_at(puzzle.known) for x in _members(gap, count)]
        for letter, domain in puzzle.domains.items()
    }


def _members(gap: Numbers, count: int) -> list[Number]:
    """Some members of one interval: `count` of them, or all if it has no more."""
    members: list[Number] = []
    while gap and len(members) < count:
        members.append(x := gap.example())
        gap &= ~gap.between(x, x)
    return members


def _combinations(choices: Mapping[str, Sequence[Number]]) -> Iterator[Valuation]:
    for values in islice(product(*choices.values()), _MAX_TRIALS):
        yield dict(zip(choices, values, strict=True))
