"""The files of a set that are for people to look at: PDFs and worksheets."""

from collections.abc import Callable, Collection, Iterator, Sequence
from functools import partial
from pathlib import Path
from typing import NamedTuple

from ..exercises.figures import MOST_PICTURED_LEAVES, is_pictured
from ..exercises.papers import Paper
from ..exercises.sets import Member
from ..handouts.printing import keys_pdf, paper_pdf, papers_pdf
from ..handouts.typesetting import unprintable
from ..handouts.worksheets import worksheet_html
from ..solutions.errors import listed
from .files import Watcher
from .writing import encoded

SORTS = ("pdf", "html")


class _Handout(NamedTuple):
    path: str
    sort: str
    make: Callable[[], bytes]


def sorts_present(members: Sequence[Member], out: Path) -> set[str]:
    return {handout.sort for handout in _handouts(members) if (out / handout.path).exists()}


def handout_files(
    members: Sequence[Member], sorts: Collection[str], watcher: Watcher
) -> Iterator[tuple[str, bytes | None]]:
    """A handout that is not wanted is removed, so that none outlives the paper that it shows."""
    for handout in watcher.track(list(_handouts(members)), "Making handouts"):
        yield handout.path, handout.make() if handout.sort in sorts else None


def _handouts(members: Sequence[Member]) -> Iterator[_Handout]:
    for member in members:
        folder = f"students/{member.folder}"
        yield _Handout(f"{folder}/paper.pdf", "pdf", partial(paper_pdf, member.paper))
        yield _Handout(f"{folder}/worksheet.html", "html", partial(_worksheet, member.paper))
    enrolled = [member.paper for member in members if not member.left]
    yield _Handout("print/papers.pdf", "pdf", partial(papers_pdf, enrolled))
    yield _Handout("print/keys.pdf", "pdf", partial(keys_pdf, enrolled))


def _worksheet(paper: Paper) -> bytes:
    return encoded(worksheet_html(paper))


def handout_notices(papers: Sequence[Paper], sorts: Collection[str]) -> Iterator[str]:
    """What an instructor should know before handing these out."""
    if sorts:
        figures = ((q.id, q.problem.figure) for paper in papers for q in paper.asked)
        for name in dict.fromkeys(name for name, f in figures if f and not is_pictured(f)):
            yield (
                f"Note: {name} has over {MOST_PICTURED_LEAVES} leaves, so its handouts give the "
                "tree as text. For a picture, lower depth or branching."
            )
    if "pdf" in sorts and (places := list(_unprintable_places(papers))):
        yield (
            f"Warning: no font on this computer can print {listed(places)}, so the PDFs show "
            "boxes there. Install a font for that script, such as Noto, and generate again."
        )


def _unprintable_places(papers: Sequence[Paper]) -> Iterator[str]:
    texts: dict[str, str] = {}
    for paper in papers:
        texts["the title"] = paper.title
        texts[f"the name of {paper.student}"] = paper.name + paper.student
        for question in paper.asked:
            texts[f"the text of {question.id}"] = f"{question.paragraphs} {question.key}"
    for place, text in texts.items():
        if missing := unprintable(text):
            yield f"{place} ({''.join(missing[:8])})"
