"""Turning two sorts of cell into text, before calamine reads an .xlsx or .ods file.

calamine gives -10% as -0.1, and #NAME? as an empty cell. Either would be a wrong mark.
"""

import io
import re
import zipfile
from collections.abc import Collection
from functools import partial
from xml.etree import ElementTree

from .file_checks import too_large
from .zips import zipped

_MOST_UNPACKED = 256 * 1024**2
_BUILT_IN_PERCENTAGES = {"9", "10"}
_LITERAL_IN_A_FORMAT = re.compile(r'"[^"]*"|\\.')
_XLSX_CELL = re.compile(
    rb"(<(?:\w+:)?c)( [^>]*[^>/])(>(?:(?!</(?:\w+:)?c>).)*?<(?:\w+:)?v>)([^<]+)", re.DOTALL
)
_XLSX_TYPE = re.compile(rb' t="(\w+)"')
_ODS_CELL = re.compile(rb'<table:table-cell [^>]*:value-type="(?:percentage|error)"[^>]*>')
_ODS_VALUE = re.compile(rb' \w+:(?:string-value|value|value-type)="[^"]*"')


def errors_and_percentages_as_text(workbook: bytes) -> bytes:
    with zipfile.ZipFile(io.BytesIO(workbook)) as archive:
        if sum(member.file_size for member in archive.infolist()) > _MOST_UNPACKED:
            raise too_large(_MOST_UNPACKED)
        parts = {name: archive.read(name) for name in archive.namelist()}
    xlsx_cell = partial(_xlsx_cell, _percent_styles(parts.get("xl/styles.xml", b"<none/>")))
    for name, part in parts.items():
        if name.startswith("xl/worksheets/"):
            parts[name] = _XLSX_CELL.sub(xlsx_cell, part)
        else:
            parts[name] = _ODS_CELL.sub(_ods_cell, part)
    return zipped(parts)


def _percent_styles(xml: bytes) -> set[bytes]:
    """The attributes by which cells name a style that shows a percentage."""
    styles = ElementTree.fromstring(xml)
    formats = _BUILT_IN_PERCENTAGES | {
        each.get("numFmtId", "")
        for each in styles.iterfind("{*}numFmts/{*}numFmt")
        if "%" in _LITERAL_IN_A_FORMAT.sub("", each.get("formatCode", ""))
    }
    in_use = enumerate(styles.iterfind("{*}cellXfs/{*}xf"))
    return {b's="%d"' % number for number, style in in_use if style.get("numFmtId") in formats}


def _xlsx_cell(percent_styles: Collection[bytes], cell: re.Match[bytes]) -> bytes:
    tag, attributes, before_value, value = cell.groups()
    sort = found[1] if (found := _XLSX_TYPE.search(attributes)) else b"n"
    if sort == b"n" and any(each in percent_styles for each in attributes.split()):
        value = b"%.15G%%" % (100 * float(value))
    elif sort != b"e":
        return cell[0]
    return tag + _XLSX_TYPE.sub(b"", attributes) + b' t="str"' + before_value + value


def _ods_cell(tag: re.Match[bytes]) -> bytes:
    """A cell of text with no value of its own is read as the spreadsheet showed it."""
    return _ODS_VALUE.sub(b"", tag[0]).replace(b"-cell", b'-cell office:value-type="string"', 1)
