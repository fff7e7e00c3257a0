"""Papers, solutions and one student's marks, as plain text."""

import textwrap
from collections.abc import Iterable, Iterator, Sequence

from ...course.papers import Paper, Question
from ...formats.json_values import inline
from ...formats.safe_text import printable
from ...grader.marking.self_check import about_verdict
from ...grader.marks import StudentMark
from ...grader.reports.wording import how_read, out_of
from ..markup.rich_text import NO_BREAK_SPACE, RichText, Span, plain_spans
from ..outline import Outline, PartOutline, QuestionOutline, stated_alone, worked_solution
from ..wording import image_in_words, question_worth, reading, spelled, who
from .tree_diagram import diagram

_READABLE_WIDTH = 96


def paper_text(paper: Paper, width: int) -> str:
    outline = Outline.of(paper)
    facts = outline.course, outline.version, outline.due and f"Due {outline.due}"
    blocks = [
        [*_head(paper), *_wrapped(" · ".join(filter(None, facts)), width)],
        _rich_lines(outline.instructions, width),
        _rich_lines(outline.rules, width),
    ]
    for each in outline.questions:
        figure = each.question.problem.figure
        heading = f"{each.heading} · {_heading(each.question)}"
        blocks += [
            *_opening(heading, each.statement, each.question, width),
            diagram(figure, width) if figure else [],
            [line for part in each.parts.values() for line in _part_lines(each, part, width)],
        ]
    return _joined(blocks)


def key_text(paper: Paper, width: int) -> str:
    blocks = [_head(paper)]
    for question in paper.asked:
        blocks.append([_heading(question), *_key_lines(question, width)])
    return _joined(blocks)


def explained_paper(paper: Paper, questions: Iterable[Question], width: int) -> str:
    blocks = [_head(paper)]
    for question in questions:
        statement = stated_alone(question, paper.front_matter.markup)
        blocks += _opening(_heading(question), statement, question, width)
        blocks += _working(question, paper.front_matter.markup, width)
        blocks.append(list(_key_lines(question, width)))
    return _joined(blocks)


def explained_question(question: Question, width: int) -> str:
    return _joined([_wrapped(question.problem.wording, width), *_working(question, "plain", width)])


def solution_text(question: Question, width: int) -> str:
    figure = question.problem.solved_figure
    return _joined([diagram(figure, width) if figure else [], list(_key_lines(question, width))])


def marks_text(paper: Paper, mark: StudentMark, width: int) -> str:
    """What `check` tells a student, as text."""
    notes = [line for note in mark.notes for line in _wrapped(f"Note: {note}", width, "  ")]
    if mark.is_held_back:
        told = [_held_back(question, mark, width) for question in paper.asked]
        return _joined([_head(paper), *told, notes])
    rows = _marked_parts(mark, width)
    return _joined([_head(paper), rows, [*notes, f"Score: {out_of(mark)}"]])


def _held_back(question: Question, mark: StudentMark, width: int) -> list[str]:
    checked = mark.questions[question.id]
    verdict = about_verdict(question, checked) if mark.paper.check == "verdict" else ""
    lines = _wrapped(f"{question.id}  {verdict}", width, "    ")
    for name, part in checked.parts.items():
        said = how_read(part) if part.read_as is None else f"read as {spelled(part.read_as)}"
        lines += _wrapped(f"    {name}: {said}", width, " " * 8)
        lines += _wrapped(textwrap.indent(part.feedback, " " * 8), width, " " * 8)
    return lines


def _marked_parts(mark: StudentMark, width: int) -> list[str]:
    parts = {f"{name.question} {name.part}": part for name, part in mark.parts_by_id().items()}
    column = max(map(len, parts), default=0)
    rows: list[str] = []
    for label, part in parts.items():
        rows.append(f"{label:{column}}  {part.verdict:8} {out_of(part)}")
        said = f"Read as: {reading(part)}" if reading(part) else "", part.feedback, part.marking
        rows += _wrapped(textwrap.indent("\n".join(filter(None, said)), "    "), width, "    ")
    return rows


def _head(paper: Paper) -> list[str]:
    return [printable(f"{paper.title}: {who(paper)}, paper {paper.fingerprint}")]


def _heading(question: Question) -> str:
    heading, title = f"{question.id} ({question_worth(question)})", question.words.title
    return printable(f"{heading} · {title}" if title else heading)


def _opening(heading: str, statement: RichText, question: Question, width: int) -> list[list[str]]:
    rule = "─" * min(len(heading), width)
    image = _wrapped(image_in_words(question), width)
    return [[heading, rule, *_rich_lines(statement, width)], image]


def _part_lines(outline: QuestionOutline, part: PartOutline, width: int) -> list[str]:
    head = f"{part.label} {part.name} ({part.worth}): ".lstrip()
    format_help = outline.question.parts[part.name].answer.format_help
    if any("\n" in span.text for span in part.prompt.spans):
        head = head.rstrip() + "\n"
    return _hanging(head, [*part.prompt.spans, Span(f" Write {format_help}.")], width, "    ")


def _rich_lines(text: RichText, width: int) -> list[str]:
    lines: list[str] = []
    for block in text.blocks:
        indent = "  " * (block.depth - bool(block.marker))
        start = indent + (block.marker and f"{block.marker} ")
        lines += [""] if lines and not block.marker else []
        lines += _hanging(start, block.spans, width, " " * len(start))
    return lines


def _hanging(start: str, spans: Sequence[Span], width: int, indent: str) -> list[str]:
    """Every line after the first moves right, so that code keeps its own indentation."""
    moved = (s._replace(text=s.text.replace("\n", f"\n{indent}")) for s in [Span(start), *spans])
    return _span_lines([*moved], width, indent)


def _span_lines(spans: Sequence[Span], width: int, indent: str) -> list[str]:
    """Wrap some spans, but never within a formula."""
    unbroken = (
        span._replace(text=span.text.replace(" ", NO_BREAK_SPACE)) if span.is_formula else span
        for span in spans
    )
    lines = _wrapped(plain_spans(unbroken), width, indent)
    return [line.replace(NO_BREAK_SPACE, " ") for line in lines]


def _working(question: Question, markup: str, width: int) -> list[list[str]]:
    figure = question.problem.solved_figure
    steps = [
        line
        for step in worked_solution(question, markup)
        for line in _wrapped(step, width, " " * (len(step) - len(step.lstrip()) + 4))
    ]
    return [diagram(figure, width) if figure else [], steps]


def _key_lines(question: Question, width: int) -> Iterator[str]:
    for name, key in question.key.items():
        if key is None:
            text = "(marked by the instructor)"
        else:
            text = "none" if key == [] else inline(key).replace('"', "")
        bare = isinstance(key, list) and all(isinstance(item, str) for item in key)
        yield from _wrapped(f"{name}: {text.strip('[]') if bare else text}", width, "    ")


def _wrapped(text: str, width: int, indent: str = "") -> list[str]:
    wrapper = textwrap.TextWrapper(
        max(min(width, _READABLE_WIDTH), len(indent) + 30),
        subsequent_indent=indent,
        break_long_words=False,
        break_on_hyphens=False,
    )
    lines = printable(text.rstrip(), keep="\n\t").splitlines()
    return [wrapped for line in lines for wrapped in wrapper.wrap(line) or [""]]


def _joined(blocks: Iterable[list[str]]) -> str:
    return "\n\n".join("\n".join(block) for block in blocks if block) + "\n"
