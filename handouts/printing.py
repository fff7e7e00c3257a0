"""Papers and keys as PDF. `templates/paper.typ` gives them their look."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import groupby
from operator import itemgetter

from ..exercises.answers.blanks import Crosses, LeafOrder, Ticks, Values, Windows, Writing
from ..exercises.figures import Figure, TreeFigure, is_pictured
from ..exercises.jsontext import Fields
from ..exercises.papers import Paper, Question
from ..exercises.printable import printable
from .forms import Field, Form
from .pictures.layout import strips
from .pictures.scene import Scene
from .pictures.svg import svg
from .pictures.words import in_words, summary
from .typesetting import typeset
from .wording import NAMING, question_worth, spelled, who, worth

_SHORT_SIDE, _LONG_SIDE = 505, 750
"""The room between an A4 page's margins, in points."""
_MASTHEAD, _WORDS = 85, 180
"""The heights to leave for a paper's title, and for a question's words and blanks."""
_LEAST_SCALE, _GREATEST_SCALE = 0.67, 1.0
"""At the least, values are set in 8 points and names in 6."""
_KEY_NOTE = (
    "α and β are as on entering each node. A bold arc is a best move; a crossed one is pruned."
)


def paper_pdf(paper: Paper) -> bytes:
    has_tree = any(isinstance(question.problem.figure, TreeFigure) for question in paper.asked)
    note, questions = NAMING if has_tree else "", _questions(paper, _question)
    return _document(paper, paper.title, note, questions, asks_name=not paper.name)


def key_pdf(paper: Paper) -> bytes:
    figures = (question.problem.solved_figure for question in paper.asked)
    has_search = any(isinstance(figure, TreeFigure) and figure.windows for figure in figures)
    note, questions = _KEY_NOTE if has_search else "", _questions(paper, _solution)
    return _document(paper, f"{paper.title}: key", note, questions, asks_name=False)


def _document(
    paper: Paper, title: str, note: str, questions: Iterable[Fields], *, asks_name: bool
) -> bytes:
    runs = groupby(questions, itemgetter("landscape"))
    data = {
        "title": printable(title),
        "who": printable(who(paper)),
        "asks_name": asks_name,
        "fingerprint": printable(paper.fingerprint),
        "worth": worth(paper.max_score),
        "note": note,
        "runs": [{"landscape": turned, "questions": list(run)} for turned, run in runs],
    }
    return typeset("paper.typ", data, "pdf")


def _questions(paper: Paper, lay: Callable[[Question, float], Fields]) -> Iterator[Fields]:
    """Each is told how much of its page's height is taken already."""
    for place, question in enumerate(paper.asked):
        yield lay(question, 0 if place else _MASTHEAD)


def _question(question: Question, taken: float) -> Fields:
    form = Form.of(question)
    return {
        **_heading(question),
        "paragraphs": [_prose(paragraph) for paragraph in question.paragraphs],
        **_figure(form.figure, taken, form.room),
        "parts": [
            _part(_prose(field.prompt), field.worth, **_blank(field)) for field in form.fields
        ],
    }


def _solution(question: Question, taken: float) -> Fields:
    worths = question.terms.worth
    return {
        **_heading(question),
        "paragraphs": [],
        **_figure(question.problem.solved_figure, taken),
        "parts": [
            _part(f"{name}: {_prose(spelled(key))}", worth(worths[name]))
            for name, key in question.key.items()
        ],
    }


def _heading(question: Question) -> Fields:
    return {"id": question.id, "worth": question_worth(question)}


def _prose(text: str) -> str:
    return printable(text.replace("\r\n", "\n").expandtabs(4).strip("\n"), keep="\n")


def _part(
    prompt: str, points: str, how: str = "", ticks: Sequence[str] = (), lines: int = 0
) -> Fields:
    return {"prompt": prompt, "worth": points, "how": how, "ticks": ticks, "lines": lines}


def _blank(field: Field) -> Fields:
    match field.blank:
        case Ticks(options):
            return {"ticks": options}
        case Crosses():
            return {"how": "Cross them on the tree, or tick:", "ticks": ["none is pruned"]}
        case Values():
            return {"how": "Write them in the tree."}
        case Windows():
            return {"how": "Write them beside the nodes."}
        case LeafOrder(shape):
            return {"how": "Write the leaves' names.", "lines": 2 + len(shape.leaves) // 16}
        case blank:
            lines = blank.lines if isinstance(blank, Writing) else 1
            return {"how": f"Write {_prose(field.how)}.", "lines": lines}


def _figure(figure: Figure | None, taken: float, room_for: Sequence[TreeFigure] = ()) -> Fields:
    """A figure that would be too small turns the page, and then is cut into strips."""
    if figure is None or not is_pictured(figure):
        return {"landscape": False, "pictures": [], "words": in_words(figure) if figure else []}
    scenes = strips(figure, _LONG_SIDE / _LEAST_SCALE, room_for)
    landscape = max(scene.width for scene in scenes) * _LEAST_SCALE > _SHORT_SIDE
    width, height = (_LONG_SIDE, _SHORT_SIDE) if landscape else (_SHORT_SIDE, _LONG_SIDE)
    scale = _scale(scenes, width, height - taken)
    pictures = [{"svg": svg(s, summary(figure)), "width": s.width * scale} for s in scenes]
    return {"landscape": landscape, "pictures": pictures, "words": []}


def _scale(scenes: Sequence[Scene], width: float, height: float) -> float:
    """A question shrinks to keep to one page, if it stays readable. If not, it spreads out."""
    for_one_page = (height - _WORDS) / sum(scene.height for scene in scenes)
    spread_out = (height - _WORDS * 0.6) / max(scene.height for scene in scenes)
    tall = for_one_page if for_one_page >= _LEAST_SCALE else spread_out
    return min(_GREATEST_SCALE, width / max(scene.width for scene in scenes), tall)
