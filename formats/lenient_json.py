"""A lenient JSON parser, for files that people write by hand.

It accepts any quotes, unquoted words, comments, trailing commas and a Markdown fence. Text with one
clear meaning is read. Text that is ambiguous or meaningless is refused, with its line number.
"""

import json
import re
from collections.abc import Iterator

from ..solutions.errors import InputError, Line
from ..solutions.phrases import quoted
from .file_checks import MAX_BYTES
from .json_values import Json, fold, lossless

MAX_NESTING = 60

_FENCED = re.compile(r"^[ \t]*(?:```|~~~)[\w ]*$", re.MULTILINE)
_GAP = re.compile(r"(?:[\s\u200b-\u200f\u2060\ufeff]+|(?://|#)[^\n]*|/\*.*?\*/)*", re.DOTALL)
_DOUBLE, _SINGLE = '"“”„‟«»＂', "'‘’‚‛`´"
_BARE = rf"[^{{}}\[\],:#/\n{_DOUBLE}{_SINGLE}()]|/(?![/*])|\([^()\[\]\n]*\)"
_WORD = re.compile(rf"(?:{_BARE})+")
_HALF_OPEN = re.compile(r"\([^,()\[\]\n]+,[^,()\[\]\n]+\]|\[[^,()\[\]\n]+,[^,()\[\]\n]+\)")
_SET = re.compile(r"\{(?=[^\w{}]*\w)[^{}:#/]*\}")
_NUMBER = re.compile(r"-?(?:0|[1-9][0-9]*)(?:\.[0-9]+)?(?:[eE][-+]?[0-9]+)?")
_ESCAPE = re.compile(r"(?:\\u[0-9a-fA-F]{4})+|\\[\"\\/bfnrt']")
_STRICT_STRING = re.compile(r'"(?:[^"\\\n]|\\.)*"')
_DOUBLE_MARKS, _SINGLE_MARKS = (re.compile(rf"\\.|[{marks}]") for marks in (_DOUBLE, _SINGLE))
_AFTER_STRING = re.compile(r"[^\S\n]*(?:[,:\]}\n#]|/[/*]|\Z)")
_CONSTANTS: dict[str, Json] = {"null": None, "true": True, "false": False}


def loads(text: str) -> Json:
    """Parse a text as lenient JSON. Keys that differ only in case count as the same key."""
    try:
        value: Json = _STRICT.decode(text)
        if text.count("[") + text.count("{") <= MAX_NESTING or _depth(value) <= MAX_NESTING:
            return value
    except json.JSONDecodeError as error:
        if len(text) > MAX_BYTES:  # too long for the lenient parser, which is slow
            raise InputError(
                f"this is not JSON ({error.msg}).", places=[Line(error.lineno)]
            ) from None
    except (ValueError, RecursionError):
        pass
    return _Parser(_unfenced(text)).document()


def _unique_keys(pairs: list[tuple[str, Json]]) -> dict[str, Json]:
    if len({fold(key) for key, _ in pairs}) < len(pairs):
        raise ValueError  # the lenient parser then compares the values, and reports the line
    return dict(pairs)


def _parse_int(literal: str) -> int | float | str:
    return int(literal) if len(literal) < 20 else lossless(literal)


_STRICT = json.JSONDecoder(
    object_pairs_hook=_unique_keys, parse_float=lossless, parse_int=_parse_int, parse_constant=str
)


def _depth(value: Json) -> int:
    depth, row = 0, [value]
    while nested := [item for item in row if isinstance(item, list | dict)]:
        row = [x for item in nested for x in (item.values() if isinstance(item, dict) else item)]
        depth += 1
    return depth


def _unfenced(text: str) -> str:
    """The text inside a Markdown fence, if there is one, with its line numbers unchanged."""
    fences = list(_FENCED.finditer(text))
    if not fences:
        return text.strip("`").removeprefix("json") if text.startswith("```") else text
    if len(fences) > 2:
        line = text.count("\n", 0, fences[2].start()) + 1
        raise InputError("a second block of code starts here. Keep only one.", places=[Line(line)])
    start, end = fences[0].end(), fences[1].start() if len(fences) == 2 else None
    return "\n" * text.count("\n", 0, start) + text[start:end]


