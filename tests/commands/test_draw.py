import json
from pathlib import Path

import pytest

from helpers import TEXTBOOK, every_kind, generate, pdf_text, plyset

TREE = json.dumps(TEXTBOOK)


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


def test_only_a_solved_tree_shows_the_search_and_it_follows_the_rules():
    plyset("draw", TREE, "--out", "plain.pdf")
    plyset("draw", TREE, "--out", "solved.pdf", "--solved", "--root", "min")
    assert "α" not in pdf_text("plain.pdf")
    assert "β=12" in pdf_text("solved.pdf")


def test_a_paper_gives_all_its_figures_or_one():
    generate(every_kind(), ["ada"])
    plyset("draw", "set/students/ada", "--out", "all.pdf", "--solved")
    plyset("draw", "set/students/ada", "--out", "one.pdf", "--question", "chance")
    assert all(name in pdf_text("all.pdf") for name in ("minimax", "reorder", "CHANCE"))
    assert pdf_text("one.pdf").count("a1") == 1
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
    ],
)
def test_a_bad_call_is_explained_and_writes_nothing(arguments, complaint):
    assert complaint in plyset("draw", *arguments, code=2).stderr
    assert list(Path().iterdir()) == []
