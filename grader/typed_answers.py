"""Answers that staff have typed from paper into a sheet, with a row for each student."""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction

from ..course.papers import Paper
from ..course.sets import Member, ProblemSet
from ..formats.json_values import Json, fold
from ..solutions.errors import InputError, Line, at
from ..solutions.phrases import listed, quoted
from .manual_scores import ROUNDING, read_points, worth_on
from .marks import PartId
from .marks_sheets import is_a_sheet_of_marks
from .student_rows import StudentRow, StudentRows, dropped_targets, refuse_a_date
from .submissions import Submission

_PAPER = "paper"
_FEW_STUDENTS = 2
_FAILED_FORMULA = re.compile(r"#(NAME\?|VALUE!|REF!|DIV/0!|NUM!|N/A|ERROR!)|Err:\d+")


@dataclass(frozen=True)
class TypedSheet:
    name: str
    rows: Sequence[StudentRow]
    """Their cells are by part, as `q1.value`, and perhaps `paper`."""
    notices: Sequence[str]


def read_typed(text: str, problem_set: ProblemSet, name: str) -> TypedSheet | None:
    """None if this is some other file: one with no column for the students, or none for a part."""
    paper = problem_set.members[0].paper
    if not (table := _table(text, paper)):
        return None
    unasked = {*dropped_targets(paper), "version", *_paper_column(paper)}
    with at(Line(table.header.line)):
        parts = {t: _part(t, paper) for t in table.columns.values() if t not in unasked}
    notices, rows = list(table.notices(paper)), list(table.read(problem_set))
    members = {member.student.id: member for member in problem_set.members}
    if _paper_column(paper).isdisjoint(table.columns.values()):
        with at(Line(table.header.line)):
            _refuse_points([(row, members[row.student].paper) for row in rows], parts, paper)
    if empty := _untouched(rows, parts, paper):
        notices.append(f"nothing is typed for {listed(empty)}, so that is not taken as blank.")
    typed = {target: part for target, part in parts.items() if target not in empty}
    return TypedSheet(name, [_by_part(row, typed, members[row.student]) for row in rows], notices)


def _table(text: str, paper: Paper) -> StudentRows | None:
    try:
        table = StudentRows.find(text, paper, [_PAPER])
        is_marks = is_a_sheet_of_marks(text, table, paper)
    except InputError:
        if re.search(r"(?i)\A.*\bstudent\b.*\w\.\w", text):
            raise
        return None
    if is_marks:
        raise InputError(
            "this is a sheet of marks. Give it to --adjust, with one --adjust before each sheet. "
            "A sheet of answers has a column for each part, such as q1.value."
        )
    return table if table and table.has_parts else None


def _paper_column(paper: Paper) -> set[str]:
    """The heading over the papers' codes, unless a question has it as its id."""
    return {_PAPER} - {fold(question.id) for question in paper.questions}


def _refuse_points(
    rows: Sequence[tuple[StudentRow, Paper]], parts: Mapping[str, PartId], paper: Paper
) -> None:
    """Marks that were read as answers would be wrong answers, and nobody would notice.

    Small numbers are likely answers to one part. They are not to every part, or to an essay.
    """
    worth = worth_on([paper])
    begun = [name for name in parts if any(row.cells[name] for row, _ in rows)]
    alike = [
        name
        for name in begun
        if _are_like_points(
            [(row.cells[name], _key(parts[name], own)) for row, own in rows if row.cells[name]],
            worth[name],
        )
    ]
    if alike != begun:
        alike = [name for name in alike if "." not in name or _is_essay(parts[name], paper)]
    if alike:
        raise InputError(
            f"the cells under {listed(alike)} look like points. If they are, put them in a sheet "
            f'for --adjust. If they are answers, add a column "{_PAPER}", which may stay empty.'
        )


def _are_like_points(cells_and_keys: Sequence[tuple[str, Json]], most: Fraction) -> bool:
    """A right answer speaks against it, unless it is also one of the two commonest marks."""
    try:
        numbers = [(read_points(cell), key) for cell, key in cells_and_keys]
    except InputError:
        return False
    right = sum(number == key and 0 < number < most for number, key in numbers)
    return 2 * right < len(numbers) and all(0 <= n <= most + ROUNDING for n, _ in numbers)


