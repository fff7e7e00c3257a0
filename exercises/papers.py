"""One student's questions, and the blank and the key that go with them."""

import hashlib
import json
from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import cached_property
from typing import Any

from ..solutions.errors import InputError, at, quoted, suggestion
from . import schemas
from .jsontext import Fields, Json
from .kinds import KINDS
from .kinds.base import Kind, Part, Problem
from .terms import TERM_NAMES, Terms
from .validation import validate

_NOT_INSTANCE = frozenset({"id", "kind", "reuse", *TERM_NAMES})


@dataclass(frozen=True)
class Question:
    id: str
    kind: Kind[Any]
    instance: Fields
    terms: Terms
    reuse: str | None = None

    @classmethod
    def of(cls, fields: Fields) -> "Question":
        instance = {key: value for key, value in fields.items() if key not in _NOT_INSTANCE}
        kind, terms = KINDS[fields["kind"]], Terms.of(fields)
        require_text(fields["id"], terms.text, fields.get("reuse", ""))
        if not terms.worth.keys() <= kind.parts.keys():
            raise ValueError("a part that its kind does not have")
        return cls(fields["id"], kind, instance, terms, fields.get("reuse"))

    def as_json(self) -> Fields:
        reuse = {"reuse": self.reuse} if self.reuse else {}
        head = {"id": self.id, "kind": self.kind.name, **reuse}
        return {**head, **self.instance, **self.terms.as_json()}

    @cached_property
    def problem(self) -> Problem:
        return self.kind.pose(self.instance)

    @cached_property
    def parts(self) -> Mapping[str, Part[Any]]:
        """The parts that count, with keys worked out afresh."""
        return {name: self.kind.parts[name](self.problem) for name in self.terms.worth}

    @property
    def paragraphs(self) -> list[str]:
        """All the words above the figure: the instructor's, then plyset's."""
        link = "This is the tree of" if self.kind.needs_tree else "This is about"
        reuse = f"{link} {self.reuse}." if self.reuse else ""
        return list(filter(None, [f"{reuse} {self.terms.text}".strip(), self.problem.wording]))

    @property
    def key(self) -> dict[str, Json]:
        return {name: part.answer.key for name, part in self.parts.items()}

    @property
    def public_instance(self) -> Fields:
        return {key: value for key, value in self.instance.items() if key not in self.kind.private}

    def public(self) -> "Question":
        """As a student gets it: without private fields or dropped parts."""
        ask = {part: self.terms.ask[part] for part in self.terms.worth}
        return replace(self, instance=self.public_instance, terms=replace(self.terms, ask=ask))


@dataclass(frozen=True)
class Paper:
    fingerprint: str
    title: str
    student: str
    name: str
    questions: Sequence[Question]
    """All of them, dropped ones too."""
    check: str = "full"

    @cached_property
    def asked(self) -> Sequence[Question]:
        return [question for question in self.questions if question.terms.worth]

    def question(self, name: str) -> Question:
        for question in self.asked:
            if question.id.casefold() == name.casefold():
                return question
        cure = suggestion(name, (question.id for question in self.asked))
        raise InputError(f"it has no question {quoted(name)}. {cure}")

    @property
    def worth(self) -> dict[str, Fraction]:
        """The points for each question that counts."""
        return {question.id: question.terms.total for question in self.asked}

    @cached_property
    def max_score(self) -> Fraction:
        return sum((q.terms.total for q in self.asked if not q.terms.bonus), Fraction(0))

    def as_json(self) -> Fields:
        """The paper as a student gets it."""
        return {
            "format": schemas.PAPER_FORMAT,
            "paper": self.fingerprint,
            "title": self.title,
            "student": self.student,
            "name": self.name,
            **({"check": self.check} if self.check != "full" else {}),
            "questions": [question.public().as_json() for question in self.asked],
        }

    def submission(self, answers: Mapping[str, Json]) -> Fields:
        head = {"format": schemas.ANSWERS_FORMAT, "paper": self.fingerprint}
        return {**head, "student": self.student, "answers": answers}

    def blank(self) -> Fields:
        return self.submission({q.id: dict.fromkeys(q.terms.worth) for q in self.asked})

    def key(self) -> Fields:
        return self.submission({question.id: question.key for question in self.asked})


def fingerprint(student: str, questions: Sequence[Question]) -> str:
    """A short name for a student and what they are asked, whatever the points or the wording."""
    asked = [
        [q.id, q.kind.name, q.public_instance, sorted(q.terms.worth)]
        for q in questions
        if q.terms.worth
    ]
    return hashlib.sha256(json.dumps([student, asked], sort_keys=True).encode()).hexdigest()[:12]


def require_text(*values: object) -> None:
    for value in values:
        if not isinstance(value, str):
            raise TypeError(f"{quoted(value)} where text should be")


def check_format(data: Json, expected: str, cure: str) -> None:
    """Refuse a file of another sort, or one from a release that came after this one."""
    sort = expected.partition("/")[0]
    found = data.get("format") if isinstance(data, dict) else None
    if isinstance(found, str) and found != expected and found.startswith(f"{sort}/"):
        raise InputError(f"its format, {found[:40]}, is from a newer release. Upgrade plyset.")
    if found != expected:
        raise InputError(f"this is not a {sort.replace('-', ' ')}. {cure}")


def read_paper(data: Any) -> Paper:
    check_format(data, schemas.PAPER_FORMAT, "Give the paper.json that was handed out.")
    with at("the paper is damaged, so get a fresh copy"):
        try:
            return _usable(data)
        except (LookupError, TypeError, AttributeError, ValueError, ArithmeticError) as error:
            # Loading jsonschema takes longer than all the rest of `check`, so it is only called
            # on to say what is wrong.
            with suppress(ImportError):  # an exported autograder goes without it
                validate(data, schemas.paper())
            raise InputError(str(error)) from None


def _usable(data: Fields) -> Paper:
    """A paper that has been shown to work, by solving it."""
    questions = [Question.of(fields) for fields in data["questions"]]
    name, check = data.get("name", ""), data.get("check", "full")
    require_text(data["paper"], data["title"], data["student"], name)
    if not questions or check not in {"full", "format"}:
        raise ValueError("something in it is missing.")
    for question in questions:
        with at(question.id):
            if not (question.parts and (question.paragraphs or question.problem.figure)):
                raise InputError("it asks nothing.")
    return Paper(data["paper"], data["title"], data["student"], name, questions, check)
