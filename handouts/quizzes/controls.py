"""From an answer type's gaps to the controls that a student gets.

A part is settled for all its variants at once. Otherwise the sort of control, or the number of
them, would say something about one variant's answer.
"""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from fractions import Fraction
from typing import Literal, NamedTuple, TypeAlias

from ...course.papers import Question
from ...exercises.answers.gaps import NONE, ChoiceGap, Gap, NumberGap, Place, QuizForm, TickGap
from ...generator.seeded_random import Dice
from ...solutions.errors import InputError
from ...solutions.numbers import INFINITY, Number, decimals
from . import number_options

_MOST_GAPS, _MOST_OPTIONS = 200, 300
_MOST_TYPED_DECIMALS = 4
_ROUNDING_TO_TWO_PLACES = Fraction(1, 200)
_MOST_HINTED_OPTIONS = 26

Room: TypeAlias = Literal["any", "one", "drop-downs"]
"""What an item can hold: any mix of controls, one of any sort, or several that are drop-downs."""


class Option(NamedTuple):
    text: str
    is_right: bool
    feedback: str = ""
    is_harmless: bool = False


class DropDown(NamedTuple):
    options: Sequence[Option]


class TickBoxes(NamedTuple):
    options: Sequence[Option]

    @property
    def right(self) -> list[Option]:
        return [option for option in self.options if option.is_right]

    @property
    def wrong(self) -> list[Option]:
        """Without "none", which nobody ticks together with others."""
        return [x for x in self.options if not (x.is_right or x.is_harmless or x.text == NONE)]


class NumberBox(NamedTuple):
    right: Sequence[Number]
    tolerance: Number
    feedback: Mapping[Number, str]


Control: TypeAlias = DropDown | TickBoxes | NumberBox


@dataclass(frozen=True)
class Controls:
    """The controls of one part in one variant."""

    at: Mapping[Place, Control]
    help: str
    difference: str


class _Method(NamedTuple):
    """A known mistake, with the form that it would make right."""

    description: str
    is_accepted: bool
    form: QuizForm


def is_markable(question: Question, part: str) -> bool:
    """Whether a quiz can mark a part, with no more controls than a student can work with."""
    if not (form := question.parts[part].answer.quiz_form):
        return False
    forms = (form, form.without_ticks or form)
    lists = (gap for each in forms for gap in each.gaps.values() if not isinstance(gap, NumberGap))
    is_small = all(len(each.gaps) <= _MOST_GAPS for each in forms)
    return is_small and all(len(gap.options) <= _MOST_OPTIONS for gap in lists)


def settled(variants: Sequence[Question], part: str, room: Room) -> list[Controls]:
    """The controls of a markable part, for each variant of its question."""
    keys = [form for each in variants if (form := each.parts[part].answer.quiz_form)]
    methods = [[*_methods(each, part)] for each in variants]
    if room == "one" and any(len(key.gaps) != 1 or key.spare_gap for key in keys):
        room = "drop-downs"
    # Tick boxes have one right answer, but a drop-down can have several.
    ticks = room != "drop-downs" and not any(map(_accepts_another, keys, methods))
    lengths = {len(key.gaps) for key in keys}
    length = max(lengths) + (len(lengths) == 1)
    keys = [_shaped(key, length, ticks=ticks) for key in keys]
    methods = [
        [each._replace(form=_shaped(each.form, length, ticks=ticks)) for each in known]
        for known in methods
    ]
    keys = [*map(_with_accepted, keys, methods)]
    numbers = [gap for key in keys for gap in key.gaps.values() if isinstance(gap, NumberGap)]
    style = _NumberStyle(
        room != "drop-downs" and all(_can_be_typed(gap, room) for gap in numbers),
        any(x < 0 for gap in numbers for x in gap.right if x != -INFINITY),
        any(isinstance(x, float) for gap in numbers for x in gap.right),
    )
    return [_controls(*each, part, style) for each in zip(variants, keys, methods, strict=True)]


class _NumberStyle(NamedTuple):
    is_typed: bool
    may_be_negative: bool
    may_be_infinite: bool


def _methods(question: Question, part: str) -> Iterator[_Method]:
    for mistake in question.parts[part].mistakes():
        if form := mistake.answer.quiz_form:
            yield _Method(mistake.description, mistake.name in question.scoring.accept, form)


def _accepts_another(key: QuizForm, methods: Sequence[_Method]) -> bool:
    return any(each.is_accepted and each.form.gaps != key.gaps for each in methods)


def _shaped(form: QuizForm, length: int, *, ticks: bool) -> QuizForm:
    if form.spare_gap:
        spare = map(form.spare_gap, range(len(form.gaps) + 1, length + 1))
        return replace(form, gaps={**form.gaps, **dict(spare)})
    return form if ticks else form.without_ticks or form


def _with_accepted(key: QuizForm, methods: Sequence[_Method]) -> QuizForm:
    gaps = dict(key.gaps)
    for method in methods:
        for place in gaps.keys() & method.form.gaps if method.is_accepted else ():
            gaps[place] = _either(gaps[place], method.form.gaps[place])
    return replace(key, gaps=gaps)


