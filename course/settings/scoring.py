"""A question's parts, points, words and image. These can change after it is handed out."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from fractions import Fraction
from functools import cached_property, lru_cache
from math import lcm
from typing import Any

from ...exercises.kind import Kind
from ...formats.json_values import JsonObject

_OPTIONAL = "bonus", "title", "text", "wording", "prompts", "accept", "image", "alt"
_SETTINGS = frozenset({"ask", "points", *_OPTIONAL})
_ESSAY_SETTINGS = _SETTINGS | {"lines"}


def scoring_settings(kind: Kind[Any]) -> frozenset[str]:
    """The settings that are no part of an instance. In tic-tac-toe, `lines` is a part of it."""
    return _ESSAY_SETTINGS if kind.is_essay else _SETTINGS


@dataclass(frozen=True)
class Scoring:
    ask: Mapping[str, float]
    points: float | None = None
    bonus: bool = False
    text: str = ""
    accept: Sequence[str] = ()
    """The known mistakes that earn full marks, if they are made throughout."""
    image: str = ""
    """The path of the instructor's own image, which is its name in the set."""
    alt: str = ""
    """That image in words."""
    title: str = ""
    wording: str = ""
    """The instructor's statement of the problem, in place of plyset's."""
    prompts: Mapping[str, str] = field(default_factory=dict[str, str])
    """The instructor's prompts for some parts, in place of plyset's."""
    lines: int = 0
    """The room for an essay, if the instructor chose it."""

    @classmethod
    def of(
        cls, fields: JsonObject, kind: Kind[Any], default_parts: Sequence[str] = ()
    ) -> "Scoring":
        ask: Any = fields.get("ask", default_parts)
        weights: Any = ask if hasattr(ask, "items") else dict.fromkeys(ask, 1)
        return cls(
            weights,
            fields.get("points"),
            fields.get("bonus", False),
            fields.get("text", ""),
            list(fields.get("accept", ())),
            fields.get("image", ""),
            fields.get("alt", ""),
            fields.get("title", ""),
            fields.get("wording", ""),
            dict(fields.get("prompts", ())),
            int(fields.get("lines", 0)) if kind.is_essay else 0,
        )

    def as_json(self) -> JsonObject:
        fields: dict[str, Any] = {"ask": dict(self.ask)}
        if self.points is not None:
            fields["points"] = self.points
        optional = *_OPTIONAL, "lines"
        return fields | {name: value for name in optional if (value := getattr(self, name))}

    @property
    def worth(self) -> Mapping[str, Fraction]:
        """The points for each part that counts. A dropped question has none."""
        return self._points[0]

    @property
    def total(self) -> Fraction:
        return self._points[1]

    @cached_property
    def _points(self) -> tuple[Mapping[str, Fraction], Fraction]:
        return _shared_out(tuple(self.ask.items()), self.points)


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
def _shared_out(
    ask: tuple[tuple[str, float], ...], points: float | None
) -> tuple[Mapping[str, Fraction], Fraction]:
    """The points for each part that counts, and their total.

    It is cached, because a whole class shares a few scorings and exact arithmetic is slow.
    """
    weights = {part: Fraction(str(weight)) for part, weight in ask if weight and points != 0}
    if any(amount < 0 for amount in (*weights.values(), points or 0)):
        raise ValueError("negative points")
    whole = sum(weights.values(), Fraction(0))
    scale = 1 if points is None or not whole else Fraction(str(points)) / whole
    return {part: weight * scale for part, weight in weights.items()}, whole * scale
