"""The kind `unknown`: for which values are some arcs pruned or searched, or is a move chosen?"""

from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import partial
from typing import TypeVar

from ....solutions.errors import InputError
from ....solutions.numbers import format_number
from ....solutions.phrases import listed
from ....solutions.puzzles.number_sets import Integers, Numbers
from ....solutions.puzzles.unknown_examples import extremes, find_example
from ....solutions.puzzles.unknowns import OneUnknown, Puzzle, Valuation
from ....solutions.tree_fields import BLANK, read_leaves
from ...answers.base import Answer
from ...kind import Hint, Instance, Kind, MenuEntry, Part, TakesTree
from ...mistakes import KnownMistake, MistakenAnswer, under_other_rules
from ...setting_types import Settings, list_of
from ...trees import settings
from .examples import Example
from .plans import plan_unknown, unknowns_in
from .problem import Unknown
from .puzzles import FIELDS, letter_of, read_puzzle
from .ranges import Range, in_words

T = TypeVar("T")

_LETTERS = list_of(
    {"type": "string", "pattern": r"^[A-Z]$(?!\n)"},
    1,
    4,
    '1 to 4 capital letters, as in ["A", "B"]',
)
_TIED_MOVE = KnownMistake(
    "tied-move",
    "counted a move as chosen when it only ties",
    "count a move as chosen when it only ties",
)
_FAR = 1000
"""A margin that takes a lazy answer past the leaves of any usual tree."""


def _mistakes(puzzle: Puzzle, answer: Callable[[Puzzle], Answer[T]]) -> Iterator[MistakenAnswer[T]]:
    yield from under_other_rules(puzzle.rules, lambda rules: answer(replace(puzzle, rules=rules)))
    if puzzle.want == "chosen":
        yield MistakenAnswer(_TIED_MOVE, answer(replace(puzzle, allows_tie=True)))


def _range(problem: Unknown) -> Part[Numbers]:
    if len(letters := problem.puzzle.domains) > 1:
        raise InputError(f"a range is for one unknown, not for {listed(letters)}. Ask for example.")
    letter, domain = problem.single.letter, problem.single.domain
    right = Range(problem.single.admitted, domain, letter)

    def hint(answer: Numbers) -> Hint:
        x = (right.unrounded(answer) ^ right.admitted).example()
        correction = "must include" if x in right.admitted else "must leave out"
        advice = f"So your range {correction} {format_number(x)}."
        return Hint(problem.explain_trial({letter: x}), advice)

    def answer(puzzle: Puzzle) -> Range:
        return replace(right, admitted=OneUnknown(puzzle).admitted)

    prompt = f"For which integers {letter} is it true that {problem.goal}?"
    if not isinstance(domain, Integers):
        prompt = (
            f"For which values of {letter} is it true that {problem.goal}? If the decimals of a "
            "number never end, you may round it to two places or more."
        )
    mistakes = partial(_mistakes, problem.puzzle, answer)
    return Part(prompt, right, hint, mistakes, given=problem.goal_in_brackets)


def _example(problem: Unknown) -> Part[Valuation]:
    puzzle = problem.puzzle
    right = Example(puzzle.domains, _found(puzzle), puzzle.holds, [*extremes(puzzle, _FAR)])

    def hint(answer: Valuation) -> Hint:
        if not answer:
            return Hint(f"Some values do it. {problem.explain_trial(right.found)}")
        for letter in right.outside(answer):
            allowed = in_words(puzzle.domains[letter], Numbers.every(), letter)
            return Hint(f"Your value of {letter} is not allowed. The question needs {allowed}.")
        return Hint(problem.explain_trial(answer))

    def answer(other: Puzzle) -> Example:
        try:
            return replace(right, found=_found(other), works=other.holds)
        except InputError:  # no values were found that way, but "none" is not proved either
            return replace(right, works=other.holds)

    prompt = f"Give a value for {listed(puzzle.domains)} so that {problem.goal}."
    return Part(
        prompt, right, hint, partial(_mistakes, puzzle, answer), given=problem.goal_in_brackets
    )


def _found(puzzle: Puzzle) -> Valuation:
    """One unknown is solved exactly, even under chance."""
    if len(puzzle.domains) > 1:
        return find_example(puzzle)
    single = OneUnknown(puzzle)
    return {single.letter: single.admitted.example()} if single.admitted else {}


def _variety_advice(given: Settings) -> str:
    if len(unknowns_in(given)) > 1:
        return (
            "Very large and very small values solve most such puzzles. The answers differ more "
            "with three unknowns and a chosen move."
        )
    return 'Allow more values, such as "0..40".'


def _like(instance: Instance) -> Settings:
    shape, leaves = read_leaves(instance, lambda leaf: letter_of(leaf) or BLANK)
    return {**settings.same_shape(instance), "tree": shape.nest(leaves)}


KIND = Kind(
    name="unknown",
    settings={**settings.TREE_SETTINGS, **FIELDS, "unknowns": {**_LETTERS, "uniqueItems": True}},
    instance_schema={**settings.TREE_FIELDS, **FIELDS},
    required_fields=["tree"],
    plan=plan_unknown,
    load=lambda instance: Unknown(read_puzzle(instance)),
    parts={"range": _range, "example": _example},
    default_parts=["range"],
    parts_instead=lambda given: ["example"] if len(unknowns_in(given)) > 1 else [],
    reuse=TakesTree(),
    variety_advice=_variety_advice,
    like=_like,
    menu=MenuEntry(
        "An unknown leaf",
        "One leaf is X. Find all the values of X for which some arcs are pruned, or searched.",
        "[[3, 12], [X, 4]]",
    ),
    mistakes=[_TIED_MOVE],
    to_expose={"tied-move": {"want": "chosen"}},
)
