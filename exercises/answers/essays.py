"""An essay. It is kept as it was typed, and a person marks it."""

from collections.abc import Sequence
from dataclasses import dataclass

from ...formats.json_values import Json
from .base import Answer
from .blanks import Blank, Writing
from .box_contents import PROSE


@dataclass(frozen=True)
class Essay(Answer[Json]):
    model: str

    @property
    def format_help(self) -> str:
        return "your answer in words"

    @property
    def key(self) -> Json:
        return self.model

    def is_blank(self, given: Json) -> bool:
        return given in (None, {}) or (isinstance(given, str) and not given.strip())

    def read(self, given: Json, labels: Sequence[str] = ()) -> Json:
        return self.parse(given)

    def parse(self, given: Json) -> Json:
        return given

    def plain(self, answer: Json) -> Json:
        return None

    def credit(self, answer: Json) -> None:
        return None

    @property
    def blank(self) -> Blank:
        return Writing(lines=6, content=PROSE)
