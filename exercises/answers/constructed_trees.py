"""Answers that are marked by running them, so that every one that works is right."""

import re
from abc import abstractmethod
from bisect import bisect_left
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from math import factorial, prod

from ...formats import lenient_json
from ...formats.json_values import Json
from ...generator.seeded_random import Dice
from ...solutions.errors import InputError, at
from ...solutions.numbers import Number, format_number, to_json
from ...solutions.phrases import counted, listed
from ...solutions.puzzles.reordered_trees import as_reordering, needs_names, reordered
from ...solutions.rules import Rules
from ...solutions.search import search
from ...solutions.trees import Tree
from ..figures import TreeFigure
from .base import NOTHING, Answer, all_or_nothing, read_node
from .blanks import Blank, ChildOrder, Values
from .box_contents import INTEGER, Content, one_of
from .empty_entries import IncompleteError, is_empty
from .lists import check_nesting, flat_items, leaf_items, named_entries, without_brackets
from .numbers import read_number

_SQUARE_BRACKETS = str.maketrans("(){};", "[][],")
_GUESSES = 120


@dataclass(frozen=True)
class ConstructedTree(Answer[Tree]):
    """A tree on which the search skips as many leaves as it does on `best`."""

    best: Tree
    rules: Rules

    @property
    def key(self) -> Json:
        return self.plain(self.best)

    def credit(self, answer: Tree) -> Fraction:
        theirs, ours = (search(tree, self.rules).skipped for tree in (answer, self.best))
        return all_or_nothing(theirs == ours)

    @property
    def other_answers_note(self) -> str:
        skipped = counted(search(self.best, self.rules).skipped, "leaf", "leaves")
        return f"Any answer that skips {skipped} is right."

    def plausible_answers(self, numbers: int) -> int:
        """Many trees may be as good as the key, so this tries some at random."""
        dice = Dice("guesses")
        right = sum(self.is_right(self.guessed(dice)) for _ in range(_GUESSES))
        return _GUESSES // (1 + 2 * right)

    @abstractmethod
    def guessed(self, dice: Dice) -> Tree: ...

    def written_on(self, figure: TreeFigure, answer: Tree) -> TreeFigure:
        return TreeFigure.of(answer.shape, answer.leaves, self.rules)


@dataclass(frozen=True)
class Filling(ConstructedTree):
    values: Sequence[Number]
    fixed: Mapping[int, Number]
    """The leaves that the paper prints. A student may copy them, or leave them out."""

    labels = "leaf", "values", "filling"

    @property
    def format_help(self) -> str:
        numbers = f"a list of {counted(len(self.best.leaves), 'number')}, from left to right"
        return f"{numbers}, with the printed ones in their places" if self.fixed else numbers

    @property
    def lazy_answers(self) -> Sequence[Json]:
        return [[to_json(value)] * len(self._free) for value in (self.values[0], self.values[-1])]

    def parse(self, given: Json) -> Tree:
        shape, named = self.best.shape, named_entries(self.best.shape, given)
        leaves = self._by_name(named) if named else self._in_order(given)
        if len(leaves) == len(self._free):
            leaves = [*map(dict(zip(self._free, leaves, strict=True)).get, shape.leaves)]
        if len(leaves) != len(shape.leaves):
            has = counted(len(shape.leaves), "leaf", "leaves")
            raise InputError(
                f"the tree has {has}, but this fills {len(leaves)}. Write {self.format_help}."
            )
        return Tree(shape, tuple(map(self._leaf, shape.leaves, leaves)))

    def plain(self, answer: Tree) -> Json:
        return [to_json(leaf) for leaf in answer.leaves]

    def credit(self, answer: Tree) -> Fraction:
        return NOTHING if self.changed(answer) else super().credit(answer)

    def changed(self, answer: Tree) -> list[int]:
        """The printed leaves to which an answer gives another value."""
        return [leaf for leaf, value in self.fixed.items() if answer.leaf(leaf) != value]

    @property
    def blank(self) -> Blank:
        return Values(self.best.shape, self._free, content=self._content)

    def plausible_answers(self, numbers: int) -> int:
        return min(super().plausible_answers(numbers), 2 ** len(self._free))

    def guessed(self, dice: Dice) -> Tree:
        return Tree(self.best.shape, tuple(dice.choice(self.values) for _ in self.best.leaves))

    @property
    def _free(self) -> list[int]:
        return [leaf for leaf in self.best.shape.leaves if leaf not in self.fixed]

    @property
    def _content(self) -> Content:
        values, described = self.values, allowed(self.values)
        if isinstance(values, range):
            return replace(INTEGER, described=described, least=values[0], most=values[-1])
        return one_of(described, map(format_number, values))

    def _by_name(self, named: Sequence[tuple[Json, Json]]) -> list[Json]:
        shape, values = self.best.shape, dict[int, Json]()
        for name, value in named:
            if shape.children[node := read_node(shape, name)]:
                raise InputError(f"{shape.name(node)} is not a leaf. Give values to leaves only.")
            if values.setdefault(node, value) != value:
                raise InputError(f"{shape.name(node)} is given twice, with different values.")
        return [values.get(leaf) for leaf in shape.leaves]

    def _in_order(self, given: Json) -> list[Json]:
        """Where every allowed value is one digit, "0110" is four leaves."""
        flat = leaf_items(self.best.shape, given)
        if 0 <= self.values[0] <= self.values[-1] <= 9 and len(flat) < len(self.best.leaves):
            run = "".join(map(str, flat))
            return list(run) if re.fullmatch(r"[\d?]+", run) else flat
        return flat

    def _leaf(self, node: int, given: Json) -> Number:
        leaf = f"leaf {self.best.shape.name(node)}"
        if is_empty(given):
            if node in self.fixed:
                return self.fixed[node]
            raise IncompleteError(leaf)
        with at(leaf):
            value = read_number(given)
            place = bisect_left(self.values, value)
            if place == len(self.values) or self.values[place] != value:
                raise InputError(
                    f"{format_number(value)} is not allowed. Use {allowed(self.values)}."
                )
        return value


