import runpy

from helpers import PROJECT


def test_the_gallery_is_what_the_registry_gives():
    docs = PROJECT / "docs"
    files = [docs / "gallery.md", *docs.glob("gallery/*")]
    stored = {file.relative_to(docs).as_posix(): file.read_text(encoding="utf-8") for file in files}
    is_current = stored == runpy.run_path(str(docs / "gallery.py"))["gallery"]()
    assert is_current, "The gallery is out of date. Run make gallery."
