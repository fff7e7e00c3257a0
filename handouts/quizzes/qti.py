"""QTI 1.2, as Canvas reads it: one quiz, with a group of items for each group of the bank.

Canvas looks for certain patterns and identifiers, so this follows the shapes of its own exports.
"""

from collections.abc import Iterator, Sequence
from fractions import Fraction
from itertools import accumulate, count
from xml.etree.ElementTree import Element

from ...course.papers import Paper
from ..markup import as_html
from .bank import Group, Item, digest
from .controls import Control, DropDown, NumberBox, Option, TextBox, TickBoxes
from .item_text import Fragment, Slot, question_text, solution
from .pictures import PictureFiles
from .xml_files import add, as_bytes, decimal

_MANIFEST, _PREFIX = "imsmanifest.xml", "plyset_"

_LONGEST_TEXT = 15_000
"""Canvas replaces a text of over 16,384 characters, after it has made the links in it longer."""
_FOLDER = "$IMS-CC-FILEBASE$/images"
_ONE_RESPONSE = "response1"
_TYPES = {
    DropDown: "multiple_dropdowns_question",
    TextBox: "fill_in_multiple_blanks_question",
    TickBoxes: "multiple_answers_question",
    NumberBox: "numerical_question",
}


def fits(group: Group) -> bool:
    return all(len(_text(item)[0]) <= _LONGEST_TEXT for item in group.items)


def points_of(group: Group) -> Fraction:
    """Canvas has no bonus. A question of 0 points is the nearest: a marker can still give more."""
    return Fraction(0) if group.is_bonus else group.points


def qti_files(paper: Paper, groups: Sequence[Group], pictures: PictureFiles) -> dict[str, bytes]:
    """The files of the zip. `paper` is any paper of the set."""
    # Canvas takes two imports with one identifier for the same quiz.
    asked = [[task.question.as_json() for task in item.tasks] for g in groups for item in g.items]
    quiz = _PREFIX + digest([paper.title, asked])
    questions, settings = f"{quiz}/{quiz}.xml", f"{quiz}/assessment_meta.xml"
    images = {f"images/{name}": content for name, content in pictures.items()}
    return {
        _MANIFEST: as_bytes(_manifest(quiz, questions, settings, [*images])),
        questions: as_bytes(_assessment(quiz, paper.title, groups)),
        settings: as_bytes(_settings(quiz, paper, groups)),
        **images,
    }


def _manifest(quiz: str, questions: str, settings: str, images: Sequence[str]) -> Element:
    namespace = "http://www.imsglobal.org/xsd/imsccv1p1/imscp_v1p1"
    manifest = Element("manifest", identifier=f"{quiz}_manifest", xmlns=namespace)
    metadata = add(manifest, "metadata")
    add(metadata, "schema", "IMS Content")
    add(metadata, "schemaversion", "1.1.3")
    add(manifest, "organizations")
    resources = add(manifest, "resources")
    main = add(resources, "resource", identifier=quiz, type="imsqti_xmlv1p2")
    add(main, "file", href=questions)
    add(main, "dependency", identifierref=f"{quiz}_settings")
    others = {
        f"{quiz}_settings": (
            settings,
            "associatedcontent/imscc_xmlv1p1/learning-application-resource",
        ),
        **{f"{quiz}_image{n}": (path, "webcontent") for n, path in enumerate(images, 1)},
    }
    for name, (path, sort) in others.items():
        add(add(resources, "resource", identifier=name, type=sort, href=path), "file", href=path)
    return manifest


def _settings(quiz: str, paper: Paper, groups: Sequence[Group]) -> Element:
    settings = Element("quiz", identifier=quiz, xmlns="http://canvas.instructure.com/xsd/cccv1p0")
    front = paper.front_matter
    add(settings, "title", paper.title)
    add(settings, "description", as_html(front.instructions, front.markup))
    add(settings, "quiz_type", "assignment")
    add(settings, "points_possible", decimal(sum(map(points_of, groups))))
    add(settings, "shuffle_answers", "false")
    add(settings, "allowed_attempts", "1")
    return settings


def _assessment(quiz: str, title: str, groups: Sequence[Group]) -> Element:
    root = Element("questestinterop", xmlns="http://www.imsglobal.org/xsd/ims_qtiasiv1p2")
    top = add(add(root, "assessment", ident=quiz, title=title), "section", ident="root_section")
    numbers = count(1)
    for g, group in enumerate(groups, 1):
        section = add(top, "section", ident=f"{quiz}_{g}", title=group.name)
        selection = add(section, "selection_ordering/selection")
        add(selection, "selection_number", "1")
        add(selection, "selection_extension/points_per_item", decimal(points_of(group)))
        for n, item in enumerate(group.items, 1):
            name = f"{group.name}, variant {n}"
            element = add(section, "item", ident=f"{quiz}_{g}_{n}", title=name)
            _ItemWriter(element, numbers).write(item, points_of(group))
    return root


