"""From a pile of scanned pages to marks, with all that can go wrong on the way."""

import shutil
from pathlib import Path

import pytest
from bs4 import BeautifulSoup
from courses import export
from marking import Tab
from PIL import Image
from pypdf import PdfWriter

from exams import CLASS, EXAM, SPARE, boxes, extra_sheet, give, layout_of, sat, scan, without_codes
from helpers import generate, graded, plyset, snapshot, write
from plyset.formats.zips import zipped
from records import collect, decide, listing, set_homework, standing, stored

pytestmark = pytest.mark.usefixtures("exam")

UNMARKED = ["unmarked-part"]
PAGE = ["doubtful-page", *UNMARKED]


def uploaded():
    write("grades.csv", "id,Grade\nada,\nbob,\ncyd,\n")
    options = "--gradebook", "grades.csv", "--out", "up.csv", "--missing", "zero"
    plyset("grade", "set", *options)
    return dict(line.split(",") for line in Path("up.csv").read_text("utf-8-sig").split()[1:])


def pages_of(student, tab=None):
    return (tab or Tab()).open(f"./student?id={student}").follow("See the pages")


def no_extra(monkeypatch):
    monkeypatch.setattr("plyset.workflows.grading.scans.has_extra", lambda: False)


def test_a_pile_is_marked_and_returned_and_a_second_scan_changes_nothing(monkeypatch):
    wrong = [*boxes("bob", "pruned", key=True), *boxes("bob", "value", key=False)[-1:]]
    slip = boxes("ada", "pruned", key=False)[0]
    pile = [*sat("ada", doubtful=[slip]), *sat("bob", crossed=wrong)]
    blank = Image.new("RGB", pile[0].size, "white")
    said = collect(scan([*pile, blank]))
    assert "5 scanned pages: 4 new and 1 blank and skipped." in said
    assert all(x in said for x in ("no work from cyd", "No page is missing", "1 doubtful box"))
    assert standing() == {"ada": ["doubtful-box", *UNMARKED], "bob": UNMARKED}

    tab = Tab().follow("1 to settle")
    assert not any(word in tab.text for word in ("ada", "key"))
    assert tab.press("Not chosen") == "Saved: not chosen. Every box is settled."
    give(tab)
    plyset("grade", "set", "--feedback", "early")
    assert sorted("<image" in x.read_text("utf-8") for x in Path("early").glob("*.html")) == [
        *(False, False, True)
    ]
    give(tab)
    assert standing() == {"ada": 6, "bob": 5}

    before = stored()
    assert "No file is new" in collect("scans.pdf")
    assert stored() == before
    again = scan(pile[::-1], "again.tif", quarter_turns=2, dpi=200)
    assert "4 scanned pages: 4 scanned before." in collect(again)
    assert standing() == standing(again) == {"ada": 6, "bob": 5}
    collect("--withdraw", "scans.pdf")
    assert listing() == {"scans.pdf": "withdrawn", "again.tif": "a scan of 4 pages"}

    no_extra(monkeypatch)
    plyset("grade", "set", "--feedback", "back")
    ada, bob = (
        BeautifulSoup(Path(f"back/{x}.html").read_bytes(), "html.parser") for x in ("ada", "bob")
    )
    pictures = [{each["href"] for each in page.select(".scan image")} for page in (ada, bob)]
    assert [len(each) for each in (*pictures, pictures[0] & pictures[1])] == [2, 2, 0]
    assert len(ada.select(".scan .chosen")) == len(boxes("ada", key=True))
    assert [len(page.select(".scan .wrong")) > 0 for page in (ada, bob)] == [False, True]
    assert [each.text for each in bob.select(".scan text")] == ["0/1", "3/3", "2/2"]


def test_grade_reads_scans_in_a_zip_and_stores_nothing():
    first, second = sat("ada")
    files = {
        "a.jpg": scan([first], "a.jpg").read_bytes(),
        "b": scan([second], "b.png").read_bytes(),
    }
    before = snapshot("set")
    scores = write("scores.csv", "student,question,points\nada,q2,1\n")
    given = write("pile.zip", zipped(files)), "--adjust", scores, "--feedback", "back"
    assert standing(*given) == {"ada": 5}
    assert Path("back/ada.html").read_text("utf-8").count("<image") == 2
    assert snapshot("set") == before


