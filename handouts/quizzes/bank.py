"""A set as a question bank: groups of items, from each of which a platform deals a student one.

Groups are dealt independently, so questions that share a tree go into one item. An essay cannot
be in an item that is marked by machine. It gets a group of its own, which states the problem again.
"""

import hashlib
import json
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction

from ...course.papers import Paper, Question
from .controls import Controls, Room, is_markable, settled


@dataclass(frozen=True)
class Task:
    """One question within an item."""

    question: Question
    parts: Mapping[str, Controls | None]
    """An essay has no controls. With no parts, it is there because another task refers to it."""


@dataclass(frozen=True)
class Item:
    paper: Paper
    """Any paper that has this variant."""
    tasks: Sequence[Task]

    @property
    def parts(self) -> list[tuple[Question, str, Controls | None]]:
        return [(task.question, *part) for task in self.tasks for part in task.parts.items()]


@dataclass(frozen=True)
class Group:
    items: Sequence[Item]
    is_essay: bool
    is_bonus: bool

    @property
    def name(self) -> str:
        ids = " + ".join(task.question.id for task in self.items[0].tasks if task.parts)
        return ids + " essay" * self.is_essay + " bonus" * self.is_bonus

    @property
    def points(self) -> Fraction:
        return sum((q.scoring.worth[part] for q, part, _ in self.items[0].parts), Fraction(0))


def question_bank(papers: Sequence[Paper], *, mixes_controls: bool) -> list[Group]:
    """`mixes_controls` says whether the platform lets one item have several sorts of control."""
    asked = defaultdict[tuple[str, bool, bool], dict[str, list[str]]](dict)
    for question in papers[0].asked:
        variants = [_question(paper, question.id) for paper in papers]
        for part in question.parts:
            is_essay = not all(is_markable(variant, part) for variant in variants)
            group = asked[_origin(papers[0], question), is_essay, question.scoring.bonus]
            group.setdefault(question.id, []).append(part)
    return [
        Group(_items(papers, parts, is_essay, mixes_controls), is_essay, is_bonus)
        for (_, is_essay, is_bonus), parts in asked.items()
    ]


def digest(content: object) -> str:
    return hashlib.sha256(json.dumps(content, sort_keys=True).encode()).hexdigest()[:16]


def _question(paper: Paper, name: str) -> Question:
    """A question, even if it has been dropped: another one may still refer to it."""
    return next(question for question in paper.questions if question.id == name)


def _origin(paper: Paper, question: Question) -> str:
    return _origin(paper, _question(paper, question.reuse)) if question.reuse else question.id


def _shown(paper: Paper, asked: Mapping[str, Sequence[str]]) -> Iterator[Question]:
    """The asked questions, and those that they are about. One that takes a tree shows it itself."""
    about = {q.reuse for q in paper.questions if q.id in asked and not q.kind.takes_tree}
    return (q for q in paper.questions if q.id in asked or q.id in about)


def _items(
    papers: Sequence[Paper], asked: Mapping[str, Sequence[str]], is_essay: bool, mixes: bool
) -> list[Item]:
    """The different variants, in an order that says nothing about whose they are."""
    distinct = {digest([q.as_json() for q in _shown(paper, asked)]): paper for paper in papers}
    papers = [distinct[key] for key in sorted(distinct)]
    room: Room = "any" if mixes else "one" if sum(map(len, asked.values())) == 1 else "drop-downs"
    controls = {
        (name, part): settled([_question(paper, name) for paper in papers], part, room)
        for name, parts in asked.items()
        for part in parts
        if not is_essay
    }

    def task(question: Question, variant: int) -> Task:
        parts = asked.get(question.id, ())
        return Task(
            question, {p: None if is_essay else controls[question.id, p][variant] for p in parts}
        )

    return [Item(p, [task(q, n) for q in _shown(p, asked)]) for n, p in enumerate(papers)]
