"""The kind `written`: the instructor's own question, answered in words and marked by a person."""

from collections.abc import Sequence
from dataclasses import dataclass

from ...formats.json_values import Json
from ..answers.base import Answer
from ..answers.blanks import Blank, Writing
from ..answers.box_contents import PROSE
from ..kind import (
    DrawInstance,
    Hint,
    Instance,
    Kind,
    Part,
    PlanInput,
    RefersToQuestion,
    TextProblem,
)

_BY_HAND = "A person marks this answer."


@dataclass(frozen=True)
class Essay(Answer[Json]):
    """It is kept as it was typed."""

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

    @property
    def part_marks_note(self) -> str:
        return "This is a model answer. The marks are for the marker to judge."


def _plan(plan_input: PlanInput) -> DrawInstance:
    given = plan_input.settings
    return lambda dice, reused: {"answer": given["answer"]} if "answer" in given else {}


def _load(instance: Instance) -> TextProblem[Essay]:
    model = instance.get("answer", _BY_HAND)
    return TextProblem(Essay(model), (), model)


KIND = Kind(
    name="written",
    settings={"answer": {"type": "string", "description": "a model answer in quotes, for the key"}},
    instance_schema={},
    required_fields=[],
    plan=_plan,
    load=_load,
    parts={"answer": lambda problem: Part("Explain.", problem.answer, lambda _: Hint(_BY_HAND))},
    default_parts=["answer"],
    reuse=RefersToQuestion(),
    is_fixed=lambda _: True,
    needs_text=True,
    is_essay=True,
    private=["answer"],
    sample={
        "text": "Why does the order of the moves matter to alpha-beta?",
        "answer": "A strong move early sets a bound that cuts later ones off.",
    },
)