def test_a_scan_is_kept_whole_in_pieces_and_merges_with_its_decisions(monkeypatch):
    monkeypatch.setattr("plyset.workflows.grading.record._PIECE_BYTES", 10_000)
    shutil.copytree("set", "other")
    slip = boxes("ada", "pruned", key=False)[0]
    collect(scan(sat("ada", doubtful=[slip])), into="other")
    collect("other")
    Tab("omar", "other").open("./box").press("Chosen")
    tab = Tab().open("./box")
    tab.press("Not chosen")
    give(tab)
    collect("other")
    assert "Markers disagree" in tab.open("./box").text
    tab.press("Not chosen")
    assert standing() == {"ada": 6}
    link = pages_of("ada", tab).page.find("a", download=True)["href"]
    assert tab.download(link) == Path("scans.pdf").read_bytes()


def test_without_the_extra_the_file_is_kept_and_read_later(monkeypatch):
    with monkeypatch.context() as patch:
        no_extra(patch)
        assert 'pip install ".[scan]"' in collect(scan(sat("ada")))
        assert uploaded() == {"ada": "", "bob": "", "cyd": ""}
        link = Tab().follow("scans.pdf").page.find("a", download=True)["href"]
        assert Tab().download(link) == Path("scans.pdf").read_bytes()
    collect("scans.pdf")
    assert standing() == {"ada": UNMARKED}


def test_bad_files_are_named_the_others_are_read_and_nobody_gets_0(monkeypatch):
    good = scan(sat("ada"), "in/good.pdf")
    write("in/cut.pdf", good.read_bytes()[:2000])
    locked = PdfWriter(clone_from=good)
    locked.encrypt("secret", algorithm="RC4-128")
    locked.write("in/locked.pdf")
    Image.new("1", (7000, 7000)).save("in/huge.png")
    write("in/long.pdf", good.read_bytes() * 2)
    limit = good.stat().st_size * 3 // 2
    monkeypatch.setattr("plyset.workflows.disk.submission_files.MAX_SCAN_BYTES", limit)
    said = collect("in")
    assert "cut.pdf: this PDF is damaged" in said
    assert "locked.pdf: this PDF is encrypted" in said
    assert "huge.png: the page has more than the limit of 40,000,000 pixels" in said
    assert "larger than the limit of 1024 MB" in said
    give(Tab())
    assert uploaded() == {"ada": "6", "bob": "", "cyd": ""}


def test_another_exams_pages_hold_those_with_no_work_until_they_are_set_aside():
    ours = sat("ada")
    Path("set").rename("ours")
    generate(EXAM.replace("hall", "gym"), ["bob"], "--jobs", 1, handouts="pdf")
    pile = scan([*ours, *sat("bob")])
    shutil.rmtree("set")
    Path("ours").rename("set")
    assert "scans.pdf pages 3 and 4: the page is from another exam." in collect(pile)
    give(tab := Tab())
    assert uploaded() == {"ada": "6", "bob": "", "cyd": ""}
    tab.open("./").follow("pages 3 and 4").press("Set these pages aside")
    assert standing() == {"ada": 6}


def test_a_missing_page_and_a_cut_off_one_are_settled_by_better_scans():
    first, second = sat("ada")
    torn, area = first.copy(), layout_of("ada").parts["q1.pruned"].areas[-1]
    scale = first.width / layout_of("ada").pages[0].width
    torn.paste("white", [round(scale * x) for x in (0, area.top, 105, area.top + area.height)])
    assert "ada: page 2 is missing." in collect(scan([torn]))
    assert "some of page 1 is cut off" in Tab().text
    assert "q2.answer" not in Tab().text
    collect(scan([second, first]))
    give(Tab())
    assert standing() == {"ada": 6}


def test_a_page_that_is_lost_for_good_goes_to_a_marker():
    collect(scan(sat("ada")[:1]))
    (tab := Tab()).open("./student?id=ada").press("let it rest")
    assert "its page is missing" in tab.open("./answer?part=q2.answer").text
    tab.press("It is no answer")
    assert standing() == {"ada": 4}


def test_a_mark_does_not_apply_to_other_ink():
    collect(scan(sat("ada")))
    give(tab := Tab())
    collect(scan(sat("ada", written={"q2.answer": "6464"})[1:], "later.pdf"))
    assert standing() == {"ada": PAGE, "bob": ["unseen-file"], "cyd": ["unseen-file"]}
    assert "page 2 came twice with different ink" in tab.open("./").text
    later = pages_of("ada", tab).page.select("form.open [name=page]")[1]["value"]
    tab.press("Only this one counts", beside=later)
    assert standing() == {"ada": UNMARKED}
    tab.press("Undo")
    pages_of("ada", tab).press("Only this one counts")
    assert standing() == {"ada": 6}


