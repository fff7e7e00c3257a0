"""From an answer type's gaps to the controls that a student gets.

A part is settled for all its variants at once. Otherwise the sort of control, or the number of
them, would say something about one variant's answer.
"""

from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from fractions import Fraction
from typing import NamedTuple, TypeAlias

from ...course.papers import Question
from ...exercises.answers.quiz_gaps import (
    ChoiceGap,
    Gap,
    NumberGap,
    Place,
    QuizGaps,
    TextGap,
    TickGap,
    WindowGap,
)
from ...exercises.mistakes import KnownMistake
from ...generator.seeded_random import Dice
from ...solutions.errors import InputError
from ...solutions.numbers import INFINITY, Number, decimals, format_number
from . import number_options
from .number_options import Window
from .variants import Platform, Variant

_MOST_TYPED_DECIMALS = 4
_ROUNDING_TO_TWO_PLACES = Fraction(1, 200)
_MOST_HINTED_OPTIONS = 26


class Option(NamedTuple):
    text: str
    is_right: bool
    feedback: str = ""
    is_harmless: bool = False
    share: Fraction = Fraction(0)
    """What it earns if it is not right."""


class DropDown(NamedTuple):
    options: Sequence[Option]


class TickBoxes(NamedTuple):
    options: Sequence[Option]
    penalty: Fraction
    """The share that a wrong tick should cost."""


class TextBox(NamedTuple):
    options: Sequence[Option]
    """The right spellings, which a student does not see."""


class NumberBox(NamedTuple):
    right: Sequence[Number]
    tolerance: Number
    feedback: Mapping[Number, str]


Control: TypeAlias = DropDown | TickBoxes | TextBox | NumberBox


@dataclass(frozen=True)
class Controls:
    """The controls of one part in one variant."""

    at: Mapping[Place, Control]
    help: str
    difference: str


class _NumberStyle(NamedTuple):
    is_typed: bool
    may_be_negative: bool
    may_be_infinite: bool


def controls_for(variants: Sequence[Variant], platform: Platform) -> list[Controls]:
    """The controls of a part, for each variant of its question."""
    lengths = {len(variant.key.gaps) for variant in variants}
    length = max(lengths) + (len(lengths) == 1)
    variants = [_with_accepted(_with_spares(variant, length)) for variant in variants]
    numbers = [gap for variant in variants for gap in _number_gaps(variant.key)]
    has_boxes = platform == "Moodle" or all(len(variant.key.gaps) == 1 for variant in variants)
    style = _NumberStyle(
        has_boxes and all(_can_be_typed(gap, platform) for gap in numbers),
        any(x < 0 for gap in numbers for x in gap.right if x != -INFINITY),
        any(isinstance(x, float) for gap in numbers for x in gap.right),
    )
    return [_controls(variant, style) for variant in variants]


def _number_gaps(key: QuizGaps) -> list[NumberGap]:
    """The gaps that hold numbers, with the two ends of each window among them."""
    gaps = key.gaps.values()
    ends = (NumberGap(ends) for gap in gaps if isinstance(gap, WindowGap) for ends in gap.right)
    return [*(gap for gap in gaps if isinstance(gap, NumberGap)), *ends]


def _with_spares(variant: Variant, length: int) -> Variant:
    def filled(key: QuizGaps) -> QuizGaps:
        if not key.spare_gap:
            return key
        spares = map(key.spare_gap, range(len(key.gaps) + 1, length + 1))
        return replace(key, gaps={**key.gaps, **dict(spares)})

    mistaken = [each._replace(key=filled(each.key)) for each in variant.mistaken]
    return variant._replace(key=filled(variant.key), mistaken=mistaken)


def _with_accepted(variant: Variant) -> Variant:
    gaps = dict(variant.key.gaps)
    for each in variant.mistaken:
        for place in gaps.keys() & each.key.gaps if each.is_accepted else ():
            gaps[place] = _either(gaps[place], each.key.gaps[place])
    return variant._replace(key=replace(variant.key, gaps=gaps))


def _either(gap: Gap, other: Gap) -> Gap:
    if isinstance(gap, ChoiceGap) and isinstance(other, ChoiceGap):
        options = dict.fromkeys([*gap.options, *other.options])
        return ChoiceGap([*options], {*gap.right, *other.right}, gap.shares)
    if isinstance(gap, TickGap):
        return gap
    return replace(gap, right=[*dict.fromkeys([*gap.right, *other.right])])