def _text(item: Item) -> tuple[str, dict[str, Control]]:
    """An item's HTML, and its controls by their names. Only some have a place in the text."""
    pieces: list[Fragment] = [*question_text(item, _FOLDER)]
    prose, stem = "".join(piece for piece in pieces if isinstance(piece, str)), "gap"
    while f"[{stem}" in prose:
        stem += "x"
    html, controls = "", dict[str, Control]()
    for piece in pieces:
        if isinstance(piece, Slot):
            controls[name := f"{stem}{len(controls) + 1}"] = piece.control
            piece = f"[{name}]" if isinstance(piece.control, DropDown | TextBox) else ""
        html += piece
    return f"<div>{html}</div>", controls


def _shortened(paragraphs: Sequence[str]) -> str:
    ends = accumulate(map(len, paragraphs))
    kept = [each for each, end in zip(paragraphs, ends, strict=True) if end <= _LONGEST_TEXT]
    rest = "<p>The rest is too long to show here.</p>" if len(kept) < len(paragraphs) else ""
    return f"<div>{''.join(kept)}{rest}</div>"


class _ItemWriter:
    def __init__(self, element: Element, numbers: Iterator[int]) -> None:
        """`numbers` gives every option in the quiz a number of its own."""
        self._element, self._numbers = element, numbers
        self._metadata = add(element, "itemmetadata/qtimetadata")
        self._presentation = add(element, "presentation")
        self._processing = add(element, "resprocessing")

    def write(self, item: Item, points: Fraction) -> None:
        html, controls = _text(item)
        sort = next((_TYPES[type(each)] for each in controls.values()), "essay_question")
        for label, entry in {"question_type": sort, "points_possible": decimal(points)}.items():
            field = add(self._metadata, "qtimetadatafield")
            add(field, "fieldlabel", label)
            add(field, "fieldentry", entry)
        add(self._presentation, "material/mattext", html, texttype="text/html")
        limits = {"minvalue": "0", "maxvalue": "100"}
        add(self._processing, "outcomes/decvar", varname="SCORE", vartype="Decimal", **limits)
        add(self._feedback("general_fb", _shortened([*solution(item)]), "text/html"), "other")
        for name, control in controls.items():
            match control:
                case DropDown(options) | TextBox(options):
                    self._in_the_text(name, options, Fraction(100, len(controls)))
                case TickBoxes(options):
                    self._tick_boxes(options)
                case NumberBox():
                    self._number_box(control)
        if not controls:
            self._text_box()

    def _in_the_text(self, name: str, options: Sequence[Option], share: Fraction) -> None:
        response = add(self._presentation, "response_lid", ident=f"response_{name}")
        add(response, "material/mattext", name)
        for label, option in self._labelled(response, options).items():
            if option.is_right:  # with "Set", Canvas would find no right option
                add(self._score("Add", share), "varequal", label, respident=f"response_{name}")

    def _tick_boxes(self, options: Sequence[Option]) -> None:
        response = add(
            self._presentation, "response_lid", ident=_ONE_RESPONSE, rcardinality="Multiple"
        )
        labelled = self._labelled(response, options)
        every = add(self._score("Set", Fraction(100)), "and")
        for label, option in labelled.items():
            test = "varequal" if option.is_right else "not/varequal"
            add(every, test, label, respident=_ONE_RESPONSE)

    def _number_box(self, box: NumberBox) -> None:
        self._text_box(fibtype="Decimal")
        for number in box.right:
            either = add(self._score("Set", Fraction(100)), "or")
            add(either, "varequal", decimal(number), respident=_ONE_RESPONSE)
            between = add(either, "and")
            add(between, "vargte", decimal(number - box.tolerance), respident=_ONE_RESPONSE)
            add(between, "varlte", decimal(number + box.tolerance), respident=_ONE_RESPONSE)

    def _text_box(self, **attributes: str) -> None:
        response = add(
            self._presentation, "response_str", ident=_ONE_RESPONSE, rcardinality="Single"
        )
        add(add(response, "render_fib", **attributes), "response_label", ident="answer1")

    def _labelled(self, response: Element, options: Sequence[Option]) -> dict[str, Option]:
        """Write some options. Canvas pairs one with its feedback by the number in their names."""
        choices, labelled = add(response, "render_choice"), dict[str, Option]()
        for option, number in zip(options, self._numbers, strict=False):
            labelled[label := f"RESPONSE_{number}"] = option
            choice = add(choices, "response_label", ident=label)
            add(choice, "material/mattext", option.text, texttype="text/plain")
            if option.feedback:
                when = self._feedback(f"FEEDBACK_{number}_fb", option.feedback, "text/plain")
                add(when, "varequal", label, respident=response.attrib["ident"])
        return labelled

    def _score(self, action: str, share: Fraction) -> Element:
        """Add a rule that gives marks, and return the place for its condition."""
        rule = add(self._processing, "respcondition", **{"continue": "Yes"})
        condition = add(rule, "conditionvar")
        add(rule, "setvar", decimal(share), varname="SCORE", action=action)
        return condition

    def _feedback(self, name: str, content: str, texttype: str) -> Element:
        """Add a rule that shows some feedback, and return the place for its condition."""
        feedback = add(self._element, "itemfeedback", ident=name)
        add(feedback, "flow_mat/material/mattext", content, texttype=texttype)
        rule = add(self._processing, "respcondition", **{"continue": "Yes"})
        condition = add(rule, "conditionvar")
        add(rule, "displayfeedback", feedbacktype="Response", linkrefid=name)
        return condition
