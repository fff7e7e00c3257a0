"""Exported sites, from a plain file server. Python is slow to start, so it starts seldom."""

import re
from pathlib import Path

import pytest
from playwright.sync_api import expect

from helpers import TEXTBOOK, generate, plyset, read, write
from plyset.course.papers import read_paper
from plyset.course.practice.problems import PracticeOptions, drawn_paper
from plyset.course.practice.twins import twin_paper
from plyset.course.settings.assignments import read_assignment
from plyset.workflows.exports.browser_runtime import PYODIDE_ADDRESS
from plyset.workflows.init import ready_made
from sites import (
    PYODIDE,
    answer_check_and_step,
    fenced,
    marks_in_the_browser,
    marks_in_the_terminal,
    open_problem,
    serving,
    with_slips,
)
from worksheets import answer_all

MARKDOWN = """title = "Week 4"
markup = "markdown"
[[question]]
kind = "alphabeta"
depth = 2
text = '**Prune** when $\\alpha \\ge \\beta$.'
"""
ONE_TREE = f'[[question]]\nkind = "alphabeta"\ntree = {TEXTBOOK}\nask = ["value", "pruned"]\n'
DEADLINE = 'due = 2026-10-01T23:59:00\ntimezone = "America/New_York"\n[late]\npenalty = "10%"\n'
PATIENCE = 180_000


@pytest.fixture
def site(page):
    """The address of the folder "www/course", and the requests for anything outside its server."""
    Path("www").mkdir()
    with serving("www") as address:
        yield f"{address}course/", fenced(page.context, address)


def test_practice_runs_with_no_request_to_another_server(page, site):
    address, outside = site
    plyset(
        "export",
        "practice",
        write("hw.toml", MARKDOWN),
        "--out",
        "www/course",
        "--runtime",
        PYODIDE,
    )
    held = []
    page.context.route("**/pyodide.asm.wasm", lambda route: held.append(route))
    page.goto(address)
    first = drawn_paper(read_assignment(MARKDOWN), "1")
    answer_all(page, {"q1": {"value": first.asked[0].key["value"]}})
    page.locator("#check").click()
    page.wait_for_function("() => document.querySelector('.loading progress').value > 0.2")
    expect(page.get_by_role("progressbar", name="Downloading the checker")).to_be_visible()
    answer_all(page, {"q1": {"pruned": first.asked[0].key["pruned"]}})
    held[0].continue_()
    expect(page.locator("#progress")).to_have_text("Score: 2/2.", timeout=PATIENCE)
    expect(page.get_by_role("progressbar")).to_be_hidden()
    assert page.url == f"{address}?seed=1"

    page.get_by_role("button", name="New problem").first.click()
    expect(page.locator(".verdict")).to_have_count(0)
    expect(page.locator("section strong")).to_have_text("Prune")
    expect(page.locator("section")).to_contain_text("α ≥ β")
    assert page.url.startswith(f"{address}?seed=")
    assert page.url != f"{address}?seed=1"

    for kind in ("mcts", "nim", "climb"):  # `make browsers` tries them all
        answer_check_and_step(page, open_problem(page, PracticeOptions(kind, "small", seed="1")))
    assert (outside, len(held)) == ([], 1)


def test_a_worksheet_is_checked_as_the_terminal_does_with_the_runtime_from_its_cdn(page, site):
    address, outside = site
    generate(DEADLINE + ONE_TREE, ["ada"])  # Pyodide has no time zones, so Check must need none
    plyset("export", "site", "set", "--out", "www/course")
    [folder] = (path.parent for path in Path("www/course").glob("*/paper.json"))
    page.goto(f"{address}{folder.name}/worksheet.html")
    expect(page.get_by_role("button", name="Check", exact=True)).to_be_visible()
    assert (page.workers, outside) == ([], [])
    with page.expect_worker():  # Python loads as soon as the student begins
        answer_all(page, {"q1": {"value": 3, "pruned": ["c5"]}})
    page.get_by_role("button", name="Check", exact=True).click()
    expect(page.locator("#message")).to_have_text("1 question: 1 not yet.", timeout=PATIENCE)
    told = ["readableRead as: 3", "readableRead as: c5", re.compile("^Not yet")]
    expect(page.locator(".verdict")).to_have_text(told)
    expect(page.locator("svg ellipse")).to_have_count(0)
    answer_all(page, {"q1": {"pruned": ["c6"]}})
    expect(page.locator(".verdict")).to_have_count(0)
    page.get_by_role("button", name="Check", exact=True).click()
    expect(page.locator(".verdict.whole")).to_have_text("Right.")
    assert {request.url.rpartition("/")[0] + "/" for request in outside} == {PYODIDE_ADDRESS}
    assert not any(request.headers.get("referer") for request in outside)

    with page.expect_popup() as opened:
        page.get_by_role("link", name="Try one like it").click()
    opened.value.wait_for_selector("fieldset[data-state]", timeout=PATIENCE)
    own, seed = read_paper(read(folder / "paper.json")), opened.value.url.rpartition("=")[2]
    answer_check_and_step(opened.value, twin_paper(own, own.asked, seed))
    expect(opened.value.locator("#own-tree")).to_be_hidden()
    opened.value.close()
    page.reload()
    expect(page.locator("#tally")).to_contain_text("2 of 2")  # the twin's answers are kept apart

    verdicts = set()
    for name in ("midterm", "cutoffs-nim", "beyond-minimax"):  # `make browsers` tries them all
        paper = drawn_paper(read_assignment(ready_made()[name]), "1")
        files = (
            write("paper.json", paper.as_json()),
            write("answers.json", paper.submission(with_slips(paper, name))),
        )
        expected = marks_in_the_terminal(*files)
        assert marks_in_the_browser(page, *files) == expected, name
        verdicts |= {verdict for verdict, *_ in expected.values()}
    assert verdicts >= {"correct", "partial", "wrong", "invalid", "pending"}

    format_only = write("paper.json", {**read(folder / "paper.json"), "check": "format"})
    answers = write("answers.json", {"answers": {"q1": {"value": 99, "pruned": "c5 or c6"}}})
    marks = marks_in_the_browser(page, format_only, answers).values()
    assert [mark[:3] for mark in marks] == [("pending", "", None), ("invalid", "", None)]


def test_a_runtime_that_cannot_load_is_reported_and_tried_again(page, site):
    plyset("export", "practice", "--out", "www/course")
    status, wasm = page.locator("#progress"), "**/pyodide.asm.wasm"
    page.context.route(wasm, lambda route: route.abort())
    page.goto(f"{site[0]}?kind=nim&seed=7")
    expect(status).to_contain_text("pyodide.asm.wasm could not be fetched")
    expect(page.locator("section")).to_be_hidden()  # it is not the problem that was asked for

    portal = {"body": "<h1>Log in</h1>", "headers": {"Access-Control-Allow-Origin": "*"}}
    page.context.route(wasm, lambda route: route.fulfill(**portal))
    page.get_by_role("button", name="New problem").first.click()
    expect(status).to_contain_text("The checker could not load: pyodide.asm.wasm arrived changed")

    page.goto(Path("www/course/index.html").resolve().as_uri())
    expect(status).to_contain_text("Open this page from a web server.")
    expect(page.locator("section")).to_be_visible()