@dataclass(frozen=True)
class Rearrangement(ConstructedTree):
    """A tree in another order. Its nodes keep the names that they have in the original."""

    original: Tree

    labels = "order", "leaves"

    @property
    def format_help(self) -> str:
        if needs_names(self.original):
            return "the leaves' names in their new order from the left"
        return (
            "the new tree as nested lists, such as [[5, 7], [1, 9]], or the leaves' old names in "
            "their new order from the left"
        )

    @property
    def lazy_answers(self) -> Sequence[Json]:
        return [self.plain(self.original)]

    def parse(self, given: Json) -> Tree:
        flat, shape = flat_items(given), self.original.shape
        if len(flat) == len(shape.leaves) and any(map(is_empty, flat)):
            raise IncompleteError("a leaf")
        if all(isinstance(item, str) and re.fullmatch(shape.name_pattern, item) for item in flat):
            tree = self._from_names([read_node(shape, item) for item in flat])
            check_nesting(tree.shape, given)
            return tree
        if needs_names(self.original):
            raise self.unreadable(given)
        if isinstance(given, str):
            given = lenient_json.loads(f"[{without_brackets(given).translate(_SQUARE_BRACKETS)}]")
        if tree := as_reordering(self.original, self._nested(given)):
            return tree
        raise InputError(
            "this is not the same tree in another order. Keep every leaf, and nest the lists so "
            "that each node's children are together in one."
        )

    def plain(self, answer: Tree) -> Json:
        names: list[Json] = [*answer.shape.names(answer.shape.leaves)]
        return names if needs_names(self.original) else answer.nested()

    @property
    def blank(self) -> Blank:
        return ChildOrder(self.original.shape)

    def plausible_answers(self, numbers: int) -> int:
        orders = prod(factorial(len(children)) for children in self.original.shape.children)
        return min(super().plausible_answers(numbers), orders)

    def guessed(self, dice: Dice) -> Tree:
        children = self.original.shape.children
        return reordered(self.original, lambda node: dice.shuffled(children[node]))

    def _nested(self, given: Json) -> Tree:
        try:
            return Tree.of(given)
        except InputError:
            if self.original.shape.labels:  # that error names a node by its place
                raise self.unreadable(given) from None
            raise

    def _from_names(self, order: Sequence[int]) -> Tree:
        shape = self.original.shape
        if sorted(order) != sorted(shape.leaves):
            raise InputError(f"name each of the {len(shape.leaves)} leaves once, and nothing else.")
        position = {leaf: index for index, leaf in enumerate(order)}
        first: dict[int, int] = {}
        for node in range(len(shape.children)):
            places = [position[shape.leaves[place]] for place in shape.span(node)]
            if max(places) - min(places) >= len(places):
                raise InputError(f"the leaves under {shape.name(node)} must stay together.")
            first[node] = min(places)
        return reordered(self.original, lambda n: sorted(shape.children[n], key=first.__getitem__))


def allowed(values: Sequence[Number]) -> str:
    if isinstance(values, range) and len(values) > 3:
        return f"a whole number from {values[0]} to {values[-1]}"
    return listed(map(format_number, values), "or", most=len(values))
