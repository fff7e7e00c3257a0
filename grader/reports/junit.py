"""JUnit XML: a suite for each student, and a case for each question."""

import re
from collections import Counter
from xml.etree.ElementTree import Element, SubElement, indent, tostring

from ...formats.safe_text import printable
from ..class_report import Report
from ..marks import QuestionMark, StudentMark
from .wording import out_of, part_by_part, why_ungraded

_COUNTED = {"tests": "testcase", "failures": "failure", "errors": "error", "skipped": "skipped"}


def report_junit(report: Report) -> str:
    root = Element("testsuites", name=printable(report.title))
    package, uses = _identifier(report.title), Counter[str]()

    def suite(name: str) -> tuple[Element, str]:
        """Add a suite, and return it with a unique class name.

        GitLab keeps only the first of two cases that have the same name.
        """
        uses[label := _identifier(name)] += 1
        classname = f"{package}.{label}" + (f"~{uses[label]}" if uses[label] > 1 else "")
        return SubElement(root, "testsuite", name=printable(name)), classname

    for student in report.students:
        _add_student(*suite(student.student), student)
    if report.unmatched:
        unmatched, classname = suite("unmatched files")
        for number, entry in enumerate(report.unmatched, 1):
            _case(
                unmatched, classname, f"{number}: {entry.file}", "skipped", entry.reason, entry.file
            )
    for element in [root, *root]:
        counts = {name: str(len(list(element.iter(tag)))) for name, tag in _COUNTED.items()}
        element.attrib |= {**counts, "time": "0"}
    indent(root)
    return f'<?xml version="1.0" encoding="UTF-8"?>\n{tostring(root, encoding="unicode")}\n'


def _add_student(suite: Element, classname: str, student: StudentMark) -> None:
    file = student.files[-1] if student.files else ""
    if student.status != "graded":
        outcome = "failure" if student.status == "missing" else "error"
        message = f"{student.status}: {why_ungraded(student)}"
        _case(suite, classname, "submission", outcome, message, file)
    for name, question in student.questions.items():
        message = "\n".join([f"{out_of(question)} points", *part_by_part(question)])
        _case(suite, classname, name, _outcome(question), message, file)
    if remarks := [*(f"File: {name}" for name in student.files), *student.notes]:
        SubElement(suite, "system-out").text = "\n".join(map(printable, remarks))


def _outcome(question: QuestionMark) -> str | None:
    if question.failed:
        return "error"
    if question.lost and not question.bonus:
        return "failure"
    return None if question.score == question.max_score else "skipped"


def _case(
    suite: Element, classname: str, name: str, outcome: str | None, message: str, file: str
) -> None:
    case = SubElement(suite, "testcase", classname=classname, name=printable(name), time="0")
    if file:
        case.set("file", printable(file))
    if outcome:
        text = printable(message, keep="\n")
        SubElement(case, outcome, message=text.partition("\n")[0]).text = text


def _identifier(name: str) -> str:
    """Make a name safe to use in a class name, which Jenkins splits at its last dot."""
    return re.sub(r"[^\w-]", "_", name) or "_"
