import html
import json
import re
import shutil
import subprocess
import sys
from contextlib import closing
from http.client import HTTPConnection
from pathlib import Path
from urllib.parse import parse_qsl, urlencode

import pytest

import naive
from helpers import HOSTILE, QUIZ, TEXTBOOK, generate, plyset, practising, read, write
from plyset.cli.console import Terminal
from plyset.course.practice.problems import (
    PARTS,
    SIZES,
    PracticeOptions,
    drawn_paper,
    practice_kinds,
)
from plyset.exercises.kinds import KINDS, known_mistakes
from plyset.grader.marking.paper import mark
from plyset.grader.marking.practice_mistakes import problem_about
from plyset.handouts.pictures.svg import figure_svg
from plyset.handouts.web.practice.menu import OPTIONS, entries
from plyset.handouts.web.practice.steps import steps
from plyset.solutions.rules import CHOICES
from plyset.workflows.practice.routes import load_source


@pytest.fixture
def server():
    with practising() as running:
        yield running


def call(port, path="/", body=None, headers=(), **query):
    """The status and text of a reply. A redirection's text is where it leads."""
    with closing(HTTPConnection("127.0.0.1", port, timeout=60)) as connection:
        address = f"{path}?{urlencode(query)}" if query else path
        connection.request("POST" if body else "GET", address, body, dict(headers))
        reply = connection.getresponse()
        return reply.status, reply.getheader("Location") or reply.read().decode()


def test_the_command_prints_its_address_and_serves_a_problem():
    command = [sys.executable, "-m", "plyset.cli", "practice", "--port", "0"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, encoding="utf-8") as process:
        try:
            line = process.stdout.readline()
            port = int(re.fullmatch(r"Practise at http://127.0.0.1:(\d+)/\n", line)[1])
            status, address = call(port)
            assert status == 303
            assert "Which arcs are pruned?" in call(port, address)[1]
            assert call(port)[1] != address
        finally:
            process.terminate()


def test_a_port_in_use_and_a_bad_file_are_explained(server):
    assert "--port 0" in plyset("practice", "--port", server.port, code=2).stderr
    bad = write("hw.toml", QUIZ + 'depth = "5..2"')
    assert "hw.toml: question 2: depth" in plyset("practice", bad, code=2).stderr


def test_every_kind_that_words_itself_is_on_offer():
    assert {*practice_kinds()} == {name for name, kind in KINDS.items() if not kind.needs_text}
    assert not {"choice", "number", "written"} & {*practice_kinds()}


@pytest.mark.parametrize("kind", practice_kinds())
def test_every_kind_is_shown_marked_and_stepped_through(server, kind):
    for size in SIZES if "size" in practice_kinds()[kind] else ["medium"]:
        parts = "all" if size == "medium" else "usual"
        query = {"kind": kind, "size": size, "root": "min", "parts": parts, "seed": "1"}
        paper = drawn_paper(PracticeOptions.of(query).assignment(), "1")
        status, page = call(server.port, **query)
        assert (status, paper.fingerprint in page) == (200, True)
        marks = json.loads(call(server.port, "/check", json.dumps(paper.key()), **query)[1])
        assert {part["verdict"] for part in marks["questions"]["q1"]["parts"].values()} == {
            "correct"
        }
        first = json.loads(call(server.port, "/step", question="q1", **query)[1])
        last = call(server.port, "/step", question="q1", step=first["steps"] - 1, **query)[1]
        assert json.loads(last)["sentence"] != first["sentence"] or first["steps"] == 1


@pytest.mark.parametrize(
    ("query", "complaint"),
    [
        ({"tree": "[[1,2],"}, 'your tree: the node that starts with the "[" at character 1 never'),
        ({"tree": "(1, two)"}, 'your tree: leaf b2: "two" is not a number'),
        ({"tree": "1, '</script><script>alert(1)'"}, "your tree: leaf b2"),
        ({"mistake": "tie"}, 'Did you mean "ties"?'),
        ({"kind": "alfabeta"}, 'Did you mean "alphabeta"?'),
        ({"ties": HOSTILE}, "ties"),
    ],
)
def test_a_bad_choice_is_explained_on_a_page_that_keeps_the_menu(server, query, complaint):
    status, page = call(server.port, seed="1", **query)
    assert status == 400
    assert complaint in html.unescape(re.search('role="alert">(.*)', page)[1])
    assert "New problem" in page
    assert "<script>" not in page


