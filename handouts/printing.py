"""Papers and keys as PDF. `templates/papers.typ` gives them their look."""

from collections.abc import Iterable, Sequence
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
_WORDS = 190
"""The height that is best left for a question's words and blanks."""
_LEAST_SCALE, _GREATEST_SCALE = 0.67, 1.2
"""At the least, values are set in 8 points and names in 6."""
_KEY_NOTE = (
    "α and β are as on entering each node. A bold arc is a best move; a crossed one is pruned."
)


def paper_pdf(paper: Paper) -> bytes:
    return _pdf([_paper(paper)], padded=False)


def papers_pdf(papers: Iterable[Paper]) -> bytes:
    """A class's papers, each starting on a fresh sheet when they are printed on both sides."""
    return _pdf([*map(_paper, papers)], padded=True)


def keys_pdf(papers: Iterable[Paper]) -> bytes:
    return _pdf([*map(_key, papers)], padded=True)


def _pdf(papers: Sequence[Fields], *, padded: bool) -> bytes:
    return typeset("papers.typ", {"papers": papers, "padded": padded}, "pdf")


def _paper(paper: Paper) -> Fields:
    has_tree = any(isinstance(question.problem.figure, TreeFigure) for question in paper.asked)
    return _document(paper, paper.title, NAMING if has_tree else "", map(_question, paper.asked))


def _key(paper: Paper) -> Fields:
    figures = (question.problem.solved_figure for question in paper.asked)
    has_search = any(isinstance(figure, TreeFigure) and figure.windows for figure in figures)
    note = _KEY_NOTE if has_search else ""
    return _document(paper, f"{paper.title}: key", note, map(_solution, paper.asked))


def _document(paper: Paper, title: str, note: str, questions: Iterable[Fields]) -> Fields:
    runs = groupby(questions, itemgetter("landscape"))
    return {
        "title": printable(title),
        "who": printable(who(paper)),
        "fingerprint": printable(paper.fingerprint),
        "worth": worth(paper.max_score),
        "note": note,
        "runs": [{"landscape": turned, "questions": list(run)} for turned, run in runs],
    }


def _question(question: Question) -> Fields:
    form = Form.of(question)
    return {
        **_heading(question),
        "paragraphs": [_prose(paragraph) for paragraph in question.paragraphs],
        **_figure(form.figure, form.room),
        "parts": [
            _part(_prose(field.prompt), field.worth, **_blank(field)) for field in form.fields
        ],
    }


def _solution(question: Question) -> Fields:
    worths = question.terms.worth
    return {
        **_heading(question),
        "paragraphs": [],
        **_figure(question.problem.solved_figure),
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


def _figure(figure: Figure | None, room_for: Sequence[TreeFigure] = ()) -> Fields:
    """A figure that would be too small turns the page, and then is cut into strips."""
    if figure is None or not is_pictured(figure):
        return {"landscape": False, "pictures": [], "words": in_words(figure) if figure else []}
    scenes = strips(figure, _LONG_SIDE / _LEAST_SCALE, room_for)
    landscape = max(scene.width for scene in scenes) * _LEAST_SCALE > _SHORT_SIDE
    page = (_LONG_SIDE, _SHORT_SIDE) if landscape else (_SHORT_SIDE, _LONG_SIDE)
    scale = min(_scale(scene, *page) for scene in scenes)
    pictures = [{"svg": svg(s, summary(figure)), "width": s.width * scale} for s in scenes]
    return {"landscape": landscape, "pictures": pictures, "words": []}


def _scale(scene: Scene, width: float, height: float) -> float:
    beside_words = max((height - _WORDS) / scene.height, _LEAST_SCALE)
    return min(_GREATEST_SCALE, width / scene.width, beside_words, (height - 40) / scene.height)
