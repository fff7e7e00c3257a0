"""Decoding a file's bytes, in whatever encoding an editor or a spreadsheet used."""

import json
from contextlib import suppress
from typing import NamedTuple

from .file_checks import refuse_binary, refuse_other_file_types

# Latin-1 decodes any bytes, so a file in another code page can still be written back unchanged.
_CODE_PAGES = ("cp1252", "latin-1")


class Decoded(NamedTuple):
    """A file's text, and how it was saved."""

    original: str
    """The text exactly as it is in the file."""
    encoding: str
    byte_order_mark: bytes

    @property
    def text(self) -> str:
        """The text with Unix line ends, and without the marks that old editors put around it."""
        lines = self.original.replace("\r\n", "\n").replace("\r", "\n")
        return lines.lstrip("\ufeff").rstrip("\x00\x1a")

    @property
    def notices(self) -> tuple[str, ...]:
        if self.encoding in _CODE_PAGES:
            return ("it is not UTF-8, so it was read as Windows-1252.",)
        return ()

    def encode(self, text: str) -> bytes:
        """Encode another text with this file's encoding and byte order mark."""
        return self.byte_order_mark + text.encode(self.encoding)


def decode(data: bytes) -> Decoded:
    refuse_other_file_types(data)
    decoded = _plain_utf_8(data) or _detected(data)
    refuse_binary(decoded.original)
    return decoded


def _plain_utf_8(data: bytes) -> Decoded | None:
    with suppress(UnicodeDecodeError):
        if json.detect_encoding(data) == "utf-8":
            return Decoded(data.decode(), "utf-8", b"")
    return None


def _detected(data: bytes) -> Decoded:
    import logging

    from bs4.dammit import UnicodeDammit  # it is slow to import, and seldom needed

    # For a file with no text, it warns that it replaced some characters, which is not true.
    logging.getLogger("bs4.dammit").setLevel(logging.ERROR)
    found = UnicodeDammit(data, user_encodings=[json.detect_encoding(data), *_CODE_PAGES])
    mark = data.removesuffix(found.markup)
    return Decoded(found.unicode_markup or "", found.original_encoding or "utf-8", mark)