def test_it_serves_only_its_own_routes_to_its_own_name_within_bounds(server):
    write("secret.txt", "private")
    port, textbook = server.port, {"seed": "1", "tree": json.dumps(TEXTBOOK)}
    assert server.server_address[0] == "127.0.0.1"
    assert {call(port, path)[0] for path in ("/secret.txt", "/../secret.txt", "/check")} == {404}
    assert call(port, headers={"Host": f"example.test:{port}"})[0] == 403
    assert call(port, headers={"Host": f"localhost:{port}"})[0] == 303
    for length in ("3000000", "-1", "many"):
        assert call(port, "/check", "{}", {"Content-Length": length})[0] == 413
    assert call(port, "/check", "{", **textbook)[0] == 400
    assert call(port, "/check", '{"paper": "other", "answers": {}}', **textbook)[0] == 400
    assert call(port, "/step", question="q1", step=99, **textbook)[0] == 400
    assert call(port, "/step", question="q9", **textbook)[0] == 400


def test_an_assignment_gives_a_fresh_paper_each_time():
    with practising(load_source(write("hw.toml", QUIZ), Terminal())) as server:
        pages = [call(server.port, seed=seed)[1] for seed in "121"]
    assert "<h1>Quiz</h1>" in pages[0]
    assert pages[0] == pages[2] != pages[1]


def taken_home():
    return load_source(Path(shutil.copy("set/students/ada/paper.json", ".")), Terminal())


@pytest.mark.parametrize(
    ("check", "verdict", "step"), [("full", "wrong", 200), ("format", "pending", 400)]
)
def test_a_paper_is_checked_as_its_instructor_chose(check, verdict, step):
    generate(f'check = "{check}"\n{QUIZ}')
    wrong = {**read("set/keys/ada.json"), "answers": {"q1": {"pruned": []}}}
    with practising(taken_home()) as server:
        marks = json.loads(call(server.port, "/check", json.dumps(wrong))[1])["questions"]["q1"]
        assert marks["parts"]["pruned"]["verdict"] == verdict
        assert marks["parts"]["pruned"]["read_as"] == ("none" if check == "format" else "")
        assert bool(marks["svg"]) == (check == "full")
        assert call(server.port, "/step", question="q1")[0] == step
        assert call(server.port, "/step", question="q1", paper="another")[0] == 400


def test_by_default_a_reply_has_a_verdict_for_each_question_and_nothing_from_the_key():
    search = f'[[question]]\nkind = "alphabeta"\ntree = {TEXTBOOK}\n'
    generate(search * 3 + '[[question]]\nkind = "minimax"\ntree = [[1], [2]]\nask = ["move"]')
    arcs = {"q1": ["c5", "c6"], "q2": ["c4", "c5"], "q3": None}
    answers = {name: {"value": 3, "pruned": each} for name, each in arcs.items()}
    body = json.dumps({"answers": {**answers, "q4": {"move": "b2"}}})
    with practising(taken_home()) as server:
        reply = json.loads(call(server.port, "/check", body)[1])
    assert reply["summary"] == "4 questions: 1 right, 1 not yet, 2 with no verdict."
    assert reply["more_practice"] == {}
    right, wrong, begun, guessable = questions = reply["questions"].values()
    assert [(each["verdict"], each["svg"]) for each in questions] == [
        ("right", ""),
        ("not yet", ""),
        (None, ""),
        (None, ""),
    ]
    assert "until every part is answered" in begun["about_verdict"]
    assert "a few guesses" in guessable["about_verdict"]
    nothing = dict.fromkeys(["score", "feedback", "svg"], "") | {"mistake": None}
    read_only = {"verdict": "pending", "headline": "readable", **nothing}
    assert wrong["parts"]["pruned"] == {**read_only, "read_as": "c4, c5"}
    assert wrong["parts"]["value"] == right["parts"]["value"] == {**read_only, "read_as": "3"}


def test_a_paper_is_never_offered_as_a_new_problem():
    generate('[[question]]\nkind = "minimax"\nroot = "min"')
    with practising(load_source(Path("set/students/ada"), Terminal())) as server:
        own, other = call(server.port, seed=1)[1], call(server.port, kind="nim", seed=1)[1]
    assert re.findall(r'<option value="(\w*)"[^>]* selected>', own)[0] == "like"
    assert '<option value=""' not in own
    assert ["Back to <bdi>Game search" in page for page in (own, other)] == [False, True]


def test_a_new_problem_is_never_the_last_one(server, monkeypatch):
    last = drawn_paper(PracticeOptions("nim").assignment(), "1").fingerprint
    seeds = iter("112")
    monkeypatch.setattr("secrets.token_hex", lambda _: next(seeds))
    assert call(server.port, kind="nim", after=last) == (303, "/?kind=nim&seed=2")


