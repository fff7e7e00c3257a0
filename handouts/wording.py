"""The words that papers and pages share."""

import re
from collections.abc import Callable, Sequence
from fractions import Fraction

from ..course.papers import Paper, Question
from ..exercises.answers.arcs import Arcs
from ..exercises.figures import TreeFigure
from ..formats.json_values import Json, inline
from ..grader.marks import PartMark
from ..grader.reports.wording import points
from ..solutions.phrases import listed

_BY_PLACE = (
    "named by a letter for its row and a number for its place in that row, counted from the left."
)
_ARCS = "An arc is named by its lower node, and is pruned if that node is never visited."


def _ids_in_words(ids: Sequence[str]) -> str:
    return listed(ids, most=len(ids))


def naming(paper: Paper, in_words: Callable[[Sequence[str]], str] = _ids_in_words) -> str:
    """The text that explains node names, or "" if plyset states no question about a tree.

    `in_words` names some questions, given their ids.
    """
    figures = [(q, q.problem.figure) for q in paper.asked if not q.scoring.wording]
    trees = [(question, figure) for question, figure in figures if isinstance(figure, TreeFigure)]
    by_place = [question.id for question, figure in trees if not figure.shape.labels]
    answers = (part.answer for question, _ in trees for part in question.parts.values())
    arcs = _ARCS if any(isinstance(answer, Arcs) for answer in answers) else ""
    if not by_place:
        return arcs
    where = "A node" if len(by_place) == len(trees) else f"In {in_words(by_place)}, a node"
    return f"{where} is {_BY_PLACE} {arcs}".rstrip()


def worth(score: Fraction) -> str:
    return f"{points(score)} point{'' if score == 1 else 's'}"


def question_worth(question: Question) -> str:
    return worth(question.scoring.total) + (", bonus" if question.scoring.bonus else "")


def image_in_words(question: Question) -> str:
    """What stands for a question's image where it cannot be shown, or "" if it has none."""
    return f"[Image: {question.scoring.alt.strip()}]" if question.scoring.image else ""


def who(paper: Paper) -> str:
    return f"{paper.name} ({paper.student})" if paper.name else paper.student


def spelled(key: Json) -> str:
    """Format an answer for people to read, without JSON's punctuation."""
    if key is None:
        return "(marked by the instructor)"
    if isinstance(key, dict):
        return "; ".join(f"{name}:\u00a0{_unquoted(cell)}" for name, cell in key.items())
    if isinstance(key, list) and all(isinstance(item, str) for item in key):
        return ", ".join(map(str, key)) or "none"
    return key if isinstance(key, str) else _unquoted(key)


def _unquoted(value: Json) -> str:
    return inline(value).replace('"', "")


def reading(mark: PartMark) -> str:
    """How an answer was read, or nothing if that is what was typed."""
    if mark.read_as is None or _words(mark.given) == _words(mark.read_as):
        return ""
    return spelled(mark.read_as)


def _words(answer: Json) -> list[str]:
    return re.findall(r"""[^\s,;:=\[\](){}"']+""", spelled(answer).casefold())
