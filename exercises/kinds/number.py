"""The kind `number`: the instructor's own question, whose answer stays in the set."""

from collections.abc import Mapping

from ...formats.json_values import Schema
from ...solutions.errors import InputError, at
from ...solutions.numbers import INFINITY, Number, exact, format_number, to_json
from ..answers.numbers import PrivateNumber, Quantity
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
from ..setting_types import NUMBER

_SETTINGS: Mapping[str, Schema] = {
    "answer": {**NUMBER, "description": 'the right number, such as 12, 0.25 or "2/3"'},
    "tolerance": {**NUMBER, "description": "how far off an answer may be, such as 0.01"},
}
_PROMPT = "What is the answer? Do not round it, unless the question says so."


def _right(fields: Instance) -> Quantity:
    with at("answer"):
        value = exact(fields["answer"])
    with at("tolerance"):
        if not 0 <= (tolerance := exact(fields.get("tolerance", 0))) < INFINITY:
            raise InputError(f"it cannot be {format_number(tolerance)}. Give a number, 0 or more.")
    return Quantity(value, tolerance)


def _plan(plan_input: PlanInput) -> DrawInstance:
    if "answer" not in plan_input.settings:
        raise InputError(f"answer is missing. Give {_SETTINGS['answer']['description']}.")
    right = _right(plan_input.settings)
    instance = {"answer": right.key, "tolerance": to_json(right.tolerance)}
    return lambda dice, reused: instance


def _load(instance: Instance) -> TextProblem[PrivateNumber]:
    if "answer" not in instance:
        return TextProblem(PrivateNumber(None), (), "The instructor holds the answer to this one.")
    right = _right(instance)
    solution = f"The answer is {format_number(right.value)}."
    if right.tolerance:
        solution += f" An answer may be off by up to {format_number(right.tolerance)}."
    return TextProblem(PrivateNumber(right), (), solution)


def _answer(problem: TextProblem[PrivateNumber]) -> Part[Number]:
    return Part(_PROMPT, problem.answer, lambda given: Hint(f"It is not {format_number(given)}."))


KIND = Kind(
    name="number",
    settings=_SETTINGS,
    instance_schema={},
    required_fields=[],
    plan=_plan,
    load=_load,
    parts={"answer": _answer},
    default_parts=["answer"],
    reuse=RefersToQuestion(),
    is_fixed=lambda _: True,
    needs_text=True,
    private=list(_SETTINGS),
    sample={
        "text": "Every inner node of a tree of depth 4 has 3 children. How many leaves has it?",
        "answer": 81,
    },
)
