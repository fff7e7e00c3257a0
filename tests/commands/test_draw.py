import json
import re
from pathlib import Path

import pytest

from helpers import TEXTBOOK, every_kind, generate, pdf_pages, pdf_text, plyset, write

TREE = json.dumps(TEXTBOOK)
IDS = ["q1", "q2", "q3"]


@pytest.mark.parametrize(
    ("suffix", "sign"),
    [("svg", b"<svg"), ("PNG", b"\x89PNG"), ("pdf", b"%PDF"), ("tex", b"{tikzpicture}")],
)
def test_each_format_is_drawn_the_same_every_time(suffix, sign):
    for name in ("one", "other"):
        assert (
            plyset("draw", TREE, "--out", f"{name}.{suffix}").stdout == f"Wrote {name}.{suffix}.\n"
        )
    assert sign in Path(f"one.{suffix}").read_bytes()
    assert Path(f"one.{suffix}").read_bytes() == Path(f"other.{suffix}").read_bytes()


def labels(pdf):
    """Older releases of pypdf put spaces between the letters of a picture."""
    return pdf_text(pdf).replace(" ", "")


def test_only_a_solved_tree_shows_the_search_and_it_follows_the_rules():
    plyset("draw", TREE, "--out", "plain.pdf")
    plyset("draw", TREE, "--out", "solved.pdf", "--solved", "--root", "min")
    assert "α" not in labels("plain.pdf")
    assert "β=12" in labels("solved.pdf")


def test_a_paper_gives_all_its_figures_or_one():
    generate(every_kind(), ["ada"])
    plyset("draw", "set/students/ada", "--out", "all.pdf", "--solved")
    plyset("draw", "set/students/ada", "--out", "one.pdf", "--question", "chance")
    assert all(name in labels("all.pdf") for name in ("minimax", "reorder", "CHANCE"))
    assert labels("one.pdf").count("a1") == 1
    for name, complaint in {"written": "no figure in written", "chanse": '"chance"?'}.items():
        call = ("draw", "set/students/ada", "--out", "x.svg", "--question", name)
        assert complaint in plyset(*call, code=2).stderr


@pytest.mark.parametrize(
    ("arguments", "complaint"),
    [
        ([TREE, "--out", "tree.jpg"], "Use .svg, .png, .pdf or .tex."),
        ([json.dumps([1] * 129), "--out", "tree.svg"], "at most 128 leaves"),
        ([TREE, "--out", "tree.svg", "--question", "q1"], "this is a tree"),
        (["[[1,", "--out", "tree.svg"], "the tree: "),
        ([TREE, "--out", "tree.svg", "--step", "0"], "a number from 1 to 15"),
        ([TREE, "--out", "tree.svg", "--step", "-1"], "a number from 1 to 15"),
        ([TREE, "--out", "tree.svg", "--step", "16"], "no step 16: the solution has 15 steps"),
        ([TREE, "--out", "tree.svg", "--step", "two"], "not a valid integer"),
        ([TREE, "--out", "tree.pdf", "--step", "1", "--steps"], "but not both"),
        ([TREE, "--out", "tree.gif", "--steps"], "Use .svg, .png, .pdf or .tex."),
        ([json.dumps([1] * 129), "--out", "tree.pdf", "--steps"], "at most 128 leaves"),
    ],
)
def test_a_bad_call_is_explained_and_writes_nothing(arguments, complaint):
    assert complaint in plyset("draw", *arguments, code=2).stderr
    assert list(Path().iterdir()) == []


def test_a_pdf_has_a_page_for_each_step_that_explain_prints():
    assert plyset("draw", TREE, "--steps", "--out", "a.pdf").stdout == "Wrote 15 steps: a.pdf.\n"
    lines = [line.strip() for line in plyset("explain", TREE).stdout.splitlines()]
    sentences = [line for line in lines if re.match(r"Enter |\w+ (is|returns) \d", line)]
    for sentence, page in zip(sentences, pdf_pages("a.pdf"), strict=True):
        assert "".join(sentence.split()) in "".join(page.extract_text().split())


def test_one_step_shows_the_search_so_far_and_is_that_file_of_the_series():
    wrote = plyset("draw", TREE, "--steps", "--out", "all/a.svg").stdout
    assert wrote == "Wrote 15 steps: all/a-01.svg to all/a-15.svg.\n"
    plyset("draw", TREE, "--step", 8, "--out", "one.svg")
    assert Path("one.svg").read_bytes() == Path("all/a-08.svg").read_bytes()
    before, after = (Path(f"all/a-0{n}.svg").read_text(encoding="utf-8") for n in (7, 8))
    assert ">β=2<" in after and ">β=2<" not in before
    assert "prune c5 and c6" in after and ">β=14<" not in after


def test_tikz_has_an_overlay_for_each_step_and_replaces_no_lecture():
    for _ in range(2):
        plyset("draw", TREE, "--steps", "--out", "a.tex")
    text = Path("a.tex").read_text(encoding="ascii")
    assert re.findall(r"\\only<(\d+)>", text) == [str(n) for n in range(1, 16)]
    assert text.count("{") == text.count("}") and text.count("documentclass") == 1
    write("lecture.tex", r"\documentclass{beamer}")
    assert "would be lost" in plyset("draw", TREE, "--steps", "--out", "lecture.tex", code=2).stderr


@pytest.fixture
def paper():
    kinds = ["mcts", "minimax", "chance", "nim"]
    assignment = "".join(f'[[question]]\nkind = "{kind}"\n' for kind in kinds)
    generate(f'seed = "a"\n{assignment}[[question]]\nkind = "written"\ntext = "Why?"', ["ada"])
    return "set/students/ada"


def test_no_node_moves_between_steps(paper):
    for source in (["[[1,[-100000,2]],[[7,8],9]]"], *([paper, "--question", q] for q in IDS)):
        plyset("draw", *source, "--steps", "--out", f"{source[-1][-2:]}/a.svg")
        files = [path.read_text(encoding="utf-8") for path in Path(source[-1][-2:]).glob("a*")]
        places = r'viewBox="[^"]+"|translate\([^)]+\)|<text [^>]+>[a-e]\d+<'
        [layout] = {tuple(re.findall(places, file)) for file in files}
        assert len(set(files)) > 4 and len(layout) > 8


def test_a_paper_gives_the_steps_of_each_question_that_has_a_figure(paper):
    plyset("draw", paper, "--steps", "--out", "a.tex")
    text = Path("a.tex").read_text(encoding="ascii")
    assert re.findall(r"(\d): step 1 of", text) == ["1", "2", "3", "4"]
    assert "U+" not in text
    several = plyset("draw", paper, "--step", 2, "--out", "a.svg", code=2).stderr
    assert "Add --question with q1, q2, q3 or q4." in several
    for option in (["--steps"], ["--question", "q1", "--step", 1]):
        handed_out = plyset("draw", paper, *option, "--out", f"{paper}/a.png", code=2).stderr
        assert "this is private" in handed_out


def test_steps_that_a_longer_search_left_are_named():
    assert not plyset("draw", "[[1,2],[3,4]]", "--steps", "--out", "s.svg").stderr
    assert "s-01.svg" in plyset("draw", "[1,2]", "--steps", "--out", "s.svg").stderr
