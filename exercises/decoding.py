"""Text from bytes, however an editor or a spreadsheet saved them."""

import codecs
from typing import NamedTuple

from ..solutions.errors import InputError

MOST_BYTES = 2 * 1024 * 1024
"""The limit on a submission or an assignment."""

# UTF-32 comes first because its little-endian mark begins with UTF-16's.
_MARKS = {
    codecs.BOM_UTF32_LE: "utf-32-le",
    codecs.BOM_UTF32_BE: "utf-32-be",
    codecs.BOM_UTF16_LE: "utf-16-le",
    codecs.BOM_UTF16_BE: "utf-16-be",
    codecs.BOM_UTF8: "utf-8",
}
_NOT_TEXT = {
    b"{\\rtf": "rich text. In TextEdit, choose Format > Make Plain Text and save it again",
    b"%PDF": "a PDF. Save it as plain text instead",
    b"PK\x03\x04": "a zip, Word or Excel file. Save it as plain text (a sheet as CSV) instead",
    b"\xd0\xcf\x11\xe0": "a Word or Excel file. Save it as plain text (a sheet as CSV) instead",
    b"\x89PNG": "a picture. A plain text file is needed",
    b"\xff\xd8\xff": "a picture. A plain text file is needed",
}
_MOST_NULS = 4
"""A stray one in an answer or a name does not make a file binary."""


class Decoded(NamedTuple):
    text: str
    notices: tuple[str, ...] = ()


class Saved(NamedTuple):
    """A file's text exactly as it stands, and what it takes to write another like it."""

    text: str
    encoding: str
    mark: bytes

    def encode(self, text: str) -> bytes:
        return self.mark + text.encode(self.encoding, "surrogateescape")


def decode(data: bytes) -> Decoded:
    """The text in a file, with plain line ends and no byte-order mark."""
    text, encoding, _ = saved_as(data)
    text = text.replace("\r\n", "\n").replace("\r", "\n").lstrip("\ufeff").rstrip("\x00\x1a")
    if encoding != "cp1252":
        return Decoded(text)
    known = text.encode(errors="replace").decode()
    return Decoded(known, ("it is not UTF-8, so it was read as Windows-1252.",))


def saved_as(data: bytes) -> Saved:
    for magic, what in _NOT_TEXT.items():
        if data.startswith(magic):
            raise InputError(f"this is {what}.")
    mark = next((mark for mark in _MARKS if data.startswith(mark)), b"")
    encoding = _MARKS.get(mark) or _unmarked_utf16(data) or "utf-8"
    try:
        text = data[len(mark) :].decode(encoding)
    except UnicodeDecodeError:
        if encoding != "utf-8":
            cause = f"the file starts as {encoding[:6].upper()} but is damaged or cut short"
            raise InputError(f"{cause}. Save it again, in UTF-8.") from None
        # Guessing among code pages misreads short files, so the commonest is assumed.
        text, encoding = data[len(mark) :].decode("cp1252", "surrogateescape"), "cp1252"
    if text[:1000].rstrip("\x00").count("\x00") > _MOST_NULS:
        raise InputError("this is not a text file. Save it as plain text, in UTF-8.")
    return Saved(text, encoding, mark)


def too_large(limit: int = MOST_BYTES) -> InputError:
    return InputError(f"the file is larger than the limit of {limit // 1024**2} MB.")


def _unmarked_utf16(data: bytes) -> str | None:
    """In UTF-16, every other byte of ordinary text is zero."""
    even, odd = data[0:200:2], data[1:200:2]
    if odd.count(0) > len(odd) / 2 and not even.count(0):
        return "utf-16-le"
    if even.count(0) > len(even) / 2 and not odd.count(0):
        return "utf-16-be"
    return None
