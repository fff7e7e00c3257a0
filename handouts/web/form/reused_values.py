"""Which of a student's own values a question can show, because it reuses another's tree."""

from collections.abc import Iterable, Iterator, Sequence

from ....exercises.answers.blanks import Values
from ....exercises.figures import TreeFigure
from ....formats.json_values import JsonObject
from ...fields import QuestionFields
from .tree_controls import SCRATCH


def reused_values(questions: Sequence[QuestionFields]) -> list[JsonObject]:
    """The `ReusedValues` of `figures.js`. Answers come before scratch work."""
    origins: dict[str, str] = {}
    for fields in questions:
        name, reused = fields.question.id, fields.question.reuse
        origins[name] = origins.get(reused, reused) if reused else name
    found = [
        link
        for fields in questions
        for source in questions
        if origins[fields.question.id] == origins[source.question.id]
        for link in _links(fields, source)
    ]
    return sorted(found, key=lambda link: link["part"] == SCRATCH)


def _links(fields: QuestionFields, source: QuestionFields) -> Iterator[JsonObject]:
    """A game's leaves are worth the same in every question about it.

    An inner node is worth the same only if the whole figure is, and if no search has left a bound
    there.
    """
    figure, other = fields.asked_figure, source.asked_figure
    if not (isinstance(figure, TreeFigure) and isinstance(other, TreeFigure)):
        return
    is_same_game = fields.question.game and fields.question.game == source.question.game
    leaves = set(figure.shape.leaves if is_same_game else ())
    shared = leaves | set(figure.shape.inner if figure == other else ())

    def link(part: str, nodes: Iterable[int]) -> Iterator[JsonObject]:
        empty = (node for node in sorted(nodes) if node not in figure.labels)
        if names := {figure.shape.name(node): other.shape.name(node) for node in empty}:
            head = {"question": fields.question.id, "source": source.question.id}
            yield {**head, "part": part, "nodes": names}

    for field in source.per_part if source is not fields else ():
        if isinstance(table := field.blank, Values) and table.count == 1 and not table.only_visited:
            yield from link(field.name, shared.intersection(table.nodes))
    yield from link(SCRATCH, leaves)
