"""A paper as an interactive web page."""

from collections.abc import Sequence

from ....course.papers import Paper
from ....course.practice.twins import has_twin
from ..form.page import form_context
from ..form.saved_answers import saved_under
from ..render import page

PRACTICE_PAGE = "practice.html"
"""On a site, the page beside a worksheet that has the twins of its questions."""


def worksheet_html(paper: Paper, client: str = "", *, replaced: Sequence[Paper] = ()) -> str:
    """A paper's worksheet, which can load a file of answers to any of the `replaced` papers.

    On a site, `client` is the address of the script that Check calls. Without one, the page has no
    Check, and makes no request at all.
    """
    return page(
        "worksheet/worksheet.html",
        **form_context(paper, twins_at=PRACTICE_PAGE if client else None),
        checker={"address": client, "paper": paper.as_json()} if client else None,
        replaced={each.fingerprint: saved_under(each) for each in replaced},
        has_twins=any(map(has_twin, paper.asked)),
    )