def _either(gap: Gap, other: Gap) -> Gap:
    if isinstance(gap, NumberGap) and isinstance(other, NumberGap):
        right = [*dict.fromkeys([*gap.right, *other.right])]
        return replace(gap, right=right, is_absent=gap.is_absent or other.is_absent)
    if isinstance(gap, ChoiceGap) and isinstance(other, ChoiceGap):
        options = dict.fromkeys([*gap.options, *other.options])
        return ChoiceGap([*options], {*gap.right, *other.right})
    return gap


def _can_be_typed(gap: NumberGap, room: Room) -> bool:
    """No platform reads ∞ or a fraction in a number box. Canvas reads any word there as 0."""
    if gap.absent or (room == "one" and number_options.is_right(0, gap)):
        return False
    if any(isinstance(x, float) for x in gap.right):
        return False
    if any(abs(x) >= 10**12 for x in gap.right):
        return False
    if gap.is_decimal and gap.tolerance >= _ROUNDING_TO_TWO_PLACES:
        return True
    most = _MOST_TYPED_DECIMALS if gap.is_decimal else 0
    return all(n is not None and n <= most for n in map(decimals, gap.right))


def _controls(
    question: Question, key: QuizForm, methods: Sequence[_Method], part: str, style: _NumberStyle
) -> Controls:
    wrong = {
        place: [(m.description, m.form.gaps[place]) for m in methods if place in m.form.gaps]
        for place in key.gaps
    }
    numbers = [gap for gap in key.gaps.values() if isinstance(gap, NumberGap)]
    offered = _offered(numbers, Dice(str(question.instance), part), style)
    controls: dict[Place, Control] = {}
    for place, gap in key.gaps.items():
        if not isinstance(gap, NumberGap):
            controls[place] = _list(gap, wrong[place])
        elif style.is_typed:
            controls[place] = _number_box(gap, wrong[place])
        else:
            controls[place] = _number_list(gap, offered, wrong[place])
    whole = controls.get(Place())
    if isinstance(whole, DropDown) and isinstance(key.gaps[Place()], ChoiceGap):
        controls[Place()] = _with_hints(whole, question, part)
    typed = style.is_typed and any(gap.is_decimal for gap in numbers)
    help = "Write decimals, such as 0.25, and no fractions or units." if typed else key.help
    return Controls(controls, help, key.difference)


def _offered(gaps: Sequence[NumberGap], dice: Dice, style: _NumberStyle) -> list[Number]:
    if style.is_typed or not gaps:
        return []
    finite = sorted(number_options.offered(gaps, dice, may_be_negative=style.may_be_negative))
    return [-INFINITY, *finite, INFINITY] if style.may_be_infinite else finite


_Mistaken: TypeAlias = Sequence[tuple[str, Gap]]
"""What each known mistake makes of a gap."""


def _explained(answer: str | Number, mistaken: _Mistaken) -> str:
    methods = dict.fromkeys(method for method, gap in mistaken if answer in gap.right)
    return f"You get this if you {', or if you '.join(methods)}." if methods else ""


def _list(gap: ChoiceGap | TickGap, mistaken: _Mistaken) -> DropDown | TickBoxes:
    harmless = gap.harmless if isinstance(gap, TickGap) else frozenset[str]()
    options = [
        Option(text, text in gap.right, is_harmless=text in harmless)
        if text in gap.right or text in harmless
        else Option(text, False, _explained(text, mistaken))
        for text in gap.options
    ]
    if len(options) == 1:  # Moodle would refuse the whole file
        options.append(Option("none of these", False))
    return TickBoxes(options) if isinstance(gap, TickGap) else DropDown(options)


def _number_box(gap: NumberGap, mistaken: _Mistaken) -> NumberBox:
    others = (x for _, other in mistaken if isinstance(other, NumberGap) for x in other.right)
    typable = (x for x in others if not isinstance(x, float) and decimals(x) is not None)
    wrong = (x for x in typable if not number_options.is_right(x, gap))
    return NumberBox(gap.right, gap.tolerance, {x: _explained(x, mistaken) for x in wrong})


def _number_list(gap: NumberGap, offered: Sequence[Number], mistaken: _Mistaken) -> DropDown:
    options = [Option(gap.absent, gap.is_absent)] if gap.absent else []
    for number in offered:
        is_right = number_options.is_right(number, gap)
        feedback = "" if is_right else _explained(number, mistaken)
        options.append(Option(number_options.as_option(number), is_right, feedback))
    return DropDown(options)


def _with_hints(control: DropDown, question: Question, part: str) -> DropDown:
    """Where a wrong option is a whole answer, it gets the feedback that plyset would give."""
    options = [*control.options]
    for n, option in enumerate(options if len(options) <= _MOST_HINTED_OPTIONS else ()):
        with suppress(InputError):
            if not option.is_right:
                hint = question.parts[part].hint(question.read(part, option.text))
                feedback = f"{hint.first_error} {option.feedback or hint.advice}".strip()
                options[n] = option._replace(feedback=feedback)
    return DropDown(options)
