"""Reading a workbook (.xlsx or .ods) as the CSV file that a spreadsheet would save."""

import codecs
import csv
import io
import re
import warnings
import zipfile
import zlib
from collections.abc import Iterable, Sequence

from ..solutions.errors import InputError
from ..solutions.phrases import listed, quoted
from .encoding import Decoded, decode
from .workbook_cells import errors_and_percentages_as_text

_ZIP, _XLS = b"PK\x03\x04", b"\xd0\xcf\x11\xe0"
_PART_OF_A_WORKBOOK = re.compile(rb"xl/workbook\.xml|opendocument\.spreadsheet")
_DAMAGE = (OSError, EOFError, RuntimeError, ValueError, SyntaxError)
"""What else zipfile and ElementTree raise."""


def decode_sheet(data: bytes) -> Decoded:
    """A sheet's text. A workbook is known by its bytes, since Blackboard's .xls is text."""
    if data.startswith(_XLS):  # its percentages cannot be told from plain numbers
        raise InputError("this is a locked workbook, or an old one. Save it as .xlsx or as CSV.")
    if not _is_workbook(data):
        return decode(data)
    sheets = worksheets(data)
    if len(sheets) > 1:
        raise InputError(
            f"the worksheets {listed(map(quoted, sheets))} all have data. "
            "Hide the others, or save the one that you mean as CSV."
        )
    return Decoded("".join(sheets.values()), "utf-8", codecs.BOM_UTF8)


def worksheets(data: bytes) -> dict[str, str]:
    """Those that are not hidden and have data, by name. Any other file than a workbook has none."""
    if not _is_workbook(data):
        return {}
    import python_calamine as calamine  # exported autograders do not carry it

    try:
        content = errors_and_percentages_as_text(data)
        book = calamine.CalamineWorkbook.from_filelike(io.BytesIO(content))
        with warnings.catch_warnings():
            warnings.simplefilter("ignore", DeprecationWarning)  # its newer releases rename this
            tables = {
                sheet.name: book.get_sheet_by_name(sheet.name).to_python(False)
                for sheet in book.sheets_metadata
                if sheet.visible == calamine.SheetVisibleEnum.Visible
                and sheet.typ == calamine.SheetTypeEnum.WorkSheet
            }
    except (calamine.CalamineError, zipfile.BadZipFile, zlib.error, *_DAMAGE):
        raise InputError("this workbook is damaged or locked. Save it again, or as CSV.") from None
    return {
        name: _as_csv(rows)
        for name, rows in tables.items()
        if any(str(cell).strip() for row in rows for cell in row)
    }


def _is_workbook(data: bytes) -> bool:
    return data.startswith(_ZIP) and bool(_PART_OF_A_WORKBOOK.search(data))


def _as_csv(rows: Iterable[Sequence[object]]) -> str:
    text = io.StringIO()
    csv.writer(text, quoting=csv.QUOTE_ALL).writerows(map(_shown, row) for row in rows)
    return text.getvalue()


def _shown(cell: object) -> str:
    if isinstance(cell, bool):
        return str(cell).upper()
    if isinstance(cell, float):
        return f"{cell:.15G}"  # a spreadsheet's own precision, so 4217.0 is 4217
    return str(cell)
