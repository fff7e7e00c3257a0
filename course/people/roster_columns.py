"""What the columns of a class list mean, whichever platform or language it comes from."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from ...formats.csv_files import Row, column, heading_key

CANVAS, MOODLE = "Canvas user", "Moodle participant"
"""The alias names for the numbers that Canvas and Moodle put in download file names."""

GROUP = "Moodle group"
"""The alias name for a student's team. It names their team's download, but identifies nobody."""

NUMBER, LOGIN, ADDRESS = "student number", "login", "address"
"""The sorts of identifier that platforms keep under different headings."""

# Headings in `heading_key` form. The ids that a student is most likely to know come first.
_NUMBERS = (
    *("studentid", "sid", "sisuserid", "orgdefinedid", "idnumber", "studentnumber", "studentno"),
    *("matrikelnummer", "idnummer", "numerodidentification", "numerodeid"),
)
_LOGINS = ("username", "sisloginid", "loginid", "login", "netid", "anmeldename", "benutzername")
_IDS = (*_NUMBERS, "id", "userid", *_LOGINS, "identifier", "githubusername", "integrationid")
_EMAILS = ("email", "emailaddress", "mail", "emailadresse", "adressedecourriel", "correo")
_NAMES = (
    *("name", "fullname", "studentname", "student", "vollstandigername", "nomcomplet"),
    *("nombrecompleto", "studentsname", "nameofstudent"),
)
_FIRST = ("firstname", "first", "givenname", "forename", "vorname", "prenom", "nombre")
_LAST = (
    *("lastname", "last", "surname", "familyname", "nachname", "nomdefamille", "nom"),
    *("apellidos", "apellido", "name"),
)
_ROLES = ("role", "roles", "rolle", "rol")
HEADINGS = frozenset((*_IDS, *_EMAILS, *_NAMES, *_FIRST, *_LAST, *_ROLES))

_GROUPS = ("group", "gruppe", "groupe", "grupo", "gruppo", "groep")
STATUSES = ("status", "statut", "estado", "stato")
_SORTS = {
    **dict.fromkeys(_NUMBERS, NUMBER),
    **dict.fromkeys(_LOGINS, LOGIN),
    **dict.fromkeys(_EMAILS, ADDRESS),
}

PARTICIPANT_WORDS = ("participant", "participante", "partecipante", "teilnehmerin", "deelnemer")
"""What Moodle calls a student whose name it hides. A worksheet shows the word of any language."""

EMAIL = re.compile(r"[^@\s]+@[^@\s]+\.\w+")
_PARTICIPANT = re.compile(r"([^\d@]+)(\d+)")
_MOODLE_WIDTH = 6


def sort_of(heading: str, value: str) -> str:
    """The sort of identifier under a heading. An unknown heading is a sort of its own."""
    if heading in {CANVAS, MOODLE}:
        return heading
    key = heading_key(heading)
    return _SORTS.get(key, ADDRESS if EMAIL.fullmatch(value) else key)


@dataclass(frozen=True)
class Columns:
    header: Row
    identifying: Sequence[int]
    """The columns that identify a student. The most likely main id comes first."""
    naming: Sequence[int]
    """The column of whole names, or those of first and last names."""
    platform: Mapping[str, int]
    participant_word: str = ""
    """What stands before each number, if this is a Moodle worksheet."""

    @classmethod
    def of(cls, header: Row, rows: Sequence[Row]) -> "Columns":
        addresses = [n for n in range(len(header.cells)) if _holds_addresses(_cells(rows, n))]
        ids = [*(column(header, [name]) for name in (*_IDS, *_EMAILS)), *addresses[:1]]
        names, platform = _name_columns(header), dict[str, int]()
        headings = set(map(heading_key, header.cells))
        if {"id", "section"} <= headings and headings & {"student", "sisloginid"}:
            platform = {CANVAS: column(header, ["id"]) or 0}
        numbers = column(header, ["identifier"]) or 0
        if word := _participant_word(header, _cells(rows, numbers)):
            # That number changes with each assignment, so it is the last resort as an id.
            platform, ids = {MOODLE: numbers}, [*(n for n in ids if n != numbers), numbers]
            names = names or ([1] if addresses or _has_names_second(header, rows) else [])
        identifying = list(dict.fromkeys(n for n in ids if n is not None))
        return cls(header, identifying, names, platform, word)

    def value(self, row: Row, index: int) -> str:
        """The id in a cell, without the prefix that Brightspace (#) or Moodle (a word) adds."""
        text = " ".join(row.cell(index).split()).removeprefix("#")
        text = re.sub(r"^(\d+)[.,]00?$", r"\1", text)  # as a spreadsheet formats a number
        participant = _PARTICIPANT.fullmatch(text) if self.platform.get(MOODLE) == index else None
        return participant[2] if participant else text

    def aliases(self, row: Row) -> dict[str, str]:
        named = {self.header.cells[index]: index for index in self.identifying}
        named = {k: n for k, n in named.items() if n not in self.platform.values()}
        values = {name: self.value(row, n) for name, n in {**named, **self.platform}.items()}
        if MOODLE in self.platform:
            values[GROUP] = row.cell(column(self.header, _GROUPS))
        return {name: value for name, value in values.items() if value}

    def name(self, row: Row) -> str:
        pieces = [row.cell(index) for index in self.naming]
        if CANVAS in self.platform and len(pieces) == 1 and pieces[0].count(",") == 1:
            pieces = pieces[0].split(",")[::-1]
        return " ".join(" ".join(pieces).split())

    def role(self, row: Row) -> str:
        return row.cell(column(self.header, _ROLES))


def _cells(rows: Sequence[Row], index: int) -> list[str]:
    return [row.cell(index) for row in rows if row.cell(index)]


def _holds_addresses(cells: Sequence[str]) -> bool:
    return bool(cells) and all(map(EMAIL.fullmatch, cells))


def _name_columns(header: Row) -> list[int]:
    first, last, whole = (column(header, names) for names in (_FIRST, _LAST, _NAMES))
    found = [first, last] if first is not None else [last if whole is None else whole]
    return [index for index in found if index is not None]


def _participant_word(header: Row, cells: Sequence[str]) -> str:
    """The word before the numbers in a Moodle worksheet's identifiers. Other sheets have none.

    Ids such as "s1024" have the same form, so the word or the header must be like Moodle's too.
    """
    words = {match[1] if (match := _PARTICIPANT.fullmatch(cell)) else "" for cell in cells}
    if len(words) != 1 or not (word := words.pop()):
        return ""
    is_wide = len(header.cells) >= _MOODLE_WIDTH
    if heading_key(word) in PARTICIPANT_WORDS or (is_wide and _has_two_dates(header)):
        return word.strip()
    is_a_phrase = (" " in word or "/" in word) and len(set(cells)) == len(cells)
    has_its_header = is_wide or heading_key(header.cells[0]) == "identifier"
    return word.strip() if is_a_phrase and has_its_header else ""


def _has_two_dates(header: Row) -> bool:
    """Whether a header has "Last modified (submission)" and "… (grade)", in any language."""
    found = (re.fullmatch(r"(.+)[(（]\D+[)）]", cell) for cell in header.cells)
    starts = [match[1] for match in found if match]
    return len(set(starts)) < len(starts) and column(header, _NUMBERS + _LOGINS) != 0


def _has_names_second(header: Row, rows: Sequence[Row]) -> bool:
    """Whether a worksheet's second column has names. An anonymous one has the status there."""
    cells = _cells(rows, 1)
    return heading_key(header.cell(1)) not in STATUSES and 2 * len(set(cells)) > len(cells)