def test_a_spare_needs_an_owner_and_its_later_page_follows():
    first, second = sat(SPARE, written={"name": "42", "q2.answer": "81"})
    collect(scan([first, *sat("ada")]))
    give(tab := Tab())
    assert uploaded() == {"ada": "6", "bob": "", "cyd": ""}
    tab.open("./").follow("scans.pdf page 1").press("Save", owner="bob")
    assert standing() == {"ada": 6, "bob": PAGE}
    collect(scan([second], "rest.pdf"))
    give(tab)
    assert standing() == {"ada": 6, "bob": 6}

    pages_of("bob", tab).press("Save", owner="ada")
    assert graded()[1]["ada"]["status"] == "conflict"
    tab.press("Only this one counts", beside="rest.pdf")
    assert standing() == {"ada": UNMARKED, "bob": ["unused-score"]}


def test_students_who_swapped_papers_are_marked_on_what_they_sat():
    collect(scan(sat("ada")))
    pages_of("ada").press("Save", owner="cyd")
    give(Tab())
    assert standing() == {"cyd": 6}
    assert "printed for ada" in graded()[1]["cyd"]["notes"][0]


def test_pages_with_no_code_are_placed_and_an_extra_sheet_reopens_the_handwriting():
    first, second = sat("ada")
    collect(scan([first, without_codes(second)]))
    tab = Tab().follow("scans.pdf page 2")
    assert "has 2 pages" in tab.press("Save", owner="ada", number="3", status=400)
    tab.press("Save", owner="ada", number="2")
    give(tab)
    assert standing() == {"ada": 6}

    collect(scan([extra_sheet()], "sheet.png"))
    assert standing() == {name: ["unseen-file"] for name in CLASS}
    tab.open("./").follow("sheet.png").press("Save", owner="ada")
    assert standing() == {"ada": UNMARKED}
    assert "Page 2, Extra sheet" in tab.open("./answer?part=q2.answer").text


def test_boxes_that_make_no_answer_wait_and_any_box_can_be_corrected():
    second_digit = boxes("ada", "value", key=False)[-1]
    collect(scan(sat("ada", crossed=[*boxes("ada", key=True), second_digit])))
    give(tab := Tab())
    assert "cannot go together" in tab.open("./answer?part=q1.value").text
    tab.press("Save the boxes", boxes=[means for _, means in boxes("ada", "value", key=True)])
    assert standing() == {"ada": 6}
    tab.open("./student?id=ada").follow("q1.pruned").press("Save the boxes", boxes=["none"])
    assert standing() == {"ada": 3}


def test_an_empty_paper_gets_no_0_unseen():
    collect(scan([*sat("ada", crossed=(), written={}), *sat("bob")]))
    tab = Tab()
    give(tab), give(tab)
    assert uploaded() == {"ada": "", "bob": "6", "cyd": "0"}
    assert "faint pencil" in tab.open("./").text


def test_a_scan_from_a_platform_must_be_its_senders():
    name = "Midterm_{}_attempt_2026-10-01-10-00-00_scan.pdf".format
    files = {name("ada"): "ada", name("bob"): "cyd"}
    sent = {file: scan(sat(student)).read_bytes() for file, student in files.items()}
    assert "it is cyd's paper, but Blackboard says" in collect(write("all.zip", zipped(sent)))
    assert standing() == {"ada": UNMARKED, "bob": ["unseen-file"], "cyd": ["unseen-file"]}
    Tab().follow(name("bob")).press("Save", owner="cyd")
    assert standing() == {"ada": UNMARKED, "cyd": UNMARKED}


def test_the_courses_site_has_a_students_pages_once_they_are_final_and_released():
    write("plyset.toml", 'roster = "roster.txt"')
    collect(scan([*sat("ada"), *sat("bob")]))
    decide("ada", "q2.answer", 2)
    plyset("release", "set")
    export()
    [page] = Path("site").rglob("feedback.html")
    assert page.read_text("utf-8").count("<image") == 2


def test_a_set_without_scan_reads_no_picture():
    pile = scan(sat("ada")[:1])
    shutil.rmtree("set")
    set_homework()
    assert "this is a PDF" in collect(pile)
