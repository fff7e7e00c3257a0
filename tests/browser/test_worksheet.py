"""Worksheets, opened from disk in a real browser."""

import json
from pathlib import Path

from playwright.sync_api import expect

from helpers import HOSTILE, TEXTBOOK, boards, every_kind, generate, graded, read, showing, write
from plyset.handouts.web.worksheet_page import worksheet_html

FIXED = f"""title = "Fixed"
[[question]]\nkind = "alphabeta"\ntree = {TEXTBOOK}\nask = ["value", "pruned", "move"]
[[question]]\nkind = "alphabeta"\ntree = [[1], [2]]\nask = ["pruned", "returned"]
"""


def visit(page, student="ada"):
    page.goto(Path(f"set/students/{student}/worksheet.html").resolve().as_uri())


def opened(page, assignment=FIXED):
    generate(assignment, handouts="html")
    visit(page)


def downloaded(page, press=lambda button: button.click()):
    with page.expect_download() as download:
        press(page.get_by_role("button", name="Download"))
    assert download.value.suggested_filename == "answers.json"
    download.value.save_as("in/answers.json")
    return read("in/answers.json")["answers"]


def load(page, content):
    page.locator("#file").set_input_files(write("loaded.json", content))


def verdicts():
    questions = graded("in")[1]["ada"]["questions"].values()
    return [part["verdict"] for question in questions for part in question["parts"].values()]


def value_box(page):
    return page.get_by_role("textbox", name="What is the value of the root?")


def click_arc(section, node):
    """On the line itself, well away from where the cross will be."""
    x1, y1, x2, y2 = map(
        float, section.locator(f".cross[value={node}]").get_attribute("data-arc").split()
    )
    picture = section.locator("svg")
    scale = picture.bounding_box()["width"] / float(picture.get_attribute("viewBox").split()[2])
    picture.click(
        force=True,
        position={"x": (x1 + (x2 - x1) * 0.35) * scale, "y": (y1 + (y2 - y1) * 0.35) * scale},
    )


def as_typed(key):
    return key if isinstance(key, str) else json.dumps(key).replace('"', "")


def answer(section, part, key):
    fieldset = section.locator(f"fieldset[data-part={part}]")
    on_tree = f".canvas [data-part={part}]"
    match widget := fieldset.get_attribute("data-widget"):
        case "ticks" | "tick-rows":
            for place, option in enumerate(key if isinstance(key, list) else [key]):
                row = fieldset.locator(".row").nth(place if widget == "tick-rows" else 0)
                row.get_by_label(option, exact=True).check()
        case "crosses":
            for node in key:
                click_arc(section, node)
        case "leaf-order" | "child-order" if isinstance(key[0], str):
            for node in key:
                section.locator(f"{on_tree}[data-node={node}]").click()
        case "values" | "windows" | "boxes" | "new-counts" if isinstance(key, dict):
            boxes = f"[data-part={part}] input" if widget in {"boxes", "new-counts"} else on_tree
            for node, cell in key.items():
                fill(section.locator(f"{boxes}[data-node={node}]"), cell)
        case "values":
            fill(section.locator(on_tree), key)
        case _:
            fill(fieldset.get_by_role("textbox"), as_typed(key))


def fill(boxes, values):
    for box, value in zip(
        boxes.all(), values if isinstance(values, list) else [values], strict=True
    ):
        box.fill(str(value))


def test_every_part_of_every_kind_is_clicked_or_typed_kept_and_given_full_marks(page):
    requests = []
    page.on("request", lambda request: requests.append(request.url))
    opened(page, every_kind())
    for name, parts in read("set/keys/ada.json")["answers"].items():
        for part, key in parts.items():
            answer(page.locator(f"[data-question={name}]"), part, key)
    entered = (
        "() => [...document.querySelectorAll('input, textarea')].map(i => [i.value, i.checked])"
    )
    before = page.evaluate(entered)
    page.reload()
    assert page.evaluate(entered) == before
    expect(page.locator(".as-written:visible")).to_have_count(0)
    downloaded(page)
    ada = graded("in")[1]["ada"]
    assert [verdict for verdict in verdicts() if verdict != "correct"] == ["pending"]
    assert ada["score"] == ada["max_score"] - 1
    assert {url.rpartition("/")[2] for url in requests} == {"worksheet.html"}


def test_it_is_answered_by_keyboard_alone(page):
    def press(keys):
        for key in keys.split():
            page.keyboard.press(key)

    opened(page)
    press("Tab Tab ArrowRight ArrowDown Space ArrowRight Space")  # b1, b2, c5, c6
    press("Shift+Tab Enter Tab 3 Tab Space")  # skip the tree; the value; the move
    press("Tab Tab Tab Tab 2 Tab 1 Tab 2 Tab Tab Space Tab Tab")  # q2: its nodes; none is pruned
    downloaded(page, lambda _: press("Enter"))
    assert verdicts() == ["correct"] * 5


