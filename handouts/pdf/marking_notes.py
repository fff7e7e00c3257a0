"""What a key tells a marker about each part: what else is right, and how part marks go."""

from collections.abc import Iterator, Mapping
from fractions import Fraction
from typing import Any, Protocol, runtime_checkable

from ...course.papers import Question
from ...exercises.answers.arcs import Arcs, LeafSet
from ...exercises.answers.base import Answer, EntryByEntry
from ...exercises.answers.blanks import Board, Stones, Tour
from ...exercises.answers.constructed_trees import ConstructedTree
from ...exercises.answers.essays import Essay
from ...exercises.answers.integer_tuples import AnyTuple
from ...exercises.answers.moves import BestMove
from ...exercises.answers.node_sequences import NodeSequence
from ...exercises.answers.node_tables import ValueTable
from ...exercises.answers.number_rows import Odds, Trace
from ...exercises.answers.numbers import PrivateNumber, Quantity
from ...exercises.answers.options import Options
from ...exercises.answers.paths import Path
from ...exercises.kind import Part
from ...exercises.kinds.mcts.answers import UCB_TOLERANCE, UcbTable
from ...exercises.kinds.unknown.examples import Example
from ...exercises.local_search.digit_states import AnyState, Subset
from ...solutions.numbers import Number, format_number
from ...solutions.phrases import counted, listed
from ...solutions.search import search
from ...solutions.shapes import ROOT
from ..outline import PartOutline
from .blanks import in_print

FOLLOW_THROUGH = (
    "Follow-through: a slip loses its own marks, but work that follows rightly from it earns its "
    "marks. This holds if the working has one slip, or slips in at most a fifth of its entries. "
    "With more slips, or with no working, only the answers in this key earn marks."
)
_OVERLAP = "Part marks: right ÷ (right + missing + extra)."
_ALL_OR_NOTHING = "No part marks."


@runtime_checkable
class _HasOpenParts(Protocol):
    """A problem with a part that has many right answers, of which a key can show only one."""

    def other_answers(self, part: str) -> str:
        """How a marker can tell whether another answer is right."""
        ...


def marking_note(
    question: Question, name: str, parts: Mapping[str, PartOutline], *, follow_through: bool
) -> str:
    part = question.parts[name]
    sentences = [
        _other_answers(question, name),
        part_marks(part.answer, follow_through=follow_through),
        _carried(part, name, parts) if follow_through else "",
        *_accepted(question, part),
    ]
    return " ".join(filter(None, sentences))


def part_marks(answer: Answer[Any], *, follow_through: bool) -> str:
    match answer:
        case Essay():
            return "This is a model answer. The marks are for the marker to judge."
        case LeafSet():
            return f"{_OVERLAP} Count the leaves. Crossing everything earns nothing."
        case Arcs():
            return (
                f"{_OVERLAP} Ignore a cross below another. Crosses that cut off just what one arc "
                "here does count as that arc. Cutting off every leaf earns nothing."
            )
        case Options(multiple=True) if len(answer.right or ()) < len(answer.options):
            return f"{_OVERLAP} Ticking every option earns nothing."
        case Options(multiple=True) | Subset():
            return _OVERLAP
        case NodeSequence() | Path():
            return _until_a_slip("node")
        case Trace() if not follow_through:
            return _until_a_slip("step")
        case EntryByEntry():
            return (
                "Part marks: an equal share for each entry. An extra entry counts as a wrong one."
            )
        case _:
            return _ALL_OR_NOTHING


def _until_a_slip(item: str) -> str:
    return f"Part marks: {item}s before the first error ÷ {item}s in the longer list."


def _other_answers(question: Question, name: str) -> str:
    match answer := question.parts[name].answer:
        case ConstructedTree(best, rules):
            skipped = counted(search(best, rules).skipped, "leaf", "leaves")
            return f"Any answer that skips {skipped} is right."
        case BestMove() if len(answer.best) > 1:
            return "Any of these moves is right."
        case Path() if _has_ties(answer):
            return "Where moves tie, any best line is right."
        case PrivateNumber(Quantity(tolerance=tolerance)) if tolerance:
            return f"Accept an error of up to {format_number(tolerance)}."
        case ValueTable() if answer.visits:
            return f"A bound may be written with ≤ or ≥. {_fail_hard(answer)}"
        case Odds():
            percents = ", ".join(_percent(answer, value) for value in answer.values)
            return f"To the nearest percent: {percents}. Finer rounding is right too."
        case UcbTable():
            return f"Accept an error of less than {format_number(UCB_TOLERANCE)}."
        case AnyTuple() | AnyState() | Example() if answer.key != "none":
            problem = question.problem
            own = problem.other_answers(name) if isinstance(problem, _HasOpenParts) else ""
            return own or _other_states(answer)
        case _:
            return ""


def _fail_hard(table: ValueTable) -> str:
    """Each fail-hard table, by the cells in which it differs from the key."""
    name, values = table.shape.name, table.values
    changes = (
        ", ".join(
            f"{name(n)} = {format_number(other[n])}" for n in table.rows if other[n] != values[n]
        )
        for other in table.conventions
    )
    if not (tables := [*dict.fromkeys(filter(None, changes))]):
        return "Fail-hard values are the same here."
    return f"Fail-hard values are right if used throughout. Then {'; or '.join(tables)}."


def _percent(odds: Odds, value: Number) -> str:
    below = int(value * 100)
    return " or ".join(f"{n}%" for n in (below, below + 1) if odds.agrees(Fraction(n, 100), value))


def _other_states(answer: Answer[Any]) -> str:
    match answer.blank:
        case Stones(piles):
            return _other_moves(answer, list(piles))
        case Board():
            return "Only a square with a blue dot is right. One is enough."
        case Tour():
            return "The same tour from another city, or backwards, is right too."
        case _:
            return ""


def _has_ties(answer: Path) -> bool:
    families = (answer.shape.children[node] for node in (ROOT, *answer.continued([])))
    return any(sum(child in answer.arcs for child in family) > 1 for family in families)


def _other_moves(answer: Answer[Any], piles: list[int]) -> str:
    takes = ((place, left) for place, pile in enumerate(piles) for left in range(pile))
    moves = ([*piles[:place], left, *piles[place + 1 :]] for place, left in takes)
    others = [tuple(move) for move in moves if move != answer.key and answer.accepts([*move])]
    return f"Also right: {listed(others)}." if others else ""


def _carried(part: Part[Any], name: str, parts: Mapping[str, PartOutline]) -> str:
    working = [
        x for x in (part.follow_through.working if part.follow_through else ()) if x in parts
    ]
    places = sorted("another entry" if each == name else parts[each].label for each in working)
    return f"After a slip in {listed(places, 'or')}, accept what follows from it." if places else ""


def _accepted(question: Question, part: Part[Any]) -> Iterator[str]:
    """The answers of the other conventions that the instructor accepts."""
    if not question.scoring.accept:
        return
    mistakes = (each for each in part.mistakes() if each.name in question.scoring.accept)
    others = {(each.name, in_print(each.answer.key)): each for each in mistakes}
    for (name, key), mistake in others.items():
        if mistake.answer.key != part.answer.key:
            yield f"If “{name}” is used throughout the question, also accept: {key}."
