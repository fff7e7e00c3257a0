"""A path from the root down a tree. An answer earns the share that is right from its start."""

import re
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property
from itertools import groupby, pairwise, takewhile

from ...formats.json_values import Json
from ...solutions.errors import InputError
from ...solutions.shapes import ROOT, Shape
from ..figures import TreeFigure
from .arcs import with_labels_apart
from .base import Answer, read_node
from .blanks import Blank, PathEnd
from .lists import as_text
from .node_sequences import agreement_note, explain_agreement
from .quiz_gaps import ChoiceGap, Place, QuizGaps

_BETWEEN_NAMES = re.compile(r"[\s,;&/_\[\](){}]|[-=]*>|-|\b(?:to|then|and)\b")


@dataclass(frozen=True)
class Path(Answer[Sequence[int]]):
    """A path is known by its arcs, so the root may be written or left out."""

    shape: Shape
    arcs: Sequence[int]
    """The arcs that a right path may take. It goes on while it can. The key takes earlier ones."""

    labels = "path", "best path", "line", "best line"

    @property
    def format_help(self) -> str:
        return self.shape.example('the nodes in order from the root, such as "a1, b1, …"')

    @property
    def key(self) -> Json:
        return self.plain(self.continued([]))

    def parse(self, given: Json) -> Sequence[int]:
        """Words such as "ac, ch" may be labels. If those make no path, they are its arcs."""
        if isinstance(given, dict):
            raise self.unreadable(given)
        try:
            return self._path(as_text(given))
        except InputError:
            with suppress(InputError):
                return self._path(with_labels_apart(self.shape, as_text(given), even_labels=True))
            raise

    def _path(self, given: str) -> Sequence[int]:
        words = filter(None, _BETWEEN_NAMES.split(given))
        nodes = [read_node(self.shape, name) for word in words for name in self._spelled(word)]
        if not any(nodes):
            raise self.unreadable(given)
        # In "a1-b1, b1-c2", each node but the ends comes twice. A path may also be given upwards.
        path = [node for node, _ in groupby(nodes[:: -1 if nodes[0] > nodes[-1] else 1])]
        path = path[1:] if path[0] == ROOT else path
        for upper, lower in pairwise([ROOT, *path]):
            if self.shape.parents[lower] != upper:
                pair = f"{self.shape.name(upper)} down to {self.shape.name(lower)}"
                raise InputError(f"no arc leads from {pair}. Name every node of one path in order.")
        return path

    def _spelled(self, word: str) -> Sequence[str]:
        """The names in a word such as "b1c2" or "abe". A label of several letters stays whole."""
        labels, names = self.shape.nodes_by_label, re.findall(r"[a-z]\d*", word)
        is_known = all(name in labels if labels else name[1:] for name in names)
        return names if is_known and "".join(names) == word and word not in labels else [word]

    def plain(self, answer: Sequence[int]) -> Json:
        return self.shape.names(answer)

    def right_start(self, answer: Sequence[int]) -> list[int]:
        return list(takewhile(self._allowed.__contains__, answer))

    def continued(self, start: Sequence[int]) -> list[int]:
        """The first right path that begins with some arcs."""
        path = [ROOT, *start]
        while moves := [move for move in self.shape.children[path[-1]] if move in self._allowed]:
            path.append(min(moves, key=self._allowed.__getitem__))
        return path[1:]

    @cached_property
    def _allowed(self) -> dict[int, int]:
        return {arc: rank for rank, arc in enumerate(self.arcs)}

    def credit(self, answer: Sequence[int]) -> Fraction:
        start = self.right_start(answer)
        return Fraction(len(start), max(len(answer), len(self.continued(start))))

    def explain_credit(self, answer: Sequence[int]) -> str:
        return explain_agreement(answer, self.continued(self.right_start(answer)))

    @property
    def blank(self) -> Blank:
        return PathEnd(self.shape)

    @property
    def quiz_gaps(self) -> QuizGaps:
        """Under a depth limit a path may end above the leaves, and then every end is offered."""
        shape = self.shape
        paths = {n: sorted({*shape.lineage(n)} - {ROOT}) for n in range(1, shape.node_count)}
        right = [end for end, path in paths.items() if self.is_right(path)]
        ends = sorted(paths, key=paths.__getitem__)
        if not any(shape.children[end] for end in right):
            ends = shape.leaves
        texts = {end: " → ".join(shape.names([ROOT, *paths[end]])) for end in ends}
        shares = {text: self.credit(paths[end]) for end, text in texts.items()}
        gap = ChoiceGap([*texts.values()], {texts[end] for end in right}, shares)
        return QuizGaps({Place(): gap}, difference="In Canvas, it earns all or nothing.")

    @property
    def part_marks_note(self) -> str:
        return agreement_note("node")

    @property
    def other_answers_note(self) -> str:
        families = (self.shape.children[node] for node in (ROOT, *self.continued([])))
        has_ties = any(sum(child in self.arcs for child in family) > 1 for family in families)
        return "Where moves tie, any best line is right." if has_ties else ""

    def plausible_answers(self, numbers: int) -> int:
        return len(self.shape.leaves)

    def written_on(self, figure: TreeFigure, answer: Sequence[int]) -> TreeFigure:
        return figure.choosing([*figure.chosen, *answer])

    def ringed_on(self, figure: TreeFigure, answer: Sequence[int]) -> TreeFigure:
        start = self.right_start(answer)
        return figure.ringing((answer[len(start) :] or self.continued(start)[len(start) :])[:1])
