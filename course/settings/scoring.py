"""A question's parts and points. These can change after it is handed out."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property, lru_cache
from math import lcm
from typing import Any

from ...formats.json_values import JsonObject

SCORING_SETTINGS = "ask", "points", "bonus", "accept"


@dataclass(frozen=True)
class Scoring:
    ask: Mapping[str, float]
    points: float | None = None
    bonus: bool = False
    accept: Sequence[str] = ()
    """The known mistakes that earn full marks, if they are made throughout."""

    @classmethod
    def of(cls, fields: JsonObject, default_parts: Sequence[str] = ()) -> "Scoring":
        ask: Any = fields.get("ask", default_parts)
        weights: Any = ask if hasattr(ask, "items") else dict.fromkeys(ask, 1)
        accept = list(fields.get("accept", ()))
        return cls(weights, fields.get("points"), fields.get("bonus", False), accept)

    def as_json(self) -> JsonObject:
        fields: dict[str, Any] = {"ask": dict(self.ask)}
        if self.points is not None:
            fields["points"] = self.points
        return fields | {name: it for name in ("bonus", "accept") if (it := getattr(self, name))}

    @cached_property
    def worth(self) -> Mapping[str, Fraction]:
        """The points for each part that counts. A dropped question has none."""
        return _shared_out(tuple(self.ask.items()), self.points)

    @cached_property
    def total(self) -> Fraction:
        return total(self.worth.values()) or Fraction(0)


def total(scores: Iterable[Fraction | None]) -> Fraction | None:
    """The sum of the scores that are not None, or None if there are none."""
    ratios = tuple([score.as_integer_ratio() for score in scores if score is not None])
    return _sum_of(ratios) if ratios else None


@lru_cache(maxsize=1024)
def _sum_of(ratios: tuple[tuple[int, int], ...]) -> Fraction:
    """Adding fractions one by one is slow, and a class has the same few sums again and again."""
    common = lcm(*[denominator for _, denominator in ratios])
    return Fraction(sum([n * (common // d) for n, d in ratios]), common)


@lru_cache(maxsize=1024)
def _shared_out(ask: tuple[tuple[str, float], ...], points: float | None) -> Mapping[str, Fraction]:
    """It is cached, because a whole class shares a few scorings and exact arithmetic is slow."""
    weights = {part: Fraction(str(weight)) for part, weight in ask if weight and points != 0}
    if any(amount < 0 for amount in (*weights.values(), points or 0)):
        raise ValueError("negative points")
    whole = sum(weights.values(), Fraction(0))
    scale = 1 if points is None or not whole else Fraction(str(points)) / whole
    return {part: weight * scale for part, weight in weights.items()}
