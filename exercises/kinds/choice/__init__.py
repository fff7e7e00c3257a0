"""The kind `choice`: the instructor's own question, with options. The answer stays in the set."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace

from ....formats.json_values import Schema
from ....solutions.errors import InputError, at
from ....solutions.phrases import listed, quoted
from ...answers.options import Options, comparable
from ...kind import (
    DrawInstance,
    Hint,
    Instance,
    Kind,
    Part,
    PlanInput,
    RefersToQuestion,
    Sentence,
    run_together,
)
from ...setting_types import FLAG, list_of
from .option_order import shuffled_order

_OPTION: Schema = {"type": ["string", "number"], "minLength": 1}
_FIELDS: Mapping[str, Schema] = {
    "options": list_of(_OPTION, 2, 26, 'a list of 2 to 26 options, such as ["Yes", "No"]'),
    "multiple": FLAG,
}
_ANSWER: Schema = {
    **_OPTION,
    "type": ["string", "number", "array"],
    "items": _OPTION,
    "minItems": 1,
    "description": 'the right option\'s letter or words, such as "B", or a list of them',
}
_FEEDBACK: Schema = {
    "type": "array",
    "items": {"type": "string"},
    "description": "a list with a sentence for each option",
}


def _options(instance: Instance) -> Options:
    texts, multiple = [*map(str, instance["options"])], instance.get("multiple", False)
    unmarked = Options(texts, None, multiple)
    if "answer" not in instance:
        return unmarked
    with at("answer"):
        return replace(unmarked, right=unmarked.read(instance["answer"]))


@dataclass(frozen=True)
class Choice:
    answer: Options
    reasons: Mapping[int, str]
    """The instructor's sentence about each option. A student's paper has none."""
    figure: None = None
    solved_figure: None = None

    @property
    def statement(self) -> list[Sentence]:
        lettered = zip(self.answer.letters, self.answer.options, strict=True)
        return [Sentence(text, "option", letter) for letter, text in lettered]

    def explain(self) -> Iterator[str]:
        right = run_together(self.statement[n] for n in sorted(self.answer.right or ()))
        solution = f"Right:\n{right}" if right else "The instructor holds the answer to this one."
        yield "\n".join([solution, *self.reasons.values()])


def _load(instance: Instance) -> Choice:
    options, feedback = _options(instance), instance.get("feedback", ())
    reasons = {n: f"About {options.letters[n]}: {text}" for n, text in enumerate(feedback) if text}
    return Choice(options, reasons)


def _answer(problem: Choice) -> Part[frozenset[int]]:
    options = problem.answer

    def hint(chosen: frozenset[int]) -> Hint:
        right = options.right or frozenset[int]()
        misjudged = sorted(chosen ^ right if options.multiple else chosen - right)
        reasons = " ".join(problem.reasons[n] for n in misjudged if n in problem.reasons)
        if not (wrong := [options.letters[index] for index in sorted(chosen - right)]):
            return Hint(
                "What you chose is right, but you left out at least one right option.", reasons
            )
        return Hint(f"{listed(wrong)} {'is' if len(wrong) == 1 else 'are'} not right.", reasons)

    prompt = (
        "Which options are right? Choose every right one."
        if options.multiple
        else "Which option is right?"
    )
    return Part(prompt, options, hint)


def _plan(plan_input: PlanInput) -> DrawInstance:
    given = plan_input.settings
    for name, schema in {"options": _FIELDS["options"], "answer": _ANSWER}.items():
        if name not in given:
            raise InputError(f"{name} is missing. Give {schema['description']}.")
    multiple = given.get("multiple", isinstance(given["answer"], list))
    instance = {"options": given["options"], "multiple": multiple, "answer": given["answer"]}
    _refuse_doubles(_options(instance), shuffled=given.get("shuffle", False))
    if "feedback" in given:
        if len(given["feedback"]) != len(given["options"]):
            raise InputError('feedback needs one sentence for each option. Write "" for none.')
        instance["feedback"] = given["feedback"]
    if given.get("shuffle"):
        texts, feedback = _options(instance).options, given.get("feedback", ())
        return lambda dice, reused: _in_order(instance, shuffled_order(texts, feedback, dice))
    return lambda dice, reused: instance


def _arranged_like(new: Instance, old: Instance) -> Instance:
    ours, theirs = new["options"], old["options"]
    if ours == theirs or set(ours) != set(theirs):
        return new
    return _in_order(new, [ours.index(option) for option in theirs])


def _in_order(instance: Instance, order: Sequence[int]) -> Instance:
    options = _options(instance)
    moved = {
        name: [instance[name][n] for n in order]
        for name in ("options", "feedback")
        if name in instance
    }
    right = [
        letter
        for letter, n in zip(options.letters, order, strict=True)
        if n in (options.right or ())
    ]
    return {**instance, **moved, "answer": right}


def _refuse_doubles(options: Options, *, shuffled: bool) -> None:
    """Refuse options that could be confused, whether an answer is read as words or as a letter."""
    texts = [comparable(option) for option in options.options]
    for index, text in enumerate(texts):
        letter = options.letters.find(text.upper()) if len(text) == 1 else -1
        if texts.index(text) != index or letter not in {-1, -1 if shuffled else index}:
            option = quoted(options.options[index])
            raise InputError(f"options: {option} could be taken for another of them. Reword it.")


KIND = Kind(
    name="choice",
    settings={**_FIELDS, "answer": _ANSWER, "shuffle": FLAG, "feedback": _FEEDBACK},
    instance_schema=_FIELDS,
    required_fields=["options"],
    plan=_plan,
    load=_load,
    parts={"answer": _answer},
    default_parts=["answer"],
    reuse=RefersToQuestion(),
    is_fixed=lambda _: True,
    needs_text=True,
    arranged_like=_arranged_like,
    private=["answer", "feedback"],
    sample={
        "text": "Can alpha-beta change the value of the root?",
        "options": ["Yes, if it prunes the best leaf.", "No, never."],
        "answer": "B",
    },
)