def _key(part: PartId, paper: Paper) -> Json:
    return paper.question(part.question).key.get(part.part)


def _is_essay(part: PartId, paper: Paper) -> bool:
    return paper.question(part.question).kind.is_essay


def _untouched(rows: Sequence[StudentRow], parts: Mapping[str, PartId], paper: Paper) -> list[str]:
    """The columns that are not typed yet.

    One or two students may well leave a part blank. But a typist is likely to leave out an essay.
    """
    begun = [row for row in rows if any(row.cells[name] for name in parts)]
    return [
        name
        for name, part in parts.items()
        if begun and not any(row.cells[name] for row in begun)
        if len(begun) > _FEW_STUDENTS or _is_essay(part, paper)
    ]


def _part(target: str, paper: Paper) -> PartId:
    label, _, part = target.partition(".")
    names = [part] if part else list(paper.question(label).scoring.worth)
    if len(names) > 1:
        raise InputError(
            f"{label} has several parts, so give each a column: "
            f"{listed(PartId(label, name) for name in names)}. If the sheet has points, and not "
            "answers, give it to --adjust."
        )
    return PartId(label, names[0])


def _by_part(row: StudentRow, parts: Mapping[str, PartId], member: Member) -> StudentRow:
    cells: dict[str, str] = {}
    for target, part in parts.items():
        with at(Line(row.line)), at(target):
            if not _is_essay(part, member.paper):
                _refuse_mangled(row.cells[target])
            _enter(cells, str(part), row.cells[target], "another column")
    if _paper_column(member.paper) and (code := row.cells.get(_PAPER)) and any(cells.values()):
        with at(Line(row.line)), at(_PAPER):
            cells[_PAPER] = _fingerprint(code, row.version, member)
    return row._replace(cells=cells)


def _fingerprint(code: str, version: str, member: Member) -> str:
    paper = next((each for each in member.papers if each.fingerprint == fold(code)), None)
    if not paper:
        theirs = listed((each.fingerprint for each in member.papers), "or")
        raise InputError(f"{quoted(code)} is not a paper of {member.student.id}. Use {theirs}.")
    if version not in {"", paper.version}:
        raise InputError(f"{quoted(code)} is not version {version}. Empty one of the two cells.")
    return paper.fingerprint


def _refuse_mangled(cell: str) -> None:
    refuse_a_date(cell)
    if _FAILED_FORMULA.fullmatch(cell):
        raise InputError(
            f"{quoted(cell)} is what a spreadsheet makes of an answer such as -inf. Format the "
            "column as text, and type it again."
        )


def _enter(cells: dict[str, str], part: str, cell: str, earlier: str) -> None:
    if cell and cells.get(part, "") not in {"", cell}:
        raise InputError(f"{earlier} gives another answer to {part}. Keep one of them.")
    cells[part] = cell or cells.get(part, "")


def typed_submissions(sheets: Iterable[TypedSheet], paper: Paper) -> Iterator[Submission]:
    """A submission for each student who has any answer. Several typists may share the columns."""
    rows: dict[str, list[tuple[str, StudentRow]]] = {}
    for sheet in sheets:
        for row in sheet.rows:
            if any(row.cells.values()):
                rows.setdefault(row.student, []).append((sheet.name, row))
    return (_submission(student, theirs, paper) for student, theirs in rows.items())


def _submission(student: str, rows: Sequence[tuple[str, StudentRow]], paper: Paper) -> Submission:
    cells: dict[str, str] = {}
    places: list[str] = []
    for sheet, row in rows:
        with at(sheet), at(Line(row.line)):
            for part, cell in row.cells.items():
                _enter(cells, part, cell, listed(places, "or"))
        places.append(f"{sheet} line {row.line}")
    asked = [PartId(q.id, name) for q in paper.asked for name in q.scoring.worth]
    answers: dict[str, dict[str, Json]] = {}
    for part in asked:
        answers.setdefault(fold(part.question), {})[part.part] = cells.get(str(part)) or None
    return Submission(
        listed(places),
        ["a sheet of typed answers"],
        student,
        cells.get(_PAPER),
        answers,
        notices=[row.notice for _, row in rows if row.notice],
        untyped=[part for part in asked if str(part) not in cells],
    )
