"""The practice page, in a real browser."""

import re
from urllib.parse import parse_qsl, urlsplit

import pytest
from playwright.sync_api import expect

from helpers import practising
from plyset.course.practice.problems import PracticeOptions
from plyset.grader.marking.practice_mistakes import problem_about
from plyset.workflows.practice.server import address_of
from worksheets import answer_all

TIED = "(4,6,5), (4,1,7), (2,9,9)"


@pytest.fixture
def practice(page):
    with practising() as server:
        page.goto(address_of(server.port))
        yield page


def press(page, name):
    page.get_by_role("button", name=name, exact=True).first.click()


def follow(page, button):
    with page.expect_navigation():
        press(page, button)


def paste(page, tree):
    page.get_by_text("Use a tree of your own").click()
    page.get_by_label("Your own tree").fill(tree)
    follow(page, "Use this tree")


def test_the_ties_mistake_is_named_and_ringed_on_the_figure(practice):
    paste(practice, TIED)
    for node in ("c6", "c8", "c9"):
        practice.get_by_label(f"to {node}").click()
    practice.get_by_role("textbox", name="value of the root").fill("4")
    press(practice, "Check")
    verdict = practice.locator("[data-part=pruned] .verdict")
    expect(verdict).to_contain_text("if you keep searching when α = β")
    expect(verdict).not_to_contain_text("ties")
    expect(practice.locator("svg ellipse")).to_have_count(1)
    practice.get_by_label("to c5").click()
    expect(practice.locator(".verdict, svg ellipse")).to_have_count(0)
    press(practice, "Check")
    expect(practice.locator("#progress")).to_have_text("Score: 2/2.")


def test_each_problem_counts_once_for_or_against_a_mistake(practice):
    paste(practice, TIED)
    for node in ("c6", "c8", "c9"):
        practice.get_by_label(f"to {node}").click()
    first = practice.url
    record = practice.get_by_role("complementary", name="Mistakes to practise")

    def check_twice(*addresses):
        for address in addresses:
            practice.goto(address)
            for _ in range(2):
                with practice.expect_response("**/check?*"):
                    press(practice, "Check")
                expect(practice.locator("#progress")).to_contain_text("Score")

    def practised():
        follow(practice, "Practise this")
        chosen = PracticeOptions.of(dict(parse_qsl(urlsplit(practice.url).query)))
        assert (chosen.mistake, chosen.tree) == ("ties", "")
        answer_all(practice, problem_about(chosen).key()["answers"])
        return practice.url

    practice.get_by_label("Your own tree").fill(TIED.replace("7", "8"))
    follow(practice, "Use this tree")
    answer_all(practice, {"q1": {"pruned": ["c6", "c8", "c9"]}})
    check_twice(practice.url, first, practice.url)
    expect(record).to_contain_text("2 answers look as if you used the other rule for α = β")
    right = practised()
    check_twice(right, first, right)
    expect(record).to_contain_text("1 answer looks")
    check_twice(practised(), first)
    expect(record).to_be_hidden()


def test_refused_storage_is_reported_and_practice_goes_on(practice):
    warning = practice.get_by_text("This browser is not saving")
    expect(warning).to_be_hidden()
    practice.add_init_script("Storage.prototype.setItem = () => { throw new Error('full'); }")
    paste(practice, TIED)
    expect(warning).to_be_visible()
    for node in ("c6", "c8", "c9"):
        practice.get_by_label(f"to {node}").click()
    press(practice, "Check")
    expect(practice.locator("#record")).to_contain_text("1 answer looks")


def test_the_search_is_stepped_forward_and_back(practice):
    paste(practice, TIED)
    practice.get_by_label("to c6").click()
    stepper = practice.locator(".stepper")
    steps = ["Enter a1 (MAX)", "Enter b1 (MIN)", "c1 is 4, so β becomes 4"]
    for sentence in steps:
        press(practice, "Step")
        expect(stepper).to_contain_text(sentence)
    expect(stepper.locator("svg")).to_contain_text("β=4")
    press(practice, "Back")
    expect(stepper).to_contain_text(steps[1])
    expect(stepper.locator("svg")).not_to_contain_text("β=4")
    press(practice, "Start over")
    expect(stepper).to_contain_text(steps[0])
    press(practice, "Step")
    press(practice, "Return to my answer")
    expect(practice.get_by_label("to c6")).to_be_checked()
    press(practice, "Step")
    expect(stepper.locator(".how")).to_have_text(re.compile("^1 of"))


def test_a_new_problem_follows_the_menu_and_a_reload_keeps_it(practice):
    practice.locator("[name=kind]").select_option("reorder")
    practice.locator("[name=size]").select_option("small")
    practice.locator("[name=root]").select_option("min")
    expect(practice.locator("[name=parts]")).to_be_hidden()
    expect(practice.locator("#explanation")).to_contain_text("Put the children in the order")
    follow(practice, "New problem")
    expect(practice.locator("section")).to_contain_text("MIN moves at the root")
    tree = practice.locator("section details").text_content()
    for leaf in practice.locator(".pick").all()[::-1]:
        leaf.click()
    practice.reload()
    assert practice.locator("section details").text_content() == tree
    press(practice, "Check")
    expect(practice.locator(".verdict svg")).to_be_visible()
    follow(practice, "New problem")
    assert practice.locator("section details").text_content() != tree


def test_a_stopped_server_is_reported(page):
    with practising() as server:
        page.goto(address_of(server.port))
    press(page, "Check")
    expect(page.locator("#progress")).to_contain_text("Start it again")
