"""An export has whole copies of its libraries, however they were installed, or it is refused."""

import shutil
import sys
from pathlib import Path

import pytest

from helpers import write
from plyset.solutions.errors import InputError
from plyset.workflows.exports.packed_code import Library, library_files

BROTH = Library("clear-broth", "broth")
INFO = "clear_broth-1.dist-info"
CODE = {"broth/__init__.py": "from .pot import lid", "broth/pot/lid.py": "SIZE = 1"}
WHOLE = {**CODE, "broth/pot/__init__.py": "", "licenses/clear-broth/COPYING": "Free to all."}


@pytest.fixture
def packed(monkeypatch):
    """A library in lib/ with no list of its files, and what is packed of it from some places."""
    for name, text in WHOLE.items():
        write(f"lib/{name.replace('licenses/clear-broth', f'{INFO}/licenses')}", text)
    write(f"lib/{INFO}/METADATA", "Name: clear-broth\nVersion: 1\nLicense-File: COPYING\n")

    def pack(*places):
        for place in places:
            monkeypatch.syspath_prepend(Path(place).resolve())
        return {name: data.decode() for name, data in library_files(BROTH).items()}

    yield pack
    library_files.cache_clear()
    for name in [name for name in sys.modules if name.startswith("broth")]:
        del sys.modules[name]


def test_a_library_with_no_list_of_files_is_whole(packed):
    assert packed("lib") == WHOLE


def test_an_editable_library_is_whole(packed):
    write(f"lib/{INFO}/RECORD", "broth.pth,,\n")
    shutil.move("lib/broth", "checkout/broth")
    assert packed("lib", "checkout") == WHOLE


def test_a_zipped_library_is_whole(packed):
    assert packed(shutil.make_archive("lib", "zip", "lib")) == WHOLE


def test_a_library_whose_licence_was_left_out_comes_with_its_metadata(packed):
    shutil.rmtree(f"lib/{INFO}/licenses")
    assert "licenses/clear-broth/METADATA" in packed("lib")


def test_a_library_with_no_metadata_is_refused(packed):
    shutil.rmtree(f"lib/{INFO}")
    with pytest.raises(InputError, match="clear-broth, but its licence is not installed"):
        packed("lib")


@pytest.mark.parametrize("needed", ["click", "never_installed"])
def test_a_library_that_needs_one_that_is_not_packed_is_refused(packed, needed):
    write("lib/broth/pot/lid.py", f"import {needed}")
    with pytest.raises(InputError, match=f"would not run: .*No module named '{needed}'"):
        packed("lib")
