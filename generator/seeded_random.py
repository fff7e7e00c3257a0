"""Randomness that is the same on every Python and platform."""

import hashlib
import json
import random
from collections.abc import Iterable, Sequence
from typing import TypeVar

T = TypeVar("T")

DRAWING_VERSION = 3
"""The version of the generator. Increase it with any change to what a seed draws."""


class Dice:
    """A stream of random numbers that depends only on labels, such as a seed and a student.

    Python promises only that `random()` stays the same between versions, so every method here is
    built on it.
    """

    def __init__(self, *labels: str) -> None:
        digest = hashlib.sha256(json.dumps(labels).encode()).digest()
        self._random = random.Random(int.from_bytes(digest, "big")).random

    def chance(self, probability: float) -> bool:
        return self._random() < probability

    def choice(self, options: Sequence[T]) -> T:
        return options[int(self._random() * len(options))]

    def choices(self, options: Sequence[T], count: int) -> tuple[T, ...]:
        draw, size = self._random, len(options)
        return tuple([options[int(draw() * size)] for _ in range(count)])

    def shuffled(self, items: Iterable[T]) -> list[T]:
        return sorted(items, key=lambda _: self._random())