class _Parser:
    def __init__(self, text: str) -> None:
        self.text, self.place = text, 0

    def document(self) -> Json:
        if not self._peek():
            raise InputError("the file is empty.")
        value = self._value(0)
        while self._peek() in {",", ";"}:
            self.place += 1
        if extra := self._peek():
            if not isinstance(value, list | dict):
                raise self._error("this is not JSON, which starts with { or [.", 0)
            raise self._error(
                f"{extra} comes after the end. Look for a closing bracket too many above."
            )
        return value

    def _peek(self) -> str:
        """Skip spaces and comments, and return the next character, or "" at the end."""
        if gap := _GAP.match(self.text, self.place):
            self.place = gap.end()
        return self.text[self.place : self.place + 1]

    def _line(self, place: int) -> int:
        return self.text.count("\n", 0, min(place, len(self.text.rstrip()))) + 1

    def _error(self, cause: str, place: int | None = None) -> InputError:
        return InputError(cause, places=[Line(self._line(self.place if place is None else place))])

    def _value(self, depth: int) -> Json:
        if depth > MAX_NESTING:
            raise self._error(f"brackets are nested deeper than the limit of {MAX_NESTING}.")
        first = self._peek()
        if half_open := _HALF_OPEN.match(self.text, self.place):
            self.place = half_open.end()
            return half_open[0]
        if _SET.match(self.text, self.place):
            return [self._value(depth + 1) for _ in self._members("}")]
        if first == "{":
            return self._object(depth + 1)
        if first == "[":
            return [self._value(depth + 1) for _ in self._members("]")]
        if first and first in _DOUBLE + _SINGLE:
            return self._string()
        word = self._word("a value")
        return lossless(word) if _NUMBER.fullmatch(word) else _CONSTANTS.get(fold(word), word)

    def _members(self, closer: str) -> Iterator[None]:
        """Yield once at the start of each member of a list or an object."""
        opened = self.place
        self.place += 1
        while self._peek() not in {"", "]", "}"}:
            yield
            if (following := self._peek()) == ",":
                self.place += 1
            elif following == ":" and closer == "]":
                break
            elif following not in {"", "]", "}"}:
                raise self._error(f"a comma is missing before {quoted(self._rest_of_line(), 20)}.")
        if self._peek() != closer:
            opener = f"the {self.text[opened]} on line {self._line(opened)}"
            raise self._error(f"{opener} is never closed. Add the missing {closer}.")
        self.place += 1

    def _object(self, depth: int) -> Json:
        members: dict[str, tuple[str, Json, int]] = {}
        for _ in self._members("}"):
            start = self.place
            key = self._string() if self._peek() in _DOUBLE + _SINGLE else self._word("a key")
            if self._peek() != ":":
                advice = "Put quotes or [ ] around a value that has a comma in it"
                raise self._error(
                    f"{quoted(key)} has no colon after it. {advice}, or add one.", start
                )
            self.place += 1
            value = self._value(depth)
            _, earlier, place = members.setdefault(fold(key), (key, value, start))
            if earlier != value:
                twice = f"{quoted(key)} is also on line {self._line(place)}, with another value"
                raise self._error(f"{twice}. Keep only one of them.", start)
        return {key: value for key, value, _ in members.values()}

    def _string(self) -> str:
        """Read a quoted string, which may contain quotes and line breaks.

        It ends at the first quote of the same sort, single or double, that JSON punctuation
        follows. If it would then include the next key, it is reported as not closed.
        """
        strict = _STRICT_STRING.match(self.text, self.place)
        if strict and _AFTER_STRING.match(self.text, strict.end()):
            return self._take_string(strict.end())
        marks = _DOUBLE_MARKS if self.text[self.place] in _DOUBLE else _SINGLE_MARKS
        for mark in marks.finditer(self.text, self.place + 1):
            if len(mark[0]) == 1 and (after := _AFTER_STRING.match(self.text, mark.end())):
                inside = self.text[self.place + 1 : mark.start()]
                if not (after[0].endswith(":") and marks.search(inside)):
                    return self._take_string(mark.end())
                break
        raise self._error("a quotation mark is never closed, or a comma is missing after it.")

    def _take_string(self, end: int) -> str:
        inside, self.place = self.text[self.place + 1 : end - 1], end
        return _ESCAPE.sub(lambda m: "'" if m[0] == "\\'" else json.loads(f'"{m[0]}"'), inside)

    def _word(self, wanted: str) -> str:
        if not (word := _WORD.match(self.text, self.place)):
            found = quoted(self._rest_of_line(), 20) if self._peek() else "the end of the file"
            raise self._error(
                f"{wanted} is missing before {found}. Write null to leave a part blank."
            )
        self.place = word.end()
        return word[0].strip()

    def _rest_of_line(self) -> str:
        return self.text[self.place : self.place + 30].partition("\n")[0]
