"""Packing the running plyset and its libraries, for places where nothing can be installed.

Modules are found as Python finds them. An installer's list of files may be absent or untrue.
"""

import inspect
import subprocess
import sys
from collections.abc import Collection, Iterator, Mapping
from functools import cache
from importlib import import_module, metadata, resources
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import TYPE_CHECKING, NamedTuple

from ...formats.zips import zipped
from ...solutions.errors import InputError
from ...solutions.phrases import listed

if TYPE_CHECKING:
    from importlib.abc import Traversable


class Library(NamedTuple):
    name: str
    module: str


_MARKING_PACKAGES = (
    "solutions",
    "generator",
    "formats",
    "exercises",
    "course",
    "grader",
    "workflows",
)
_MARKING_LIBRARIES = (
    Library("beautifulsoup4", "bs4"),
    Library("typing_extensions", "typing_extensions"),
)
"""soupsieve is left out: bs4 works without it, and its releases may need a newer Python."""
_USUAL_LICENCES = ("LICENSE", "LICENSE.txt", "LICENSE.rst")
_CURE = "Install plyset with pip in a new virtual environment, and export from there."


def marking_code() -> dict[str, bytes]:
    """All that marking imports, with plyset laid out as one ordinary package."""
    files = {"plyset/__init__.py": b"", **library_files(*_MARKING_LIBRARIES)}
    for package in _MARKING_PACKAGES:
        files.update(package_files(package))
    return files


def package_files(package: str) -> Iterator[tuple[str, bytes]]:
    """The modules of one of plyset's packages, and what its web pages are made from."""
    for name, file in _walk(resources.files(f"plyset.{package}"), f"plyset/{package}"):
        if name.endswith((".py", ".html", ".css", ".js")):
            yield name, file.read_bytes()


def zone_files(name: str) -> dict[str, bytes]:
    """A `tzdata` package that has one time zone, for a system that has none."""
    rules = f"zoneinfo/{name}"
    packages = ("tzdata" / folder for folder in Path(rules).parents)
    return {
        **{f"{package.as_posix()}/__init__.py": b"" for package in packages},
        "tzdata/zones": name.encode(),
        f"tzdata/{rules}": resources.files("tzdata").joinpath(rules).read_bytes(),
    }


@cache
def library_files(*libraries: Library) -> Mapping[str, bytes]:
    """The modules and licences of some installed libraries, which must need no other."""
    files: dict[str, bytes] = {}
    for library in libraries:
        files.update(_modules(library))
        files.update(_licences(library))
    _check_imports(files, libraries)
    return files


def _walk(folder: "Traversable", path: str) -> Iterator[tuple[str, "Traversable"]]:
    """The files under a folder, which may be in a zip."""
    for entry in sorted(folder.iterdir(), key=lambda entry: entry.name):
        if entry.is_dir():
            yield from _walk(entry, f"{path}/{entry.name}")
        else:
            yield f"{path}/{entry.name}", entry


def _modules(library: Library) -> dict[str, bytes]:
    try:
        module = import_module(name := library.module)
    except ImportError as error:
        raise _would_not_run(library.name, str(error)) from None
    if not hasattr(module, "__path__"):
        return {f"{name}.py": inspect.getsource(module).encode()}
    files = _walk(resources.files(module), name)
    return {path: file.read_bytes() for path, file in files if path.endswith(".py")}


def _licences(library: Library) -> dict[str, bytes]:
    """Some installers leave the licence's file out. The metadata then names it, and its owner."""
    try:
        installed = metadata.distribution(library.name)
    except metadata.PackageNotFoundError:
        problem = f"the export needs a copy of {library.name}, but its licence is not installed."
        raise InputError(f"{problem} {_CURE}") from None
    declared: list[str] = installed.metadata.get_all("License-File") or []
    recorded = (file.name for file in installed.files or () if file.name.startswith("LICENSE"))
    found = {
        Path(name).name: text
        for name in sorted({*declared, *recorded, *_USUAL_LICENCES})
        if (text := installed.read_text(f"licenses/{name}") or installed.read_text(name))
    }
    about = installed.read_text("METADATA") or installed.read_text("PKG-INFO")
    texts = found or {"METADATA": about or ""}
    return {f"licenses/{library.name}/{name}": text.encode() for name, text in texts.items()}


def _check_imports(files: Mapping[str, bytes], libraries: Collection[Library]) -> None:
    """Import the copies in a Python that sees nothing else, as they will be on the platform."""
    modules = ", ".join(library.module for library in libraries)
    program = f"import sys; sys.path.insert(0, sys.argv[1]); import {modules}"
    with TemporaryDirectory() as folder:
        (archive := Path(folder, "libraries.zip")).write_bytes(zipped(files))
        command = [sys.executable, "-I", "-S", "-W", "ignore", "-c", program, str(archive)]
        run = subprocess.run(command, capture_output=True, text=True, errors="replace", check=False)
    if run.returncode:
        names = listed(library.name for library in libraries)
        raise _would_not_run(names, run.stderr.strip().rpartition("\n")[2])


def _would_not_run(names: str, reason: str) -> InputError:
    return InputError(f"the export's copy of {names} would not run: {reason}. {_CURE}")
