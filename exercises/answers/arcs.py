"""The arcs that a search prunes. Two lists are the same answer if they cut off the same leaves."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from itertools import filterfalse

from ...formats.json_values import Json
from ...solutions.errors import InputError
from ...solutions.names import MAX_LABEL_LENGTH, is_reserved
from ...solutions.phrases import quoted
from ...solutions.search import cut_off
from ...solutions.shapes import ROOT, Shape
from ..figures import TreeFigure
from .base import FULL, NOTHING, OVERLAP_NOTE, Answer, explain_overlap, overlap
from .blanks import Blank, Crosses
from .empty_entries import is_empty
from .lists import as_text, is_none, items
from .quiz_gaps import NONE, QuizGaps, TickGap, all_but, any_of, tick_list

_JOIN = r" ?(?:-*>|=>|-+|_|\bto\b) ?"
_INNER_BRACKETS = r"(?<=.)\[([^\[\]]*)\]|\[([^\[\]]*)\](?=.)"


@dataclass(frozen=True)
class Arcs(Answer[Sequence[int]]):
    """An arc is known by its lower node."""

    shape: Shape
    pruned: Sequence[int]
    items_name = "Arcs"
    is_about_work = True
    labels = "arc", "arcs", "node", "nodes", "leaf", "leaves", "pruning", "cutoff", "cutoffs"

    @property
    def format_help(self) -> str:
        example = self.shape.example('["c2", "b3"]')
        return f"a list of arcs, each named by its lower node, such as {example}; [] for none"

    @property
    def key(self) -> Json:
        return self.plain(self.pruned)

    @property
    def shows_method(self) -> bool:
        return True

    @property
    def lazy_answers(self) -> Sequence[Json]:
        return ["none"]

    def parse(self, given: Json) -> Sequence[int]:
        if is_none(given):
            return ()
        name = self.shape.name_pattern
        if isinstance(given, str) and re.fullmatch(f"{name} {name}", given):
            self._refuse_parent_and_child(given)
        arcs = read_arcs(self.shape, given) if isinstance(given, str) else self._listed(given)
        if not (distinct := list(dict.fromkeys(arcs))):
            raise self.unreadable(given)
        if isinstance(given, str) and not self.is_right(distinct):
            self._refuse_named_cutoffs(given, distinct)
        if self.shape.labels and not self.is_right(distinct):
            self._refuse_labels_that_spell_arcs(as_text(given))
        return distinct

    def plain(self, answer: Sequence[int]) -> Json:
        return self.shape.names(answer)

    def without_key(self) -> "Arcs":
        return replace(self, pruned=())

    def is_right(self, answer: Sequence[int]) -> bool:
        return answer == self.pruned or self._skipped(answer) == self._skipped(self.pruned)

    def credit(self, answer: Sequence[int]) -> Fraction:
        if self.is_right(answer):
            return FULL
        if len(self._skipped(answer)) == len(self.shape.leaves):
            return NOTHING
        return overlap(self.compared(answer), self.compared(self.pruned))

    def compared(self, arcs: Sequence[int]) -> set[int]:
        """The items of a list that count towards a part mark.

        Crosses that together cut off just what one arc of the key does count as that arc. Nothing
        else is rewritten, so every item is the student's or the key's.
        """
        shape, skipped = self.shape, self._skipped(arcs)
        covered = {arc for arc in self.pruned if skipped.issuperset(shape.span(arc))}
        return topmost(shape, [*arcs, *covered])

    def explain_credit(self, answer: Sequence[int]) -> str:
        return explain_overlap(self.items_name, self.compared(answer), self.compared(self.pruned))

    @property
    def blank(self) -> Blank:
        return Crosses(self.shape)

    @property
    def quiz_gaps(self) -> QuizGaps:
        shape, highest = self.shape, {*self.pruned}
        arcs = range(ROOT + 1, shape.node_count)
        unvisited = {arc for arc in arcs if not highest.isdisjoint(shape.lineage(arc))}
        leaves = shape.names(shape.leaves)
        return tick_list(
            TickGap(
                [*shape.names(arcs), NONE],
                {*shape.names(highest)} or {NONE},
                {*shape.names(unvisited - highest)},
                [{*leaves}, *({*shape.names(shape.row(n))} for n in range(1, len(shape.rows)))],
            ),
            "Tick each pruned arc that comes from a visited node, by the name of its lower node. "
            "Do not tick the arcs below it.",
            all_but(leaves, {*shape.names(unvisited)}, "is visited"),
        )

    @property
    def part_marks_note(self) -> str:
        return (
            f"{OVERLAP_NOTE} Ignore a cross below another. Crosses that cut off just what one arc "
            "here does count as that arc. Cutting off every leaf earns nothing."
        )

    def plausible_answers(self, numbers: int) -> int:
        return ways_to_prune(self.shape)

    def written_on(self, figure: TreeFigure, answer: Sequence[int]) -> TreeFigure:
        return replace(figure, crossed=frozenset(answer))

    def ringed_on(self, figure: TreeFigure, answer: Sequence[int]) -> TreeFigure:
        wrong = self.compared(answer) ^ self.compared(self.pruned)
        return replace(figure, ringed_arcs=figure.ringed_arcs | wrong)

    def _skipped(self, arcs: Sequence[int]) -> frozenset[int]:
        return cut_off(self.shape, arcs)

    def _refuse_parent_and_child(self, text: str) -> None:
        upper, lower = sorted(map(self.shape.node, text.split()))
        if self.shape.parents[lower] == upper != ROOT and len(self.shape.children[upper]) > 1:
            raise InputError(f"{quoted(text)} may be one arc or two. Name each by its lower node.")

    def _refuse_named_cutoffs(self, text: str, arcs: Sequence[int]) -> None:
        """In "b2 (c5, c6)", b2 may only say where the cutoff is."""
        parents = {self.shape.parents[arc] for arc in arcs}
        if self.is_right([arc for arc in arcs if arc not in parents]):
            raise InputError(f"{quoted(text)} names a node and its child. List only pruned arcs.")

    def _refuse_labels_that_spell_arcs(self, text: str) -> None:
        """On a large tree, "CJ" may be the node CJ or the arc from C to J."""
        try:
            arcs = [*read_arcs(self.shape, with_labels_apart(self.shape, text, even_labels=True))]
        except InputError:
            return
        if self.is_right(arcs):
            raise InputError(
                f"a name in {quoted(text)} may be one node, or the two ends of an arc. Write an "
                f"arc as {_forms(self.shape)}."
            )

    def _listed(self, given: Json) -> Iterator[int]:
        """The arcs in a list. Within one item, a node and its child are the ends of one arc."""
        if isinstance(given, dict):
            given = [[upper, lower] for upper, lowers in given.items() for lower in items(lowers)]
        if not isinstance(given, list):
            raise self.unreadable(given)
        just_a_name = re.compile(self.shape.name_pattern)
        for item in filterfalse(is_empty, given):
            if isinstance(item, str) and just_a_name.fullmatch(item):
                yield _arc(self.shape, self.shape.node(item))  # nearly every arc is written so
                continue
            names = item if isinstance(item, list) else [item]
            if not all(isinstance(name, str) for name in names):
                raise self.unreadable(item)
            yield from read_arcs(self.shape, f"({', '.join(map(str, names))})")


class LeafSet(Arcs):
    """The leaves under some arcs. An inner node stands for all the leaves under it."""

    items_name = "Leaves"

    @property
    def format_help(self) -> str:
        return self.shape.example('a list of leaves, such as ["c1", "c3"]; [] for none')

    def plain(self, answer: Sequence[int]) -> Json:
        return self.shape.names(self.shape.leaves[n] for n in sorted(self._skipped(answer)))

    def compared(self, arcs: Sequence[int]) -> set[int]:
        return {self.shape.leaves[place] for place in self._skipped(arcs)}

    def written_on(self, figure: TreeFigure, answer: Sequence[int]) -> TreeFigure:
        return super().written_on(figure, [*self.compared(answer)])

    @property
    def quiz_gaps(self) -> QuizGaps:
        names = self.shape.names
        pruned = {*names(self.compared(self.pruned))}
        return any_of(names(self.shape.leaves), pruned, "is never pruned")

    @property
    def part_marks_note(self) -> str:
        return f"{OVERLAP_NOTE} Count the leaves. Crossing everything earns nothing."


def ways_to_prune(shape: Shape, node: int = ROOT, *, has_bound: bool = False) -> int:
    """A node may stop after any of its children, but only once the search has a bound."""
    stopping_early, so_far = 0, 1
    for place, child in enumerate(shape.children[node]):
        stopping_early += so_far if place and has_bound else 0
        so_far *= ways_to_prune(shape, child, has_bound=has_bound or place > 0)
    return stopping_early + so_far


def read_arcs(shape: Shape, text: str) -> Iterator[int]:
    """The arcs in a plain text such as "c5, b2->c6"."""
    name = shape.name_pattern
    pair_between_commas = rf"(?:^|(?<=[,;\n])) ?({name} {name}) ?(?=[,;\n]|$)"
    tokens = (
        rf"\( ?(?P<upper>{name})[ ,]+(?P<lower>{name}) ?\)"
        rf"|(?P<first>{name})(?:(?:{_JOIN})?(?P<second>{name}))?"
        r"|[\s,;&\[\](){}]|\band\b|(?P<junk>.)"
    )
    bracketed = re.sub(_INNER_BRACKETS, r"(\1\2)", with_labels_apart(shape, text))
    for token in re.finditer(tokens, re.sub(pair_between_commas, r"(\1)", bracketed)):
        if token["junk"]:
            raise InputError(f"{quoted(text)} cannot be read. Write an arc as {_forms(shape)}.")
        ends = [shape.node(name) for name in token.group(1, 2, 3, 4) if name]
        if token["upper"] and shape.parents[max(ends)] != min(ends):
            yield from (_arc(shape, end) for end in ends)  # a list of two, in brackets
        elif ends:
            yield _arc(shape, *ends)


def with_labels_apart(shape: Shape, text: str, *, even_labels: bool = False) -> str:
    """Write "be" as "b-e", if B and E are the only arc that it can spell.

    A word that is itself a label stays whole, unless `even_labels` is set.
    """
    nodes = shape.nodes_by_label

    def apart(match: re.Match[str]) -> str:
        word = match[0]
        stays_whole = word in nodes and not even_labels
        cuts = range(1, 0 if stays_whole else min(len(word), MAX_LABEL_LENGTH + 1))
        arcs = [
            f"{upper}-{lower}"
            for upper, lower in ((word[:cut], word[cut:]) for cut in cuts)
            if lower in nodes and shape.parents[nodes[lower]] == nodes.get(upper)
        ]
        return arcs[0] if len(arcs) == 1 and not is_reserved(word) else word

    return re.sub(r"[a-z\d]+", apart, text) if nodes else text


def _forms(shape: Shape) -> str:
    if not shape.labels:
        return '"c5" or "b2-c5"'
    upper, lower = shape.names([shape.parents[shape.leaves[0]], shape.leaves[0]])
    return f'"{lower}" or "{upper}-{lower}"'


def _arc(shape: Shape, *ends: int) -> int:
    upper, lower = min(ends), max(ends)
    if len(ends) == 2 and shape.parents[lower] != upper:
        pair = f"{shape.name(upper)} and {shape.name(lower)}"
        raise InputError(f"no arc joins {pair}. List arcs one by one, each by its lower node.")
    if lower == ROOT:
        raise InputError(
            f"{shape.name(ROOT)} is the root, so no arc leads to it. Name an arc by its lower node."
        )
    return lower


def topmost(shape: Shape, arcs: Sequence[int]) -> set[int]:
    """The arcs that are not below another of them."""
    crossed = {*arcs}
    return {arc for arc in crossed if crossed.isdisjoint(shape.lineage(shape.parents[arc]))}
