"""Plan, then draw, for instances that cannot be built to order but are cheap to draw and judge."""

from collections.abc import Callable, Hashable, Sequence
from contextlib import suppress
from typing import TypeVar

from ..solutions.errors import InputError
from .dice import Dice
from .plans import grouped

T = TypeVar("T")

_MOST_SAMPLES = 240
_BUDGET = 12_000
_PATIENCE = 10
"""How many draws may be unusable, with no usable one, before the settings are blamed."""


def alike(
    draw: Callable[[Dice], T],
    dice: Dice,
    *,
    effort: Callable[[T], int],
    wishes: Sequence[Callable[[T], object]] = (),
    measures: Sequence[Callable[[T], Hashable]] = (),
    spread: Callable[[T], Hashable] = lambda _: None,
) -> Callable[[Dice], T]:
    """A way to draw instances that agree on every measure. It cannot fail.

    Samples settle which wishes are common enough to grant, and the commonest measures. A student
    whose own draws all miss those gets a sample. `draw` and the measures raise `InputError` for an
    instance that is unusable. `effort` is about how many positions it takes to judge one.
    Where chance would give most students one answer, `spread` names it, and it is chosen first.
    """
    samples = _samples(draw, dice, effort, measures)
    tries, enough = len(samples) // 2 + 1, len(samples) / 10
    granted: list[Callable[[T], object]] = []
    for wish in wishes:
        if len(kept := [sample for sample in samples if wish(sample[0])]) >= enough:
            samples = kept
            granted.append(wish)
    groups = grouped(samples, lambda sample: sample[1])
    target = max(groups, key=lambda sizes: len(groups[sizes]))
    examples = grouped((instance for instance, _ in groups[target]), spread)

    def fits(instance: T) -> bool:
        return all(wish(instance) for wish in granted) and all(
            measure(instance) == size for measure, size in zip(measures, target, strict=True)
        )

    def drawn(own: Dice) -> T:
        answer = own.choice(list(examples))
        for _ in range(tries):
            with suppress(InputError):
                if spread(instance := draw(own)) == answer and fits(instance):
                    return instance
        return own.choice(examples[answer])

    return drawn


def _samples(
    draw: Callable[[Dice], T],
    dice: Dice,
    effort: Callable[[T], int],
    measures: Sequence[Callable[[T], Hashable]],
) -> list[tuple[T, tuple[Hashable, ...]]]:
    samples: list[tuple[T, tuple[Hashable, ...]]] = []
    spent = failures = 0
    while spent < _BUDGET and len(samples) < _MOST_SAMPLES:
        try:
            instance = draw(dice)
            samples.append((instance, tuple(measure(instance) for measure in measures)))
            spent += effort(instance)
        except InputError:
            if (failures := failures + 1) >= _PATIENCE * (len(samples) + 1):
                if samples:
                    break
                raise
    return samples
