"""An invented class with a few copiers in it, to measure whom `resembles` lists.

The tests use it too.
"""

import random
from dataclasses import replace
from typing import NamedTuple

from plyset.course.drawing.set_updates import update_set
from plyset.course.people.rosters import numbered
from plyset.course.settings.assignments import read_assignment
from plyset.grader.analysis.resemblances import with_resemblances
from plyset.grader.class_report import Report
from plyset.grader.marking.paper import mark
from plyset.solutions import InputError

FOUR_TREES = '[[question]]\nkind = "alphabeta"\n' * 4
SLIP_RATE = 0.4
MISCONCEPTIONS = "ties", "direction", "players", "shallow"
_STRANGERS = 50
"""How many more papers are drawn, for nobody. A wild guess is the key to one of them."""


class Outcome(NamedTuple):
    copiers_found: int
    """How many copiers are listed with the student whom they copied."""
    honest_listed: int


def draw_papers(assignment, size, seed):
    update = update_set(read_assignment(assignment), numbered(size + _STRANGERS), str(seed))
    return [member.paper for member in update.problem_set.members]


def simulate(papers, copier_count, seed, misconception_rate):
    report, sources = marked_class(papers, copier_count, seed, misconception_rate)
    listed = with_resemblances(report).resemblances
    others = {student: {each.student for each in found} for student, found in listed.items()}
    found = sum(source in others.get(copier, ()) for copier, source in sources.items())
    return Outcome(found, len(listed.keys() - sources.keys()))


def marked_class(papers, copier_count, seed, misconception_rate):
    """A class's report, and whom each copier copied. A copier takes every answer, slips and all."""
    dice = random.Random(seed)
    papers = dice.sample(papers, len(papers))
    strangers, papers = papers[:_STRANGERS], papers[_STRANGERS:]
    copiers, honest = papers[:copier_count], papers[copier_count:]
    answers = {}
    for paper in honest:
        habit = dice.choice(MISCONCEPTIONS) if dice.random() < misconception_rate else None
        answers[paper.student] = _honest_work(paper, habit, strangers, dice)
    sources = {paper.student: dice.choice(honest).student for paper in copiers}
    marks = [mark(paper, answers[sources.get(paper.student, paper.student)]) for paper in papers]
    return Report("", papers[0].worth, marks, []), sources


def _honest_work(paper, habit, strangers, dice):
    """Everyone slips on some questions. Some also make one known mistake throughout."""
    answers = {}
    for question in paper.asked:
        answers[question.id] = _by_method(question, habit)
        if dice.random() < SLIP_RATE:
            slip = dice.choice([_one_entry_wrong, _one_leaf_misread])
            guess = dice.choice(strangers).question(question.id).key
            answers[question.id] = guess if dice.random() < 0.1 else slip(question, habit, dice)
    return answers


def _by_method(question, habit):
    if not habit:
        return question.key
    return {
        name: next((m.answer for m in part.mistakes() if m.mistake.name == habit), part.answer).key
        for name, part in question.parts.items()
    }


def _one_entry_wrong(question, habit, dice):
    answers = _by_method(question, habit)
    part = dice.choice(list(answers))
    return answers | {part: _changed(answers[part], dice)}


def _one_leaf_misread(question, habit, dice):
    """The answers to a slightly different tree, so that they are wrong together."""
    for _ in range(20 if "tree" in question.instance else 0):
        tree = _changed(question.instance["tree"], dice, drop=False)
        misread = replace(question, instance={**question.instance, "tree": tree})
        try:
            answers = _by_method(misread, habit)
        except InputError:
            continue
        if answers != _by_method(question, habit):
            return answers
    return _one_entry_wrong(question, habit, dice)


def _changed(answer, dice, drop=True):
    """An answer with one number changed, or one name left out."""
    if answer and isinstance(answer, dict):
        key = dice.choice(list(answer))
        return answer | {key: _changed(answer[key], dice)}
    if answer and isinstance(answer, list):
        place = dice.randrange(len(answer))
        is_name = drop and isinstance(answer[place], str)
        changed = [] if is_name else [_changed(answer[place], dice, drop)]
        return answer[:place] + changed + answer[place + 1 :]
    if isinstance(answer, int | float):
        return answer + dice.choice([-8, -4, -2, -1, 1, 2, 4, 8])
    return dice.choice([move for move in ("b1", "b2") if move != answer])
