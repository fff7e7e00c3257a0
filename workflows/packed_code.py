"""Packing the running plyset and its libraries, for places where nothing can be installed."""

import io
import stat
import zipfile
from collections.abc import Collection, Iterator, Mapping
from importlib import import_module
from importlib.metadata import distribution
from pathlib import Path

_MARKING_PACKAGES = (
    "solutions",
    "generator",
    "formats",
    "exercises",
    "course",
    "grader",
    "workflows",
)
_MARKING_LIBRARIES = ("beautifulsoup4", "typing_extensions")
"""soupsieve is left out: bs4 works without it, and its releases may need a newer Python."""


def marking_code() -> dict[str, bytes]:
    """All that marking imports, with plyset laid out as one ordinary package."""
    files = {"plyset/__init__.py": b""}
    for package in _MARKING_PACKAGES:
        files.update(own_files(package, "**/*.py"))
    for library in _MARKING_LIBRARIES:
        files.update(library_files(library))
    return files


def own_files(package: str, pattern: str) -> Iterator[tuple[str, bytes]]:
    folder = Path(import_module(f"..{package}", __package__).__path__[0])
    for path in sorted(folder.glob(pattern)):
        yield f"plyset/{package}/{path.relative_to(folder).as_posix()}", path.read_bytes()


def library_files(library: str) -> Iterator[tuple[str, bytes]]:
    """The Python modules of an installed library, and its licence."""
    for file in distribution(library).files or ():
        if file.suffix == ".py":
            yield file.as_posix(), Path(str(file.locate())).read_bytes()
        elif file.name.startswith("LICENSE"):
            yield f"licenses/{library}/{file.name}", Path(str(file.locate())).read_bytes()


def zipped(files: Mapping[str, bytes], programs: Collection[str] = ()) -> bytes:
    """A zip that depends only on its files. Those named in `programs` are executable."""
    content = io.BytesIO()
    with zipfile.ZipFile(content, "w") as archive:
        for name, data in files.items():
            member = zipfile.ZipInfo(name)
            member.create_system = 3  # Unix, so that the modes count even when made on Windows
            member.external_attr = (stat.S_IFREG | (0o755 if name in programs else 0o644)) << 16
            archive.writestr(member, data, zipfile.ZIP_DEFLATED)
    return content.getvalue()
