"""A set as a question bank: groups of items, from each of which a platform deals a student one.

Groups are dealt independently, so questions that share a tree go into one item. An essay cannot
be in an item that is marked by machine. It gets a group of its own, which states the problem again.
So does every part in Canvas, where nothing else gives it its own points and its own controls.
"""

import hashlib
import json
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction
from typing import TypeAlias

from ...course.papers import Paper, Question
from .controls import Controls, controls_for
from .variants import AsEssay, Platform, Variant, variants_of


@dataclass(frozen=True)
class Task:
    """One question within an item."""

    question: Question
    parts: Mapping[str, Controls | AsEssay]
    """With no parts, it is there because another task refers to it."""


@dataclass(frozen=True)
class Item:
    paper: Paper
    """Any paper that has this variant."""
    tasks: Sequence[Task]

    @property
    def parts(self) -> list[tuple[Question, str, Controls | AsEssay]]:
        return [(task.question, *part) for task in self.tasks for part in task.parts.items()]


@dataclass(frozen=True)
class Group:
    items: Sequence[Item]
    is_essay: bool
    is_bonus: bool

    @property
    def name(self) -> str:
        (question, part, _), *others = self.items[0].parts
        ids = " + ".join(task.question.id for task in self.items[0].tasks if task.parts)
        if not (others or self.is_essay) and len(question.parts) > 1:
            ids += f".{part}"
        return ids + " essay" * self.is_essay + " bonus" * self.is_bonus

    @property
    def points(self) -> Fraction:
        return sum((q.scoring.worth[part] for q, part, _ in self.items[0].parts), Fraction(0))


_Asked: TypeAlias = dict[str, dict[str, list[Variant] | AsEssay]]
"""For each question and part of a group, its variant on each paper."""


def question_bank(papers: Sequence[Paper], platform: Platform) -> list[Group]:
    first = papers[0]
    groups = defaultdict[tuple[str, bool, bool], _Asked](dict)
    for question in first.asked:
        questions = [_question(paper, question.id) for paper in papers]
        for part in question.parts:
            variants = variants_of(questions, part, platform, follow_through=first.follow_through)
            is_essay = isinstance(variants, AsEssay)
            is_alone = platform == "Canvas" and not is_essay
            topic = f"{question.id}.{part}" if is_alone else _origin(first, question)
            group = groups[topic, is_essay, question.scoring.bonus]
            group.setdefault(question.id, {})[part] = variants
    return [
        Group(_items(papers, asked, platform), is_essay, is_bonus)
        for (_, is_essay, is_bonus), asked in groups.items()
    ]


def digest(content: object) -> str:
    return hashlib.sha256(json.dumps(content, sort_keys=True).encode()).hexdigest()[:16]


def _question(paper: Paper, name: str) -> Question:
    """A question, even if it has been dropped: another one may still refer to it."""
    return next(question for question in paper.questions if question.id == name)


def _origin(paper: Paper, question: Question) -> str:
    return _origin(paper, _question(paper, question.reuse)) if question.reuse else question.id


def _shown(paper: Paper, asked: _Asked) -> Iterator[Question]:
    """The asked questions, and those that they are about. One that takes a tree shows it itself."""
    about = {q.reuse for q in paper.questions if q.id in asked and not q.kind.takes_tree}
    return (q for q in paper.questions if q.id in asked or q.id in about)


def _items(papers: Sequence[Paper], asked: _Asked, platform: Platform) -> list[Item]:
    """The different variants, in an order that says nothing about whose they are."""
    distinct = {digest([q.as_json() for q in _shown(p, asked)]): n for n, p in enumerate(papers)}
    kept = [distinct[key] for key in sorted(distinct)]

    def controls(variants: list[Variant] | AsEssay) -> Sequence[Controls | AsEssay]:
        if isinstance(variants, AsEssay):
            return [variants] * len(kept)
        return controls_for([variants[n] for n in kept], platform)

    parts = {name: {part: controls(x) for part, x in own.items()} for name, own in asked.items()}

    def task(question: Question, variant: int) -> Task:
        return Task(question, {part: x[variant] for part, x in parts.get(question.id, {}).items()})

    return [
        Item(papers[n], [task(question, variant) for question in _shown(papers[n], asked)])
        for variant, n in enumerate(kept)
    ]
