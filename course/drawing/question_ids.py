"""Noticing when an edit gives a question's id to another question, as removing q2 does to q3."""

from ..settings.assignments import Assignment, QuestionSpec


def reassigned_ids(old: Assignment, new: Assignment) -> set[str]:
    """The ids that both assignments have, but for different questions.

    A question that was only edited keeps its id. It is another question if it is of another kind,
    or if one of the two has moved from or to another id.
    """
    before, after = ({spec.id: _content(spec) for spec in each.specs} for each in (old, new))
    gone = {name: content for name, content in before.items() if after.get(name) != content}
    come = {name: content for name, content in after.items() if before.get(name) != content}
    return {
        name
        for name in gone.keys() & come.keys()
        if gone[name][0] != come[name][0]
        or gone[name] in come.values()
        or come[name] in gone.values()
    }


def _content(spec: QuestionSpec) -> tuple[str, object, str]:
    """What a question asks. `reuse` is left out, because it has to follow the ids."""
    settings = {name: value for name, value in spec.settings.items() if name != "reuse"}
    return spec.kind.name, settings, spec.words.text
