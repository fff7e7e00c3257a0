"""Autograders that carry this very version of plyset, since no package index has it."""

import io
import stat
import zipfile
from collections.abc import Iterator
from importlib import import_module
from pathlib import Path

from ..solutions.errors import InputError
from .files import SET_FILE, load_set, set_file
from .writing import write_file, write_folder

_PLATFORMS = Path(__file__).parent / "platforms"
_MARKING = ("solutions", "generator", "exercises", "grader", "workflows")


def gradescope(set_path: Path, out: Path) -> None:
    load_set(set_path)
    if out.suffix.lower() != ".zip":
        raise InputError(f"{out}: an autograder is a zip. Give a name such as autograder.zip.")
    scripts = {"setup.sh": _script("setup.sh"), "run_autograder": _script("run_autograder.sh")}
    files = {**scripts, SET_FILE: set_file(set_path).read_bytes(), **dict(_own_source())}
    content = io.BytesIO()
    with zipfile.ZipFile(content, "w") as archive:
        for name, data in files.items():
            member = zipfile.ZipInfo(name)
            member.create_system = 3  # Unix, so that the modes count even when made on Windows
            member.external_attr = (stat.S_IFREG | (0o755 if name in scripts else 0o644)) << 16
            archive.writestr(member, data, zipfile.ZIP_DEFLATED)
    write_file(out, content.getvalue())


def github(set_path: Path, out: Path) -> None:
    """The same for every student, so nothing of the set goes into it."""
    load_set(set_path)
    source = ((f".plyset/{name}", data) for name, data in _own_source())
    write_folder(out, [(".github/workflows/plyset.yml", _script("workflow.yml")), *source])


def _script(name: str) -> bytes:
    """With Unix line ends, even from a checkout on Windows."""
    return (_PLATFORMS / name).read_bytes().replace(b"\r\n", b"\n")


def _own_source() -> Iterator[tuple[str, bytes]]:
    """The modules that are running now, laid out as one ordinary package."""
    yield "plyset/__init__.py", b""
    for package in _MARKING:
        folder = Path(import_module(f"..{package}", __package__).__path__[0])
        for path in sorted(folder.rglob("*.py")):
            yield f"plyset/{package}/{path.relative_to(folder).as_posix()}", path.read_bytes()
