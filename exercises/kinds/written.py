"""The kind `written`: the instructor's own question, answered in words and marked by a person."""

from ..answers import Text
from ..jsontext import Fields
from .base import Brief, Draw, Hint, Kind, Part
from .prose import Prose

_BY_HAND = "A person marks this answer."


def _plan(brief: Brief) -> Draw:
    instance = {name: brief.settings[name] for name in ["answer"] if name in brief.settings}
    return lambda dice, lent: instance


def _pose(instance: Fields) -> Prose[Text]:
    model = instance.get("answer", _BY_HAND)
    return Prose(Text(model), "", model)


KIND = Kind(
    name="written",
    settings={"answer": {"type": "string", "description": "a model answer in quotes, for the key"}},
    fields={},
    required=[],
    plan=_plan,
    pose=_pose,
    parts={"answer": lambda problem: Part("Explain.", problem.answer, lambda _: Hint(_BY_HAND))},
    asked=["answer"],
    needs_tree=False,
    needs_text=True,
    private=["answer"],
)
