"""What the tests share: strategies, sample data, and ways to run plyset."""

import json
import textwrap
from pathlib import Path

from click.testing import CliRunner
from hypothesis import strategies as st

from plyset.cli import main
from plyset.exercises.assignments import read_assignment
from plyset.exercises.issuing import issue
from plyset.exercises.papers import Paper, Question
from plyset.exercises.rosters import numbered
from plyset.grader.marking import mark

PROJECT = Path(__file__).parent.parent
TEXTBOOK = [[3, 12, 8], [2, 4, 6], [14, 5, 2]]
RULE_NAMES = ("root", "direction", "ties", "window")

HOMEWORK = """
title = "Homework 4"

[[question]]
kind = "alphabeta"
depth = 4
branching = "2..3"
values = "0..20"
ask = { value = 1, pruned = 3 }

[[question]]
kind = "alphabeta"
reuse = "q1"
direction = "right-to-left"

[[question]]
kind = "alphabeta"
depth = 4
branching = 2
values = "0..1"
ordering = "best"
bonus = true

[[question]]
kind = "minimax"
tree = [[3, 12, 8], [2, 4, 6], [14, 5, 2]]
text = "From the lecture."
"""

QUIZ = """
title = "Quiz"
seed = "quiz"

[[question]]
kind = "alphabeta"
ask = { value = 1, pruned = 3 }

[[question]]
kind = "minimax"
"""


def trees(leaf=None, most=24):
    """Uneven trees, with one-child nodes and many ties."""
    leaf = st.integers(-3, 3) if leaf is None else leaf
    nodes = st.recursive(leaf, lambda node: st.lists(node, min_size=1, max_size=3), max_leaves=most)
    return nodes.map(lambda node: node if isinstance(node, list) else [node])


def rule_sets(low=-3, high=3):
    return st.fixed_dictionaries(
        {
            "root": st.sampled_from(["max", "min"]),
            "direction": st.sampled_from(["left-to-right", "right-to-left"]),
            "ties": st.sampled_from(["prune", "explore"]),
        },
        optional={"window": st.sampled_from([(low, high), (low - 1, high), (low, high + 1)])},
    )


def random_tree(rng, depth, values, branching=(1, 2, 2, 3)):
    def grow(left):
        if not left or (left < depth and rng.random() < 0.2):
            return rng.choice(values)
        return [grow(left - 1) for _ in range(rng.choice(branching))]

    return grow(depth)


def plyset(*arguments, code=0, stdin=None):
    result = CliRunner().invoke(main, [str(a) for a in arguments], stdin, catch_exceptions=False)
    assert result.exit_code == code, result.output
    return result


def write(path, content):
    """Text, bytes, or anything else as JSON."""
    path = Path(path)
    path.parent.mkdir(parents=True, exist_ok=True)
    if not isinstance(content, str | bytes):
        content = json.dumps(content, indent=2, ensure_ascii=False)
    path.write_bytes(content if isinstance(content, bytes) else content.encode())
    return path


def read(path):
    return json.loads(Path(path).read_text(encoding="utf-8"))


def snapshot(folder):
    return {path: path.is_file() and path.read_bytes() for path in Path(folder).rglob("*")}


def generate(assignment=QUIZ, students=("ada", "bob"), *options, code=0):
    """Make or update the folder "set"."""
    write("hw.toml", assignment)
    write("roster.txt", "\n".join(students))
    return plyset(
        "generate", "hw.toml", "--out", "set", "--roster", "roster.txt", *options, code=code
    )


def graded(*paths):
    """The report on some paths, and its students by id."""
    report = json.loads(plyset("grade", "set", *paths, "--format", "json").stdout)
    return report, {student["student"]: student for student in report["students"]}


def papers(assignment, count=20, seed="seed"):
    issued = issue(read_assignment(textwrap.dedent(assignment)), numbered(count), seed)
    return [member.paper for member in issued.problem_set.members]


def drawn(kind, settings="", count=20, seed="seed"):
    """One question, as each of a class gets it."""
    assignment = f'[[question]]\nkind = "{kind}"\n' + settings.replace("; ", "\n")
    return [paper.questions[0] for paper in papers(assignment, count, seed)]


def question(kind, part, **instance):
    return Question.of({"id": "q1", "kind": kind, "ask": {part: 1}, **instance})


def marked(asked, given, part=None):
    """The mark for one part of a question."""
    part = part or next(iter(asked.terms.ask))
    paper = Paper("0", "Test", "ada", "", [asked])
    return mark(paper, {asked.id: {part: given}}).questions[asked.id].parts[part]


def rules_of(asked):
    return {rule: asked.instance[rule] for rule in RULE_NAMES if rule in asked.instance}
