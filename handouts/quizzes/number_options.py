"""The numbers that a drop-down offers. Their order and spacing must not point to the right one."""

from collections.abc import Iterator, Sequence
from fractions import Fraction
from itertools import combinations
from math import ceil
from typing import TypeAlias

from ...exercises.answers.quiz_gaps import NumberGap
from ...generator.seeded_random import Dice
from ...solutions.numbers import INFINITY, Number, decimals, format_number, simplest

Window: TypeAlias = tuple[Number, Number]

_FEWEST_OPTIONS, _SHORTEST_RUN, _LONGEST_FILLED = 20, 4, 120
_ROUNDING = Fraction(1, 100)
"""How far off a student may be, who has rounded a number whose decimals never end."""


def offered(gaps: Sequence[NumberGap], dice: Dice, *, may_be_negative: bool) -> set[Number]:
    """One list for all the gaps of a part: each right number, somewhere in a run of wrong ones."""
    right = {x: gap for gap in gaps for x in gap.right if not isinstance(x, float)}
    centres = right or {0: NumberGap([])}
    length = max(_SHORTEST_RUN, _FEWEST_OPTIONS // len(centres))
    low, high = min(centres), max(centres)
    numbers = set[Number]()
    for centre, gap in centres.items():
        step = _step(centre, gap)
        numbers.update(_run(centre, step, length, dice, may_be_negative))
        # A run with no right number in it, so that the runs do not show where the answers lie.
        if others := range(-((centre - low) // step), (high - centre) // step):
            decoy = centre + dice.choice(others) * step
            numbers.update(_run(decoy, step, length, dice, may_be_negative))
    low, high = min(numbers), max(numbers)
    if isinstance(low, int) and isinstance(high, int) and high - low <= _LONGEST_FILLED:
        numbers.update(range(low, high + 1))
    return {x for x in numbers if not any(is_right(x, gap) for gap in gaps)} | {*right}


def windows(right: Sequence[Window], numbers: Sequence[Number], dice: Dice) -> list[Window]:
    """One list for all the gaps of a part, with many windows of each sort among the right ones."""
    finite = [x for x in numbers if not isinstance(x, float)]
    sorts: list[list[Window]] = [
        [(-INFINITY, x) for x in finite],
        [(x, INFINITY) for x in finite],
        [*combinations(finite, 2), *((x, x) for x in finite)],
    ]
    found: set[Window] = {(-INFINITY, INFINITY), *right}
    for sort in sorts:
        found.update(dice.shuffled(sort)[:_FEWEST_OPTIONS])
    return sorted(found)


def is_right(number: Number, gap: NumberGap) -> bool:
    return any(number == x or abs(number - x) <= _slack(x, gap) for x in gap.right)


def as_option(number: Number) -> str:
    rounded = f" ≈ {float(number):.2f}" if decimals(number) is None else ""
    return format_number(number) + rounded


def _slack(number: Number, gap: NumberGap) -> Number:
    return max(gap.tolerance, _ROUNDING) if decimals(number) is None else gap.tolerance


def _step(number: int | Fraction, gap: NumberGap) -> Fraction:
    """A step that gives numbers of the same look, and too far apart to be taken for each other."""
    if gap.is_decimal and decimals(number) is not None:
        unit = Fraction(1, 10 ** max(decimals(x) or 0 for x in gap.right))
    else:
        unit = Fraction(1, number.denominator)
    return unit * max(1, ceil(2 * _slack(number, gap) / unit))


def _run(
    centre: int | Fraction, step: Fraction, length: int, dice: Dice, may_be_negative: bool
) -> Iterator[Number]:
    below = dice.choice(range(length))
    if not may_be_negative:
        below = min(below, centre // step)
    return (simplest(centre + (n - below) * step) for n in range(length))
