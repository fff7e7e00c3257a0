"""Moodle XML: a category for each group, with a cloze question or an essay for each item."""

import re
from base64 import b64encode
from collections.abc import Callable, Iterator, Sequence
from fractions import Fraction
from html import escape
from math import ceil, gcd, lcm
from xml.etree.ElementTree import Comment, Element

from ...solutions.numbers import Number
from ..wording import worth
from .bank import Group, Item
from .controls import DropDown, NumberBox, Option, TextBox, TickBoxes
from .item_text import Slot, question_text, solution, text
from .moodle_filters import entities, shielded, shielded_option
from .pictures import PictureFiles, item_pictures
from .xml_files import add, as_bytes, decimal

_SIGNATURE = "A question bank that plyset wrote. It holds the answers."

_FOLDER = "@@PLUGINFILE@@"
_LONGEST_NAME = 200
_LARGEST_MARK = 10_000
"""Moodle stores a question's mark, which is the sum of its weights, in five digits."""
_MOST_TICKS_IN_A_ROW = 10
_WIDE_NUMBER, _WIDE_TEXT = "-987654321", "-98765432109876543210"
"""A box is as wide as its longest answer. These wrong ones hide the right one's length."""


def moodle_xml(title: str, groups: Sequence[Group], pictures: PictureFiles) -> bytes:
    quiz = Element("quiz")
    quiz.append(Comment(f" {_SIGNATURE} "))
    for group in groups:
        path = f"$course$/top/{_name(title)}/{_name(group.name)} ({worth(group.points)})"
        add(add(quiz, "question", type="category"), "category/text", path)
        for number, item in enumerate(group.items, 1):
            question = add(quiz, "question", type="essay" if group.is_essay else "cloze")
            add(question, "name/text", f"{_name(group.name)}, variant {number}")
            _fill(question, item, pictures)
            if group.is_essay:
                _as_essay(question, item, group.points)
    return as_bytes(quiz)


def _name(name: str) -> str:
    """A slash would start another category, so one that only looks like it takes its place."""
    return escape(" ".join(name.split())[:_LONGEST_NAME].replace("/", "∕"), quote=False)


def _fill(question: Element, item: Item, pictures: PictureFiles) -> None:
    pieces = [*question_text(item, _FOLDER)]
    weights = iter(_weights([piece.points for piece in pieces if isinstance(piece, Slot)]))
    html = "".join(
        _gap(piece, next(weights)) if isinstance(piece, Slot) else entities(shielded(piece), "{}")
        for piece in pieces
    )
    body = add(question, "questiontext", format="html")
    add(body, "text", html)
    for name in item_pictures(item):
        content = b64encode(pictures[name]).decode()
        add(body, "file", content, name=name, path="/", encoding="base64")
    add(add(question, "generalfeedback", format="html"), "text", shielded("".join(solution(item))))


def _as_essay(question: Element, item: Item, points: Fraction) -> None:
    add(question, "defaultgrade", decimal(points))
    add(question, "responseformat", "plain")
    add(question, "responserequired", "1")
    add(question, "responsefieldlines", "10")
    add(question, "attachments", "0")
    add(add(question, "graderinfo", format="html"), "text", shielded("".join(solution(item))))
    add(add(question, "responsetemplate", format="html"), "text", "")


def _weights(points: Sequence[Fraction]) -> list[int]:
    """Whole numbers in the same proportion: exactly, unless they would be too large."""
    scale = Fraction(lcm(*(each.denominator for each in points)))
    if sum(points) * scale > _LARGEST_MARK:
        scale /= gcd(*(int(each * scale) for each in points))
        scale = min(scale, Fraction(_LARGEST_MARK) / sum(points))
    return [max(1, round(each * scale)) for each in points]


def _gap(slot: Slot, weight: int) -> str:
    match slot.control:
        case NumberBox() as box:
            sort, answers = "NUMERICAL", [*_numbers(box)]
        case TextBox(options):
            sort, answers = "SHORTANSWER", [*(f"={_in_a_gap(x.text)}" for x in options), _WIDE_TEXT]
        case DropDown(options):
            sort = "MULTICHOICE"
            answers = [_option(x, _share(x), shielded_option) for x in options]
        case TickBoxes(options) as boxes:
            sort = "MULTIRESPONSE_H" if len(options) <= _MOST_TICKS_IN_A_ROW else "MULTIRESPONSE"
            answers = [*_ticks(boxes)]
    return f"{{{weight}:{sort}:{'~'.join(answers)}}}"


def _numbers(box: NumberBox) -> Iterator[str]:
    def near(number: Number) -> str:
        return f"{decimal(number)}:{decimal(box.tolerance)}"

    yield from (f"={near(number)}" for number in box.right)
    yield from (near(number) + _feedback(words) for number, words in box.feedback.items())
    yield f"{_WIDE_NUMBER}:0"


def _share(option: Option) -> str:
    return "=" if option.is_right else f"%{round(100 * option.share)}%" if option.share else ""


def _ticks(boxes: TickBoxes) -> Iterator[str]:
    penalty = f"%-{ceil(100 * boxes.penalty)}%"
    for option in boxes.options:
        share = "=" if option.is_right else "" if option.is_harmless else penalty
        yield _option(option, share, shielded)


def _option(option: Option, share: str, shield: Callable[[str], str]) -> str:
    return share + _in_a_gap(shield(text(option.text))) + _feedback(option.feedback)


def _feedback(words: str) -> str:
    return words and f"#{_in_a_gap(shielded(text(words)))}"


def _in_a_gap(html: str) -> str:
    """Moodle splits a gap, decodes its entities, and then has HTML."""
    encoded = entities(html.replace("&", "&amp;"), "~#{}")
    return re.sub("^[=%]", lambda sign: entities(sign[0], "=%"), encoded)
