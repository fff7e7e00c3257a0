"""Telling what sort of image a file is, and refusing an SVG that is more than a drawing."""

import re
from collections.abc import Mapping
from typing import NoReturn
from xml.parsers import expat

from ..solutions.errors import InputError

SVG_NAMESPACE = "http://www.w3.org/2000/svg"
DAMAGED = "this image is damaged. Open it, and save it again."

_SIGNATURES = {b"\x89PNG\r\n\x1a\n": "png", b"\xff\xd8\xff": "jpg"}
_HTML = "http://www.w3.org/1999/xhtml"
_ACTIVE_ELEMENTS = {
    **dict.fromkeys(["script", "handler"], "a script"),
    **dict.fromkeys(["set", "animate"], "an animation"),  # it can rewrite a link
    "foreignobject": "HTML",
}
_INSIDE_THE_FILE = r"#|data:(?:image/(?:png|jpe?g|gif|webp)|font/|application/(?:x-)?font)"
_STYLE_THAT_FETCHES = re.compile(
    rf"""url\((?![\s"']*(?:{_INSIDE_THE_FILE}))|@import|image-set\(|src\(""", re.IGNORECASE
)
_CSS_ESCAPE = re.compile(r"\\(?:([0-9a-fA-F]{1,6})\s?|(.))")
_ELSEWHERE = "a link to something outside the file"


def image_format(data: bytes) -> str:
    """The format of an image, by its content: "png", "jpg" or "svg"."""
    for signature, name in _SIGNATURES.items():
        if data.startswith(signature):
            return name
    _SvgCheck().read(data)
    return "svg"


class _SvgCheck:
    """Reads an SVG, and refuses all that could run or could fetch something."""

    def __init__(self) -> None:
        self._open: list[str] = []
        self._style = ""

    def read(self, data: bytes) -> None:
        parser = expat.ParserCreate(namespace_separator=" ")
        parser.StartElementHandler = self._start
        parser.EndElementHandler = lambda _: self._open.pop()
        parser.CharacterDataHandler = self._text
        parser.EntityDeclHandler = _refuse_entity
        parser.ProcessingInstructionHandler = _check_instruction
        try:
            parser.Parse(data, True)
        except InputError:
            raise
        except (expat.ExpatError, LookupError, ValueError):  # the last two: an unknown encoding
            raise _not_an_image() from None
        _check_style(self._style)

    def _start(self, element: str, attributes: Mapping[str, str]) -> None:
        if not self._open and element != f"{SVG_NAMESPACE} svg":
            raise _not_an_image()
        self._open.append(name := _local(element))
        if name in _ACTIVE_ELEMENTS or element.startswith(_HTML):
            _refuse(_ACTIVE_ELEMENTS.get(name, "HTML"))
        for attribute, value in attributes.items():
            _check_attribute(attribute, value)

    def _text(self, text: str) -> None:
        if "style" in self._open:
            self._style += text


def _check_attribute(attribute: str, value: str) -> None:
    if attribute.lower().startswith("on"):
        _refuse("a script")
    if _local(attribute) in {"href", "base"} and not re.match(_INSIDE_THE_FILE, value.strip()):
        _refuse(_ELSEWHERE)
    _check_style(value)


def _refuse_entity(*_: object) -> None:
    _refuse("XML entities")


def _check_instruction(target: str, _: str) -> None:
    if target == "xml-stylesheet":
        _refuse(_ELSEWHERE)


def _check_style(css: str) -> None:
    """CSS may spell any letter as an escape, so those are undone first. Only ASCII matters."""
    plain = _CSS_ESCAPE.sub(lambda match: match[2] or chr(min(int(match[1], 16), 127)), css)
    if _STYLE_THAT_FETCHES.search(plain):
        _refuse(_ELSEWHERE)


def _local(name: str) -> str:
    return name.rpartition(" ")[2].lower()


def _refuse(content: str) -> NoReturn:
    raise InputError(f"this SVG has {content} in it. Save it as a plain SVG, or as a PNG.")


def _not_an_image() -> InputError:
    return InputError("this is not a PNG, JPEG or SVG image. Save it in one of those formats.")
