"""Answers that were typed into a platform's text box, and come back inside a web page."""

import re
from html.parser import HTMLParser

from ..solutions.errors import InputError

_NOT_TYPED = {"head", "script", "style", "title", "h1", "svg", "template"}
_BREAKS = {"br", "p", "div", "li", "tr", "pre"}
_FIELD = re.compile(r"^Submission Field:\n(.*?)(?=^Comments:$|\Z)", re.MULTILINE | re.DOTALL)


class NothingTypedError(InputError):
    """The page or receipt was never meant as answers."""


def from_page(page: str) -> str:
    reader = _Reader()
    reader.feed(page)
    reader.close()
    text = "".join(reader.pieces)
    if "{" not in text:
        raise NothingTypedError(
            "this page holds no typed answers. If it is the worksheet, what to hand in is the "
            "answers.json that it saves."
        )
    start = text.index("{")
    return text[start : text.rindex("}") + 1] if "}" in text[start:] else text[start:]


def from_receipt(receipt: str) -> str:
    field = _FIELD.search(receipt)
    if not field or "{" not in field[1]:
        raise NothingTypedError("this is Blackboard's receipt, and no answers were typed into it.")
    return from_page(field[1])


class _Reader(HTMLParser):
    def __init__(self) -> None:
        super().__init__()
        self.pieces: list[str] = []
        self._inside: str | None = None

    def handle_starttag(self, tag: str, attrs: object) -> None:
        if tag in _NOT_TYPED and not self._inside:
            self._inside = tag
        elif tag in _BREAKS:
            self.pieces.append("\n")

    def handle_endtag(self, tag: str) -> None:
        if tag == self._inside:
            self._inside = None

    def handle_data(self, data: str) -> None:
        if not self._inside:
            self.pieces.append(data)
