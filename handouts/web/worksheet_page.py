"""A paper as an interactive web page. It contains no key and no solver."""

import hashlib
import json
from collections.abc import Sequence
from dataclasses import dataclass

from ...course.images import Image
from ...course.papers import Paper, Question
from ...exercises.figures import Figure, TreeFigure, is_pictured
from ..forms import Field, Form
from ..pictures.alt_text import in_words, summary
from ..pictures.figure_scene import lay_out
from ..pictures.scene import length
from ..pictures.svg import svg
from ..pictures.tree_layout import Placement
from ..pictures.tree_scene import tree_scene
from ..wording import naming, question_worth, who, worth
from .render import TemplateContext, page
from .tree_controls import SCRATCH, Control, controls


@dataclass(frozen=True)
class Picture:
    svg: str
    width: str
    controls: Sequence[Control]


@dataclass(frozen=True)
class Section:
    """One question, in the form that the templates use."""

    id: str
    worth: str
    paragraphs: Sequence[str]
    image: Image | None
    alt: str
    picture: Picture | None
    words: Sequence[str]
    fields: Sequence[Field]


def worksheet_html(paper: Paper, checker: str = "") -> str:
    """A paper's worksheet. Without a `checker`, it makes no request at all.

    `checker` is the address of a JavaScript module, such as "../check.js". The page calls its
    default export with the `CheckerHooks` that `templates/worksheet.js` describes.
    """
    checking = {"address": checker, "paper": paper.as_json()} if checker else None
    return page("worksheet.html", **sheet(paper), checker=checking)


def sheet(paper: Paper) -> TemplateContext:
    """What `templates/sheet.html` needs to show a paper."""
    return {
        "title": paper.title,
        "who": who(paper),
        "worth": worth(paper.max_score),
        "naming": naming(paper),
        "sections": [_section(q, paper.image(q)) for q in paper.asked],
        "setup": {"blank": paper.blank(), "edition": _edition(paper), "scratch": SCRATCH},
    }


def _section(question: Question, image: Image | None) -> Section:
    form, figure = Form.of(question), question.problem.figure
    picture = _picture(form, shown) if (shown := form.figure) and is_pictured(shown) else None
    words = in_words(figure) if figure else []
    head = question.id, question_worth(question), question.paragraphs
    return Section(*head, image, question.scoring.alt, picture, words, form.fields)


def _picture(form: Form, figure: Figure) -> Picture:
    if isinstance(figure, TreeFigure):
        placed = Placement(figure, form.room)
        scene, laid_over = tree_scene(figure, placed), controls(form, figure, placed)
    else:
        scene, laid_over = lay_out(figure), ()
    return Picture(svg(scene, summary(figure)), length(scene.width), laid_over)


def _edition(paper: Paper) -> str:
    """A hash of a paper's title and wording, under which the browser saves the answers.

    Two papers that differ only in wording have the same fingerprint, but must not share saved
    answers.
    """
    words = json.dumps([paper.title, [question.scoring.text for question in paper.asked]])
    return hashlib.sha256(words.encode()).hexdigest()[:12]
