"""Answers that were typed into a platform's text box, and come back inside a web page."""

import re
import warnings

from ...solutions.errors import InputError

_NOT_TYPED = ["head", "script", "style", "title", "h1", "svg", "template"]
_BREAKS = ["br", "p", "div", "li", "tr", "pre"]
_FIELD = re.compile(r"^Submission Field:\n(.*?)(?=^Comments:$|\Z)", re.MULTILINE | re.DOTALL)
_EMPTY_FIELD = "There is no student submission text data"


class NothingTypedError(InputError):
    """The page or receipt was never meant as answers."""


class EmptyReceiptError(NothingTypedError):
    """The receipt has no text from the student at all."""


def from_page(page: str) -> str:
    text = _visible_text(page)
    if "{" not in text:
        raise NothingTypedError(
            "this page holds no typed answers. If it is the worksheet, what to hand in is the "
            "answers.json that it saves."
        )
    start = text.index("{")
    return text[start : text.rindex("}") + 1] if "}" in text[start:] else text[start:]


def from_receipt(receipt: str) -> str:
    field = _FIELD.search(receipt)
    if field and "{" in field[1]:
        return from_page(field[1])
    error = EmptyReceiptError if field and _EMPTY_FIELD in field[1] else NothingTypedError
    raise error("this is Blackboard's receipt, and no answers were typed into it.")


def lists_files(receipt: str) -> bool:
    return "\n\tFilename: " in receipt


def _visible_text(page: str) -> str:
    from bs4 import BeautifulSoup, UnusualUsageWarning  # it is slow to import, and seldom needed

    with warnings.catch_warnings():
        warnings.simplefilter("ignore", UnusualUsageWarning)  # an entry need not look like HTML
        soup = BeautifulSoup(page, "html.parser")
    for tag in soup.find_all(_NOT_TYPED):
        tag.extract()
    for tag in soup.find_all(_BREAKS):
        tag.insert(0, "\n")
    return soup.get_text()
