"""The JSON Schemas of the files that people and programs exchange with plyset."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any

from .jsontext import Fields
from .kinds import KINDS
from .kinds.base import Kind
from .kinds.settings import FLAG

PAPER_FORMAT = "plyset-paper/1"
ANSWERS_FORMAT = "plyset-answers/1"
REPORT_FORMAT = "plyset-report/1"

STATUSES = ("graded", "missing", "unreadable", "conflict", "error")
VERDICTS = ("correct", "partial", "wrong", "blank", "invalid", "pending", "error")

_TEXT: Fields = {"type": "string", "description": "text in quotes"}
_TEXTS: Fields = {"type": "array", "items": {"type": "string"}}
_POINTS: Fields = {
    "type": "number",
    "minimum": 0,
    "maximum": 1_000_000,
    "description": "a number of points, 0 or more",
}
_SCORE: Fields = {"type": ["number", "null"]}
_CHECK: Fields = {"enum": ["full", "format"]}
_ID: Fields = {
    "type": "string",
    "pattern": r"^[A-Za-z0-9][A-Za-z0-9_-]{0,39}$(?!\n)",
    "description": 'an id of letters, digits, - and _ in quotes, such as "q1"',
}


def _record(properties: Fields, required: Sequence[str] | None = None, **more: Any) -> Fields:
    """An object. Unless `required` says otherwise, it has every property."""
    needed = list(properties if required is None else required)
    return {"type": "object", "properties": properties, "required": needed, **more}


def _map_of(values: Fields) -> Fields:
    return {"type": "object", "additionalProperties": values}


def _document(title: str, schema: Fields) -> Fields:
    return {"$schema": "https://json-schema.org/draft/2020-12/schema", "title": title, **schema}


def _questions(of_kind: Callable[[Kind[Any]], Fields], description: str) -> Fields:
    kind: Fields = {"enum": list(KINDS), "description": 'a kind, such as kind = "alphabeta"'}
    branches = [
        {"if": _record({"kind": {"const": name}}), "then": of_kind(KINDS[name])} for name in KINDS
    ]
    question = _record({"kind": kind}, allOf=branches)
    return {"type": "array", "minItems": 1, "items": question, "description": description}


def _question(kind: Kind[Any], own: Fields, ask: Fields, required: Sequence[str]) -> Fields:
    terms = {"ask": ask, "points": _POINTS, "bonus": FLAG, "text": _TEXT}
    properties = {"id": _ID, "kind": {"const": kind.name}, "reuse": _ID, **terms, **own}
    return _record(properties, required, additionalProperties=False)


def _weights(kind: Kind[Any]) -> Fields:
    points = dict.fromkeys(kind.parts, _POINTS)
    return _record(points, (), additionalProperties=False, minProperties=1)


def assignment() -> Fields:
    def question(kind: Kind[Any]) -> Fields:
        first = kind.asked[0]
        ask = {
            **_weights(kind),
            "type": ["object", "array"],
            "items": {"enum": list(kind.parts)},
            "minItems": 1,
            "uniqueItems": True,
            "description": f'each part once, as ["{first}"], or with points, as {{ {first} = 2 }}',
        }
        return _question(kind, kind.settings, ask, ["kind"])

    properties = {
        "title": _TEXT,
        "check": _CHECK,
        "seed": {**_TEXT, "type": ["string", "integer"]},
        "question": _questions(question, "each question its own [[question]] heading"),
    }
    body = _record(properties, ["question"], additionalProperties=False)
    return _document("A plyset assignment, once read from TOML", body)


def paper() -> Fields:
    def question(kind: Kind[Any]) -> Fields:
        return _question(kind, kind.fields, _weights(kind), ["id", "kind", "ask", *kind.required])

    properties = {
        "format": {"const": PAPER_FORMAT},
        **dict.fromkeys(["paper", "title", "student", "name"], _TEXT),
        "check": _CHECK,
        "questions": _questions(question, "a list of questions"),
    }
    body = _record(properties, ["format", "paper", "title", "student", "questions"])
    return _document("A plyset paper", body)


def answers() -> Fields:
    properties = {
        "format": {"const": ANSWERS_FORMAT},
        "paper": _TEXT,
        "student": _TEXT,
        "answers": _map_of({"type": "object", "description": "an answer, or null, for each part"}),
    }
    return _document("A plyset submission", _record(properties, ["answers"]))


def report() -> Fields:
    scores = {"score": _SCORE, "max_score": {"type": "number"}}
    part = {
        **scores,
        "verdict": {"enum": list(VERDICTS)},
        "given": {},
        "mistake": {"type": ["string", "null"]},
        "feedback": {"type": "string"},
        "adjusted": FLAG,
    }
    parts = _map_of(_record(part, ["score", "max_score", "verdict", "given"]))
    question = _record(
        {**scores, "bonus": FLAG, "adjusted": FLAG, "comment": _TEXT, "parts": parts},
        [*scores, "parts"],
    )
    student = {
        "student": _TEXT,
        "name": _TEXT,
        "status": {"enum": list(STATUSES)},
        "files": _TEXTS,
        "late": FLAG,
        **scores,
        "notes": _TEXTS,
        "questions": _map_of(question),
    }
    scored_only_if_graded = {
        "if": _record({"status": {"const": "graded"}}),
        "else": _record({"score": {"type": "null"}}),
    }
    summary = {
        "mistakes": _map_of({"type": "integer"}),
        "questions": _map_of(_record({"average": _SCORE, "max_score": {"type": "number"}})),
    }
    properties = {
        "format": {"const": REPORT_FORMAT},
        "title": _TEXT,
        "students": {"type": "array", "items": {**_record(student), **scored_only_if_graded}},
        "unmatched": {"type": "array", "items": _record({"file": _TEXT, "reason": _TEXT})},
        "summary": _record(summary),
    }
    body = _record(properties, ["format", "title", "students", "unmatched"])
    return _document("A plyset report", body)


SCHEMAS: Mapping[str, Callable[[], Fields]] = {
    "assignment": assignment,
    "paper": paper,
    "answers": answers,
    "report": report,
}
