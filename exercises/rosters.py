"""Who is in the class: a plain list of ids, or a CSV with a header."""

import csv
import io
import re
import unicodedata
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from ..solutions.errors import InputError, quoted, suggestion

LONGEST_ID = 100

# Likeliest to be the main id first. Headers are compared without case, spaces or punctuation.
_ID_HEADERS = (
    *("studentid", "sid", "id", "idnumber", "studentnumber", "username", "userid", "login"),
    *("netid", "identifier", "email", "emailaddress"),
)
_NAME_HEADERS = ("name", "fullname", "studentname", "student")
_FIRST_HEADERS = ("firstname", "first", "givenname")
_LAST_HEADERS = ("lastname", "last", "surname", "familyname")
_HEADERS = {*_ID_HEADERS, *_NAME_HEADERS, *_FIRST_HEADERS, *_LAST_HEADERS}


@dataclass(frozen=True)
class Student:
    id: str
    name: str = ""
    aliases: Mapping[str, str] = field(default_factory=dict[str, str])
    """The roster's other identifying columns, by header."""


@dataclass(frozen=True)
class Roster:
    students: Sequence[Student]
    id_column: str | None = None


def numbered(count: int) -> Roster:
    return Roster([Student(f"v{number}") for number in range(1, count + 1)])


def read_roster(text: str, id_column: str | None = None) -> Roster:
    rows = _rows(unicodedata.normalize("NFC", text))
    if not rows:
        raise InputError("the roster is empty. List one student on each line.")
    start = next((n for n, (_, row) in enumerate(rows[:10]) if _is_header(row, id_column)), None)
    if start is None:
        return Roster(_distinct([(line, _listed(line, row)) for line, row in rows]))
    header = rows[start][1]
    main = _id_column(header, id_column)
    students = [(line, _student(line, header, row, main)) for line, row in rows[start + 1 :]]
    if not students:
        raise InputError("the roster has a header but no students. Add a row for each.")
    return Roster(_distinct(students), header[main])


def _rows(text: str) -> list[tuple[int, list[str]]]:
    """The rows that hold anything, each with its line, split on the likeliest separator."""
    text = re.sub(r"\Asep=.\n", "\n", text)
    tables = [_split(text, separator) for separator in ",;\t"]
    return max(tables, key=lambda rows: sum(len(row) > 1 for _, row in rows))


def _split(text: str, separator: str) -> list[tuple[int, list[str]]]:
    reader = csv.reader(io.StringIO(text), delimiter=separator, skipinitialspace=True)
    try:
        rows = [(reader.line_num, [cell.strip() for cell in row]) for row in reader]
    except csv.Error:
        raise InputError(f"line {reader.line_num}: a quotation mark is never closed.") from None
    return [(line, row) for line, row in rows if any(row)]


def _plain(header: str) -> str:
    return re.sub(r"[\W_]", "", header).casefold()


def _column(header: Sequence[str], names: Sequence[str]) -> int | None:
    plain = [_plain(cell) for cell in header]
    return next((plain.index(name) for name in names if name in plain), None)


def _is_header(row: Sequence[str], id_column: str | None) -> bool:
    return _column(row, [*_HEADERS, *([_plain(id_column)] if id_column else [])]) is not None


def _id_column(header: Sequence[str], chosen: str | None) -> int:
    main = _column(header, [_plain(chosen)] if chosen else [*_ID_HEADERS, "student"])
    if main is not None:
        return main
    if chosen:
        raise InputError(f"no column is called {quoted(chosen)}. {suggestion(chosen, header)}")
    if len(header) == 1:
        return 0
    raise InputError('no column looks like an id. Call one "id", or name it with --id-column.')


def _listed(line: int, row: Sequence[str]) -> Student:
    if any(row[1:]):
        raise InputError(
            f"line {line}: there are several columns, but no header that plyset knows. Put one "
            'such as "id,name" on the first line, or name the id column with --id-column.'
        )
    return Student(row[0])


def _student(line: int, header: Sequence[str], row: Sequence[str], main: int) -> Student:
    if any(row[len(header) :]):
        raise InputError(f"line {line}: it has more cells than the header. Put names in quotes.")

    def cell(index: int | None) -> str:
        return " ".join(row[index].split()) if index is not None and index < len(row) else ""

    if not cell(main):
        raise InputError(f"line {line}: {header[main]} is empty. Fill it in, or remove the row.")
    halves = (cell(_column(header, names)) for names in (_FIRST_HEADERS, _LAST_HEADERS))
    name = " ".join(halves).strip() or cell(_column(header, _NAME_HEADERS))
    others = (n for n, title in enumerate(header) if n != main and _plain(title) in _ID_HEADERS)
    return Student(cell(main), name, {header[n]: cell(n) for n in others if cell(n)})


def _distinct(students: Sequence[tuple[int, Student]]) -> list[Student]:
    lines: dict[str, int] = {}
    for line, student in students:
        if len(student.id) > LONGEST_ID or "\n" in student.id:
            raise InputError(f"line {line}: an id is one line of at most {LONGEST_ID} characters.")
        if (first := lines.setdefault(student.id, line)) != line:
            twice = f"{quoted(student.id)} is also on line {first}"
            raise InputError(f"line {line}: {twice}. Give each student one row and their own id.")
    return [student for _, student in students]
