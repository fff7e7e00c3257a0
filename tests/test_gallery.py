import runpy
from pathlib import Path

from helpers import PROJECT, TEXTBOOK, plyset


def test_the_gallery_is_what_the_registry_gives():
    folder = PROJECT / "docs" / "reference"
    files = [folder / "gallery.md", *folder.glob("gallery/*")]
    stored = {
        file.relative_to(folder).as_posix(): file.read_text(encoding="utf-8") for file in files
    }
    is_current = stored == runpy.run_path(str(PROJECT / "docs/gallery.py"))["gallery"]()
    assert is_current, "The gallery is out of date. Run make gallery."


def test_the_readmes_picture_is_what_its_command_draws():
    plyset("draw", TEXTBOOK, "--solved", "--out", "tree.svg")
    assert Path("tree.svg").read_bytes() == (PROJECT / "docs/pictures/solved.svg").read_bytes()