def test_no_arcs_is_not_the_same_as_no_answer(page):
    opened(page)
    second = page.locator("[data-question=q2]")
    assert downloaded(page)["q2"]["pruned"] is None
    expect(page.locator("#message")).to_contain_text("still blank: q1 value")
    second.get_by_label("None is pruned").check()
    page.reload()
    expect(second.get_by_label("None is pruned")).to_be_checked()
    assert downloaded(page)["q2"]["pruned"] == []
    click_arc(second, "b2")
    assert downloaded(page)["q2"]["pruned"] == ["b2"]
    click_arc(second, "b2")
    assert downloaded(page)["q2"]["pruned"] is None


def test_quotes_copied_from_a_hint_are_dropped(page):
    opened(page)
    value_box(page).fill('"3"')
    assert downloaded(page)["q1"]["value"] == "3"


def test_scratch_work_is_kept_but_not_handed_in(page):
    opened(page)
    page.get_by_label("Scratch work at b2").fill("<=2")
    page.reload()
    expect(page.get_by_label("Scratch work at b2")).to_have_value("<=2")
    assert downloaded(page) == read("set/students/ada/answers.json")["answers"]


def test_students_who_share_a_browser_do_not_share_answers(page):
    opened(page)
    value_box(page).fill("3")
    visit(page, "bob")
    expect(value_box(page)).to_have_value("")
    expect(page.locator("#earlier")).to_be_hidden()
    value_box(page).fill("8")
    load(page, read("set/keys/ada.json"))
    expect(page.locator("#message")).to_contain_text("it is for student ada, not bob")
    visit(page, "ada")
    expect(value_box(page)).to_have_value("3")


def test_two_tabs_keep_each_others_work(page):
    opened(page)
    other = page.context.new_page()
    visit(other)
    value_box(page).fill("3")
    other.get_by_label("b1", exact=True).check()
    expect(value_box(other)).to_have_value("3")
    expect(page.get_by_label("b1", exact=True)).to_be_checked()
    assert downloaded(page)["q1"] == {"value": "3", "pruned": None, "move": "b1"}


def test_work_is_offered_back_when_a_paper_is_retitled(page):
    opened(page)
    value_box(page).fill("3")
    opened(page, FIXED.replace("Fixed", "Mended"))
    expect(value_box(page)).to_have_value("")
    page.get_by_role("button", name="Use those answers").click()
    expect(value_box(page)).to_have_value("3")


def test_a_browser_that_will_not_save_says_so_and_still_downloads(page):
    page.add_init_script("Storage.prototype.setItem = () => { throw new Error('full'); }")
    opened(page)
    value_box(page).fill("3")
    expect(page.locator("#progress")).to_contain_text("not saving")
    assert downloaded(page)["q1"]["value"] == "3"


def test_a_loaded_file_is_shown_and_handed_in_as_it_was_written(page):
    opened(page, every_kind())
    key = read("set/keys/ada.json")
    key["answers"]["minimax"]["move"] = f"a1->{key['answers']['minimax']['move']}"
    load(page, key)
    expect(page.locator(".as-written:visible").first).to_contain_text("stands as a1->b")
    expect(page.locator("[data-question=alphabeta] .as-written:visible")).to_have_count(0)
    assert downloaded(page) == key["answers"]


def test_loading_never_loses_an_answer_unasked(page):
    opened(page)
    value_box(page).fill("7")
    files = {
        "Loaded 0 of 5": read("set/students/ada/answers.json"),
        "not strict JSON": "{",
        "holds no answers": read("set/students/ada/paper.json"),
        "Nothing was changed": read("set/keys/ada.json"),
    }
    for message, content in files.items():
        load(page, content)
        expect(page.locator("#message")).to_contain_text(message)
        expect(value_box(page)).to_have_value("7")
    page.once("dialog", lambda dialog: dialog.accept())
    load(page, read("set/keys/ada.json"))
    expect(value_box(page)).to_have_value("3")


def test_peoples_text_stays_text(page):
    words = json.dumps(HOSTILE)
    generate(f'title = {words}\n[[question]]\nkind = "written"\ntext = {words}', handouts="html")
    visit(page)
    page.get_by_role("textbox").fill(HOSTILE)
    page.reload()
    expect(page.get_by_text(HOSTILE, exact=True)).to_have_count(2)
    assert downloaded(page) == {"q1": {"answer": HOSTILE}}


def test_it_fits_a_phone_and_gives_each_figure_in_words(page):
    page.set_viewport_size({"width": 360, "height": 700})
    fits = "document.documentElement.scrollWidth <= innerWidth"
    opened(page, every_kind())
    assert page.evaluate(fits)
    assert page.locator("details").count() == page.get_by_role("img").count() > 0
    for figure, words in zip(boards(), ["Row Bree: 120, 0.", "c12 (board: X"], strict=True):
        page.goto(write("board.html", worksheet_html(showing(figure))).resolve().as_uri())
        assert page.evaluate(fits)
        expect(page.locator("details")).to_contain_text(words)
        page.get_by_label("Shrink it to fit").check()
        assert page.get_by_role("img").bounding_box()["width"] < 360
