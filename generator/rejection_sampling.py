"""Rejection sampling, for instances that are hard to construct but cheap to draw and check."""

from collections import Counter
from collections.abc import Callable, Hashable, Iterable, Sequence
from contextlib import suppress
from itertools import product
from typing import TypeVar

from ..solutions.errors import InputError
from .seeded_random import Dice
from .tree_plans import grouped

T = TypeVar("T")

_MIN_SAMPLES, MAX_SAMPLES = 24, 240
_EFFORT_BUDGET = 12_000
_WORK_RATIO = 1.15
_TOO_COMMON, _KEYS_TO_CHOOSE_FROM = 0.45, 24
_RARE = 40
"""An answer that fewer than one sample in so many has is too slow to draw."""
_MAX_FAILURES_PER_SAMPLE = 10
"""Sampling stops after this many unusable draws for each usable one.

If no draw was usable by then, the last error is raised, because the settings are the likely cause.
"""


def plan_by_sampling(
    draw: Callable[[Dice], T],
    dice: Dice,
    *,
    effort: Callable[[T], int],
    preferences: Sequence[Callable[[T], object]] = (),
    measures: Sequence[Callable[[T], Hashable]] = (),
    work: Sequence[Callable[[T], int]] = (),
    spread: Callable[[T], Hashable] = lambda _: None,
    keys: Callable[[T], tuple[Hashable, ...]] | None = None,
    most_samples: int = MAX_SAMPLES,
) -> Callable[[Dice], T]:
    """Return a function that draws instances which agree on every measure, and never fails.

    Samples decide which preferences are common enough to keep, and which values of the measures
    allow the most different answers, as `spread` tells answers apart. If none of a student's own
    draws fits, the student gets one of the samples.

    `keys` gives the answers of some parts. If one of those is too common, they are dealt evenly.

    `work` has the counts that cannot be equal for everyone. Each is kept within `_WORK_RATIO`.

    `draw` and the measures raise `InputError` for an instance that is unusable. `effort` estimates
    how many positions must be examined to check one instance.
    """
    samples = _samples(draw, dice, effort, measures, most_samples)
    tries, min_kept = min(len(samples), MAX_SAMPLES) // 2 + 1, len(samples) / 10
    kept_preferences: list[Callable[[T], object]] = []
    for preference in preferences:
        if len(kept := [sample for sample in samples if preference(sample[0])]) >= min_kept:
            samples = kept
            kept_preferences.append(preference)
    if work:
        has_similar_work = _similar_work([x for x, _ in samples], work, spread)
        kept_preferences.append(has_similar_work)
        samples = [sample for sample in samples if has_similar_work(sample[0])]
    groups = grouped(samples, lambda sample: sample[1])
    by_answer_for = {sizes: grouped((x for x, _ in some), spread) for sizes, some in groups.items()}
    target = max(groups, key=lambda sizes: (len(by_answer_for[sizes]), len(groups[sizes])))
    examples = [x for x, _ in groups[target]]
    answer_of, answers = spread, _answers_to_balance(by_answer_for[target])
    if keys and (even := _evenly([*map(keys, examples)])):
        answer_of, answers = keys, even
    by_answer = grouped(examples, answer_of)

    def fits(instance: T) -> bool:
        return all(preference(instance) for preference in kept_preferences) and all(
            measure(instance) == size for measure, size in zip(measures, target, strict=True)
        )

    def draw_fitting(student_dice: Dice) -> T:
        answer = student_dice.choice(answers) if answers else None
        for _ in range(tries):
            with suppress(InputError):
                instance = draw(student_dice)
                if (not answers or answer_of(instance) == answer) and fits(instance):
                    return instance
        return student_dice.choice(by_answer[answer] if answers else examples)

    return draw_fitting


def _similar_work(
    samples: Sequence[T], work: Sequence[Callable[[T], int]], spread: Callable[[T], Hashable]
) -> Callable[[T], bool]:
    """A test for the range of work in which the samples have the most different answers."""
    by_counts = grouped(samples, lambda sample: tuple(count(sample) for count in work))

    def is_near(lowest: Sequence[int], counts: Iterable[int]) -> bool:
        return all(low <= n <= low * _WORK_RATIO for low, n in zip(lowest, counts, strict=True))

    def variety(lowest: Sequence[int]) -> tuple[int, int]:
        near = [x for counts, some in by_counts.items() if is_near(lowest, counts) for x in some]
        return len(set(map(spread, near))), len(near)

    amounts = (sorted(set(column)) for column in zip(*by_counts, strict=True))
    best = max(product(*amounts), key=variety)
    return lambda instance: is_near(best, (count(instance) for count in work))


def _answers_to_balance(by_answer: dict[Hashable, list[T]]) -> list[Hashable]:
    """The answers to choose from before drawing, if one answer is too common. Otherwise empty.

    Rare answers are left out, because drawing an instance with one takes too long.
    """
    counts = list(map(len, by_answer.values()))
    if 5 * max(counts) <= sum(counts):
        return []
    return [answer for answer, some in by_answer.items() if _RARE * len(some) >= sum(counts)]


def _evenly(keys: Sequence[tuple[Hashable, ...]]) -> Sequence[Hashable]:
    """Keys to choose from before drawing, if that helps a part with one answer for most.

    Each is the one that has the least in common with those before it.
    """
    if _commonest_share(keys) <= _TOO_COMMON:
        return []
    usual = [key for key, count in Counter(keys).items() if _RARE * count >= len(keys)] or keys
    chosen: list[tuple[Hashable, ...]] = []
    seen = Counter[tuple[int, Hashable]]()
    for _ in range(_KEYS_TO_CHOOSE_FROM):
        key = min(usual, key=lambda key: sorted((seen[x] for x in enumerate(key)), reverse=True))
        chosen.append(key)
        seen.update(enumerate(key))
    return chosen if _commonest_share(chosen) < _commonest_share(keys) else []


def _commonest_share(keys: Sequence[tuple[Hashable, ...]]) -> float:
    return max(Counter(x for key in keys for x in enumerate(key)).values()) / len(keys)


def _samples(
    draw: Callable[[Dice], T],
    dice: Dice,
    effort: Callable[[T], int],
    measures: Sequence[Callable[[T], Hashable]],
    most: int,
) -> list[tuple[T, tuple[Hashable, ...]]]:
    samples: list[tuple[T, tuple[Hashable, ...]]] = []
    spent = failures = 0
    while len(samples) < (most if spent < _EFFORT_BUDGET * most / MAX_SAMPLES else _MIN_SAMPLES):
        try:
            instance = draw(dice)
            samples.append((instance, tuple(measure(instance) for measure in measures)))
            spent += effort(instance)
        except InputError:
            if (failures := failures + 1) >= _MAX_FAILURES_PER_SAMPLE * (len(samples) + 1):
                if samples:
                    break
                raise
    return samples
