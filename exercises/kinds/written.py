"""The kind `written`: the instructor's own question, answered in words and marked by a person."""

from ..answers.essays import Essay
from ..kind import (
    DrawInstance,
    Hint,
    Instance,
    Kind,
    Part,
    PlanInput,
    RefersToQuestion,
    TextProblem,
)

_BY_HAND = "A person marks this answer."


def _plan(plan_input: PlanInput) -> DrawInstance:
    instance = {
        name: plan_input.settings[name] for name in ["answer"] if name in plan_input.settings
    }
    return lambda dice, reused: instance


def _load(instance: Instance) -> TextProblem[Essay]:
    model = instance.get("answer", _BY_HAND)
    return TextProblem(Essay(model), "", model)


KIND = Kind(
    name="written",
    settings={"answer": {"type": "string", "description": "a model answer in quotes, for the key"}},
    instance_schema={},
    required_fields=[],
    plan=_plan,
    load=_load,
    parts={"answer": lambda problem: Part("Explain.", problem.answer, lambda _: Hint(_BY_HAND))},
    default_parts=["answer"],
    reuse=RefersToQuestion(),
    is_fixed=lambda _: True,
    needs_text=True,
    is_essay=True,
    private=["answer"],
)
