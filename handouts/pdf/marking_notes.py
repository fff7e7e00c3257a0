"""What a key tells a marker about each part: what else is right, and how part marks go."""

from collections.abc import Iterator, Mapping
from typing import Any

from ...course.papers import Question
from ...exercises.answers.arcs import Arcs, LeafSet
from ...exercises.answers.base import Answer, EntryByEntry
from ...exercises.answers.blanks import Board, QueenBoards, Stones, Tour
from ...exercises.answers.constructed_trees import ConstructedTree
from ...exercises.answers.digit_states import AnyState, Subset
from ...exercises.answers.essays import Essay
from ...exercises.answers.examples import Example
from ...exercises.answers.integer_tuples import AnyTuple
from ...exercises.answers.moves import BestMove
from ...exercises.answers.node_sequences import NodeSequence
from ...exercises.answers.node_tables import ValueTable
from ...exercises.answers.number_rows import Trace
from ...exercises.answers.numbers import PrivateNumber, Quantity
from ...exercises.answers.options import Options
from ...exercises.answers.paths import Path
from ...exercises.answers.playout_tables import UCB_TOLERANCE, UcbTable
from ...exercises.kind import Part
from ...solutions.numbers import format_number
from ...solutions.phrases import counted, listed
from ...solutions.search import search
from ...solutions.shapes import ROOT
from ..outline import PartOutline
from .blanks import in_print

FOLLOW_THROUGH = (
    "Follow-through: one slip costs once. Work that follows rightly from it earns its marks. Allow "
    "one slip, or a fifth of the entries if that is more."
)
_OVERLAP = "Part marks: right ÷ (right + missing + extra)."
_ALL_OR_NOTHING = "No part marks."


def marking_note(
    question: Question, name: str, parts: Mapping[str, PartOutline], *, follow_through: bool
) -> str:
    part = question.parts[name]
    sentences = [
        _other_answers(part.answer),
        part_marks(part.answer, follow_through=follow_through),
        _carried(part, name, parts) if follow_through else "",
        *_accepted(question, part),
    ]
    return " ".join(filter(None, sentences))


def part_marks(answer: Answer[Any], *, follow_through: bool) -> str:
    match answer:
        case Essay():
            return "This is a model answer. The marks are for the marker to judge."
        case Arcs():
            counted_items = "leaves" if isinstance(answer, LeafSet) else "topmost crosses"
            return f"{_OVERLAP} Count the {counted_items}. Crossing everything earns nothing."
        case Options(multiple=True, all_earns_nothing=True) if len(answer.right or ()) < len(
            answer.options
        ):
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


def _other_answers(answer: Answer[Any]) -> str:
    match answer:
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
            return (
                "A bound may be written with ≤ or ≥. Fail-hard values are right if used throughout."
            )
        case UcbTable():
            return f"Accept an error of less than {format_number(UCB_TOLERANCE)}."
        case AnyTuple() | AnyState() | Example() if answer.key != "none":
            return _other_states(answer)
        case _:
            return ""


def _other_states(answer: Answer[Any]) -> str:
    match answer.blank:
        case Stones(piles):
            return _other_moves(answer, list(piles))
        case Board():
            return "Any marked square is right."
        case Tour():
            return "The same tour from another city, or backwards, is right too."
        case QueenBoards():
            return ""
        case _:
            return "Any other answer that does what is asked is right too."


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
    places = ["this part" if each == name else parts[each].label for each in working]
    return f"Follow through from {listed(sorted(places))}." if places else ""


def _accepted(question: Question, part: Part[Any]) -> Iterator[str]:
    """The answers of the other conventions that the instructor accepts."""
    if not question.scoring.accept:
        return
    mistakes = (each for each in part.mistakes() if each.name in question.scoring.accept)
    others = {(each.name, in_print(each.answer.key)): each for each in mistakes}
    for (name, key), mistake in others.items():
        if mistake.answer.key != part.answer.key:
            yield f"If “{name}” is used throughout the question, also accept: {key}."
