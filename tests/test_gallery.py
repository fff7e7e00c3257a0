import runpy
from pathlib import Path

from helpers import PROJECT, TEXTBOOK, plyset
from plyset.exercises.kinds import KINDS


def test_the_gallery_is_current_for_the_kinds_that_it_has():
    """A new kind joins it when `make gallery` is run, at the next release."""
    folder = PROJECT / "docs" / "reference"
    files = [folder / "gallery.md", *folder.glob("gallery/*")]
    stored = {
        file.relative_to(folder).as_posix(): file.read_text(encoding="utf-8") for file in files
    }
    kinds = [name for name in KINDS if f"\n## {name}\n" in stored["gallery.md"]]
    is_current = stored == runpy.run_path(str(PROJECT / "docs/gallery.py"))["gallery"](kinds)
    assert is_current, "The gallery is out of date. Run make gallery."


def test_the_readmes_picture_is_what_its_command_draws():
    plyset("draw", TEXTBOOK, "--solved", "--out", "tree.svg")
    assert Path("tree.svg").read_bytes() == (PROJECT / "docs/pictures/solved.svg").read_bytes()
