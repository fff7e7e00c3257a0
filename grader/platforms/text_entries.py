"""Answers that were typed into a platform's text box, and come back in a page or a receipt."""

import re
import warnings

from ...solutions.errors import InputError

BLACKBOARD_ATTEMPT = re.compile(r"_[^\W\d_]+_(\d{4}(?:-\d\d){5})(?=_|\.txt$)")

_NOT_TYPED = ["head", "script", "style", "title", "h1", "svg", "template"]
_BREAKS = ["br", "p", "div", "li", "tr", "pre"]
_FIELD = re.compile(r"^Submission Field:\n(.*?)(?=^Comments:$|\Z)", re.MULTILINE | re.DOTALL)
_EMPTY_FIELD = "There is no student submission text data"


class NothingTypedError(InputError):
    """The page or receipt was never meant as answers."""


class EmptyReceiptError(NothingTypedError):
    """The receipt has no text from the student at all."""


def typed_in(name: str, text: str) -> str:
    """Extract the answers from a platform's page or receipt. Other text is returned unchanged."""
    if is_receipt(name):
        return _from_receipt(text)
    return _from_page(text) if text.lstrip().startswith("<") else text


def _from_page(page: str) -> str:
    text = _visible_text(page)
    if "{" not in text:
        raise NothingTypedError(
            "this page holds no typed answers. If it is the worksheet, what to hand in is the "
            "answers.json that it saves."
        )
    start = text.index("{")
    return text[start : text.rindex("}") + 1] if "}" in text[start:] else text[start:]


def is_receipt(name: str) -> bool:
    """Whether a file is Blackboard's record of an attempt, which also holds any typed text."""
    return any(name[match.end() :] == ".txt" for match in BLACKBOARD_ATTEMPT.finditer(name))


def receipt_for(name: str) -> str | None:
    """The name of the receipt for a file that a student attached in Blackboard."""
    match = BLACKBOARD_ATTEMPT.search(name)
    return f"{name[: match.end()]}.txt" if match and not is_receipt(name) else None


def _from_receipt(receipt: str) -> str:
    field = _FIELD.search(receipt)
    if field and "{" in field[1]:
        return _from_page(field[1])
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
