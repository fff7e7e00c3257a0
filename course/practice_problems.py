"""Practice problems, drawn on demand. Any kind that needs no instructor's text is available."""

from collections.abc import Mapping
from dataclasses import dataclass, fields
from typing import Any

from ..exercises.kind import Kind
from ..exercises.kinds import KINDS
from ..exercises.setting_types import Settings
from ..formats import lenient_json
from ..solutions.errors import InputError, at
from ..solutions.phrases import quoted, suggestion
from ..solutions.rules import CHOICES
from .assignments import Assignment
from .paper_generator import PaperGenerator
from .papers import Paper, fingerprint

SIZES: Mapping[str, Settings] = {
    "small": {"depth": 2, "branching": 3},
    "medium": {},
    "large": {"depth": 4, "branching": "2..3"},
    "uneven": {"depth": "2..4", "branching": "2..3"},
}
"""The settings for each size. A medium problem uses the kind's defaults."""

PARTS = ("usual", "all")

_STUDENT = "practice"


@dataclass(frozen=True)
class PracticeOptions:
    """A student's choice of practice problem. The same options always give the same problem."""

    kind: str = ""
    size: str = "medium"
    root: str = CHOICES["root"][0]
    direction: str = CHOICES["direction"][0]
    ties: str = CHOICES["ties"][0]
    parts: str = "usual"
    tree: str = ""
    seed: str = ""

    @classmethod
    def of(cls, given: Mapping[str, str]) -> "PracticeOptions":
        return cls(**{f.name: given[f.name].strip() for f in fields(cls) if f.name in given})

    def assignment(self) -> Assignment:
        """An assignment with one question. Options that do not apply to its kind are ignored."""
        for name, known in {"kind": practice_kinds(), "size": SIZES, "parts": PARTS}.items():
            if (choice := getattr(self, name)) not in known:
                raise InputError(f"{name} cannot be {quoted(choice)}. {suggestion(choice, known)}")
        kind = KINDS[self.kind]
        choices = options(kind)
        question: dict[str, Any] = {r: getattr(self, r) for r in CHOICES if r in choices}
        if self.tree and "tree" in choices:
            with at("your tree"):
                question["tree"] = lenient_json.loads(self.tree)
        elif "size" in choices:
            question |= SIZES[self.size]
        question["ask"] = list(kind.parts if self.parts == "all" else kind.usual_parts(question))
        return Assignment.of({"title": "Practice", "question": [{"kind": kind.name, **question}]})


def practice_kinds() -> dict[str, list[str]]:
    """The kinds that can be practised, each with the practice options that apply to it."""
    return {name: options(kind) for name, kind in KINDS.items() if not kind.needs_text}


def options(kind: Kind[Any]) -> list[str]:
    size = ["size"] if {"depth", "branching"} <= kind.settings.keys() else []
    parts = ["parts"] if len(kind.parts) > len(kind.default_parts) else []
    return [*size, *(name for name in (*CHOICES, "tree") if name in kind.settings), *parts]


def drawn_paper(assignment: Assignment, seed: str) -> Paper:
    """Draw a practice paper.

    It never uses the assignment's own seed, so it cannot reveal a student's real paper.
    """
    # Version 1 is quicker to plan, and nobody has a classmate here to differ from.
    questions = PaperGenerator(assignment, f"{_STUDENT} {seed}", drawing=1).questions(_STUDENT, {})
    head = fingerprint(_STUDENT, questions), assignment.title, _STUDENT, ""
    follow_through = assignment.data.get("follow_through", True)
    return Paper(
        *head,
        questions,
        follow_through=follow_through,
        images=assignment.images,
        front_matter=assignment.front_matter,
    )