def test_the_menu_has_words_for_every_kind_and_choice():
    for name in practice_kinds():
        menu = KINDS[name].menu
        is_worded = menu and menu.title and menu.explanation.endswith(".")
        assert is_worded, f"The kind {name} needs a menu, with a title and a sentence."
    choices = {"size": SIZES, **CHOICES, "parts": PARTS}
    assert {name: list(option.choices) for name, option in OPTIONS.items()} == {
        name: list(each) for name, each in choices.items()
    }


@pytest.mark.parametrize(
    "offer", [e for e in entries() if "tree" in e.options["all"]], ids=lambda e: e.kind
)
def test_the_menus_example_is_a_problem_and_it_offers_the_rules_that_are_stated(offer):
    def words(**chosen):
        options = PracticeOptions(offer.kind, tree=offer.entry.example, **chosen)
        return drawn_paper(options.assignment(), "1").asked[0].paragraphs

    for parts, offered in offer.options.items():
        stated = [
            r for r in CHOICES if words(parts=parts, **{r: CHOICES[r][1]}) != words(parts=parts)
        ]
        assert stated == [name for name in offered if name in CHOICES]


@pytest.mark.parametrize("kind", practice_kinds())
def test_the_first_step_gives_nothing_away_and_no_step_is_lost(kind):
    [question] = drawn_paper(PracticeOptions(kind, "small").assignment(), "1").asked
    shown, frames, problem = steps(question), question.frames(), question.problem
    first, asked = shown[0].figure, problem.figure
    assert first == asked or figure_svg(first) != figure_svg(problem.solved_figure)
    if hasattr(asked, "shape"):
        leaves = asked.shape.leaves
        assert [*map(first.labels.get, leaves)] == [*map(asked.labels.get, leaves)]
    assert [each.sentence for each in shown[-len(frames) :]] == [each.sentence for each in frames]
    assert shown[-1] == frames[-1]


def test_a_named_mistake_leads_to_problems_on_which_it_matters(server):
    query = {"tree": "(4 6 5) (4 1 7) (2 9 9)", "seed": "1"}
    body = json.dumps({"answers": {"q1": {"value": 4, "pruned": ["c6", "c8", "c9"]}}})
    [(name, more)] = json.loads(call(server.port, "/check", body, **query)[1])[
        "more_practice"
    ].items()
    assert name == "ties"
    for seed in "123":
        [question] = drawn_paper(PracticeOptions.of(dict(parse_qsl(more))).assignment(), seed).asked
        tree = question.instance["tree"]
        assert naive.alphabeta(tree, ties="prune") != naive.alphabeta(tree, ties="explore")


def test_a_problem_about_any_known_mistake_does_not_forgive_it():
    pairs = {(name, mistake) for name, kind in KINDS.items() for mistake in kind.to_expose}
    for kind in practice_kinds():
        [question] = drawn_paper(PracticeOptions(kind, parts="all").assignment(), "1").asked
        pairs |= {
            (kind, m.mistake.name) for part in question.parts.values() for m in part.mistakes()
        }
    assert {mistake for _, mistake in pairs} == set(known_mistakes()), "See Kind.mistakes."
    for kind, mistake in sorted(pairs):
        paper = problem_about(PracticeOptions(kind, parts="all", mistake=mistake, seed="1"))
        forms = {}
        for name, part in paper.asked[0].parts.items():
            for each in (each for each in part.mistakes() if each.mistake.name == mistake):
                forms.setdefault(each.variant, {**paper.asked[0].key})[name] = each.answer.key
        scores = [mark(paper, {"q1": answers}).score for answers in forms.values()]
        assert max(scores) < paper.max_score, (kind, mistake)


def test_more_parts_are_asked_if_the_usual_ones_cannot_show_a_mistake_and_none_is_faked(server):
    page = call(server.port, kind="alphabeta", mistake="bound-as-value", seed="1")[1]
    assert 'id="q1.move"' in page
    status, page = call(server.port, kind="minimax", mistake="ties", seed="1")
    assert (status, "no problem turned up" in page) == (400, True)


def test_a_check_in_the_browser_imports_no_library_that_it_does_not_need():
    """Pyodide compiles each from its source, and has no Flask at all."""
    program = """import sys
from plyset.workflows.practice.in_browser import respond
print(respond("{}", "POST", "/check?seed=1", '{"answers": {}}'), *sys.modules)"""
    printed = subprocess.check_output([sys.executable, "-c", program], encoding="utf-8")
    assert "Score: 0/2." in printed
    assert not {"flask", "jinja2", "bs4", "plyset.exercises.kinds.nim"} & set(printed.split())