def _can_be_typed(gap: NumberGap, platform: Platform) -> bool:
    """No platform reads ∞ or a fraction in a number box. Canvas reads any word there as 0."""
    if platform == "Canvas" and number_options.is_right(0, gap):
        return False
    if any(isinstance(x, float) for x in gap.right):
        return False
    if any(abs(x) >= 10**12 for x in gap.right):
        return False
    if gap.is_decimal and gap.tolerance >= _ROUNDING_TO_TWO_PLACES:
        return True
    most = _MOST_TYPED_DECIMALS if gap.is_decimal else 0
    return all(n is not None and n <= most for n in map(decimals, gap.right))


def _controls(variant: Variant, style: _NumberStyle) -> Controls:
    question, part, key, mistaken_keys = variant
    numbers, dice = _number_gaps(key), Dice(str(question.instance), part)
    windows = [x for gap in key.gaps.values() if isinstance(gap, WindowGap) for x in gap.right]
    offered = _offered(numbers, dice, style) if windows or not style.is_typed else []
    offered_windows = number_options.windows(windows, offered, dice) if windows else []
    controls: dict[Place, Control] = {}
    for place, gap in key.gaps.items():
        mistaken = [(x.mistake, x.key.gaps[place]) for x in mistaken_keys if place in x.key.gaps]
        match gap:
            case NumberGap() if style.is_typed:
                controls[place] = _number_box(gap, mistaken)
            case NumberGap():
                controls[place] = _number_list(gap, offered, mistaken)
            case WindowGap():
                controls[place] = _window_list(gap, offered_windows, mistaken)
            case TextGap():
                controls[place] = TextBox([Option(text, True) for text in gap.right])
            case _:
                controls[place] = _list(gap, mistaken)
    whole = controls.get(Place())
    if isinstance(whole, DropDown) and isinstance(key.gaps[Place()], ChoiceGap):
        controls[Place()] = _with_hints(whole, question, part)
    typed = style.is_typed and any(gap.is_decimal for gap in numbers)
    help = "Write decimals, such as 0.25, and no fractions or units." if typed else key.help
    return Controls(controls, help, key.difference)


def _offered(gaps: Sequence[NumberGap], dice: Dice, style: _NumberStyle) -> list[Number]:
    if not gaps:
        return []
    finite = sorted(number_options.offered(gaps, dice, may_be_negative=style.may_be_negative))
    return [-INFINITY, *finite, INFINITY] if style.may_be_infinite else finite


_Mistaken: TypeAlias = Sequence[tuple[KnownMistake, Gap]]
"""What each known mistake makes of a gap."""


def _explained(answer: object, mistaken: _Mistaken) -> str:
    methods = dict.fromkeys(mistake.if_you for mistake, gap in mistaken if answer in gap.right)
    return f"You get this if you {', or if you '.join(methods)}." if methods else ""


def _list(gap: ChoiceGap | TickGap, mistaken: _Mistaken) -> DropDown | TickBoxes:
    harmless = gap.harmless if isinstance(gap, TickGap) else frozenset[str]()
    shares = gap.shares if isinstance(gap, ChoiceGap) else dict[str, Fraction]()
    options = [
        Option(text, text in gap.right, is_harmless=text in harmless)
        if text in gap.right or text in harmless
        else Option(text, False, _explained(text, mistaken), share=shares.get(text, Fraction(0)))
        for text in gap.options
    ]
    if len(options) == 1:  # Moodle would refuse the whole file
        options.append(Option("none of these", False))
    if isinstance(gap, TickGap):
        return TickBoxes(options, gap.penalty / len(gap.right))
    return DropDown(options)


def _number_box(gap: NumberGap, mistaken: _Mistaken) -> NumberBox:
    others = (x for _, other in mistaken if isinstance(other, NumberGap) for x in other.right)
    typable = (x for x in others if not isinstance(x, float) and decimals(x) is not None)
    wrong = (x for x in typable if not number_options.is_right(x, gap))
    return NumberBox(gap.right, gap.tolerance, {x: _explained(x, mistaken) for x in wrong})


def _number_list(gap: NumberGap, offered: Sequence[Number], mistaken: _Mistaken) -> DropDown:
    texts = ((x, number_options.as_option(x)) for x in offered)
    return DropDown([_option(x, t, number_options.is_right(x, gap), mistaken) for x, t in texts])


def _window_list(gap: WindowGap, offered: Sequence[Window], mistaken: _Mistaken) -> DropDown:
    texts = ((x, f"[{', '.join(map(format_number, x))}]") for x in offered)
    return DropDown([_option(x, t, x in gap.right, mistaken) for x, t in texts])


def _option(answer: object, text: str, is_right: bool, mistaken: _Mistaken) -> Option:
    return Option(text, is_right, "" if is_right else _explained(answer, mistaken))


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
