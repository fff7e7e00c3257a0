"""Reading a workbook (.xlsx, .ods or .xls) as the CSV file that a spreadsheet would save."""

import codecs
import csv
import io
import re
import warnings
import zipfile
import zlib
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from ..solutions.errors import InputError
from ..solutions.phrases import listed, quoted
from .encoding import Decoded, decode
from .workbook_cells import errors_and_percentages_as_text

_ZIP, _XLS = b"PK\x03\x04", b"\xd0\xcf\x11\xe0"
_PART_OF_A_WORKBOOK = re.compile(
    rb"xl/workbook\.xml|opendocument\.spreadsheet|W\0o\0r\0k\0b\0o\0o\0k\0"
)
_DAMAGE = (OSError, EOFError, RuntimeError, ValueError, SyntaxError)
"""What else zipfile and ElementTree raise."""


class Worksheet(NamedTuple):
    name: str
    text: str
    doubt: str = ""
    """Why some cell may not be what the spreadsheet shows."""


def decode_sheet(data: bytes) -> Decoded:
    """A sheet's text. A workbook is known by its bytes, since Blackboard's .xls is text."""
    if not _is_workbook(data):
        return decode(data)
    sheets = worksheets(data)
    if len(sheets) > 1:
        raise InputError(
            f"the worksheets {listed(quoted(sheet.name) for sheet in sheets)} all have data. "
            "Hide the others, or save the one that you mean as CSV."
        )
    if sheets and sheets[0].doubt:
        raise InputError(f"{sheets[0].doubt} Save it as .xlsx or as CSV.")
    return Decoded(sheets[0].text if sheets else "", "utf-8", codecs.BOM_UTF8)


def worksheets(data: bytes) -> list[Worksheet]:
    """Those that are not hidden, and have data. Any other file than a workbook has none."""
    if not _is_workbook(data):
        return []
    import python_calamine as calamine  # exported autograders do not carry it

    is_xls = data.startswith(_XLS)
    # The releases for Python 3.10 lack this option, and give an error cell as an empty one.
    errors = {"preserve_errors": True} if is_xls and hasattr(calamine, "CellError") else {}
    try:
        content = data if is_xls else errors_and_percentages_as_text(data)
        book = calamine.CalamineWorkbook.from_filelike(io.BytesIO(content))
        with warnings.catch_warnings():
            warnings.simplefilter("ignore", DeprecationWarning)  # about another such option
            tables = {
                sheet.name: book.get_sheet_by_name(sheet.name).to_python(False, None, **errors)
                for sheet in book.sheets_metadata
                if sheet.visible == calamine.SheetVisibleEnum.Visible
                and sheet.typ == calamine.SheetTypeEnum.WorkSheet
            }
    except (calamine.CalamineError, zipfile.BadZipFile, zlib.error, *_DAMAGE):
        raise InputError("this workbook is damaged or locked. Save it again, or as CSV.") from None
    return [
        Worksheet(name, _as_csv(rows), _doubt_in_xls(rows, bool(errors)) if is_xls else "")
        for name, rows in tables.items()
        if any(str(cell).strip() for row in rows for cell in row)
    ]


def _is_workbook(data: bytes) -> bool:
    return data.startswith((_ZIP, _XLS)) and bool(_PART_OF_A_WORKBOOK.search(data))


def _as_csv(rows: Iterable[Sequence[object]]) -> str:
    text = io.StringIO()
    csv.writer(text, quoting=csv.QUOTE_ALL).writerows(map(_shown, row) for row in rows)
    return text.getvalue()


def _shown(cell: object) -> str:
    if isinstance(cell, bool):
        return str(cell).upper()
    if isinstance(cell, float):
        return f"{cell:.15G}"  # a spreadsheet's own precision, so 4217.0 is 4217
    return str(getattr(cell, "value", cell))  # an error cell has its text there


def _doubt_in_xls(rows: Iterable[Sequence[object]], shows_errors: bool) -> str:
    """The old format is not XML, so the formats of its cells cannot be seen."""
    for line, row in enumerate(rows, 1):
        for cell in row:
            if isinstance(cell, float) and 0 < abs(cell) < 1:
                return f"in an .xls file, {_shown(cell)} on line {line} may be {cell * 100:g}%."
    return "" if shows_errors else "an .xls file can be read whole only with Python 3.11 or later."
