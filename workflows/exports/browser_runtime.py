"""The files that let a static site run plyset in the browser."""

import hashlib
import json
from base64 import b64encode
from collections.abc import Mapping
from pathlib import Path

from ...formats.json_values import dumps
from ...formats.zips import zipped
from ...handouts.web.render import source
from ...solutions.errors import InputError, at
from ..disk.places import BROWSER_CODE, BROWSER_FOLDER
from ..disk.reading import MAX_LARGE_FILE_BYTES, read_bytes
from ..disk.writing import encoded
from .packed_code import Library, library_files, marking_code, package_files

PYODIDE_VERSION = "314.0.8"
PYODIDE_ADDRESS = f"https://cdn.jsdelivr.net/npm/pyodide@{PYODIDE_VERSION}/"
"""The CDN's copy of the npm package, which is what the hashes below were taken from."""

_PYODIDE_FILES = {
    "pyodide.mjs": "sha256-G7jMFPlAWqp81OAMEu3QqFOd6cwCZhjW7lqWY/Nn3HA=",
    "pyodide.asm.mjs": "sha256-IlFLi+aYDiigLIsdY4fOjf5mb8Tt+NVHz/Xc4p/02XI=",
    "pyodide.asm.wasm": "sha256-4U1JzsqbSg4nTqkY86iY3i04gLblVzps/hoiZ+zHAyk=",
    "python_stdlib.zip": "sha256-K9M5ShRb+75bvJ2darkTaru5hsb+9sFCs6KWIieqXCg=",
    "pyodide-lock.json": "sha256-XcL8EZEIvBSMdFfchudnW1yH4cr9QgucNMHq73s2wBA=",
}
_PYODIDE_BYTES = 13_530_536
_PACKAGE_FILE = "package.json"
"""It names the runtime's version, its licence and the place of its source."""

_PAGE_LIBRARIES = (Library("Jinja2", "jinja2"), Library("MarkupSafe", "markupsafe"))
_MARKDOWN_LIBRARIES = (
    Library("markdown-it-py", "markdown_it"),
    Library("mdurl", "mdurl"),
    Library("pylatexenc", "pylatexenc"),
)


def runtime_files(
    runtime: Path | None, more: Mapping[str, bytes], *, markdown: bool
) -> dict[str, bytes | None]:
    """The runtime's files and some more beside them, by their paths in a site.

    With no `runtime`, Pyodide loads from its CDN, and a copy from an earlier export is removed.
    """
    copied = _copied(runtime) if runtime else dict.fromkeys([*_PYODIDE_FILES, _PACKAGE_FILE])
    code = _code(markdown=markdown)
    setup = {
        "pyodide": "pyodide/" if runtime else PYODIDE_ADDRESS,
        "files": _PYODIDE_FILES,
        "bytes": _PYODIDE_BYTES + len(code),
    }
    files = {
        BROWSER_CODE: code,
        "setup.json": encoded(dumps(setup)),
        **{name: encoded(source(f"practice/{name}")) for name in ("python.js", "python_worker.js")},
        **{f"pyodide/{name}": data for name, data in copied.items()},
        **more,
    }
    return {f"{BROWSER_FOLDER}/{name}": data for name, data in files.items()}


def _code(*, markdown: bool) -> bytes:
    files = {**marking_code(), **dict(package_files("handouts")), **library_files(*_PAGE_LIBRARIES)}
    if markdown:
        files.update(library_files(*_MARKDOWN_LIBRARIES))
    return zipped(files)


def _copied(runtime: Path) -> dict[str, bytes]:
    advice = f"Run npm install pyodide@{PYODIDE_VERSION}, and give node_modules/pyodide."
    if (version := _version(runtime)) != PYODIDE_VERSION:
        found = f"this is Pyodide {version}" if version else "the package pyodide is not here"
        raise InputError(f"{runtime}: {found}. {advice}")
    files: dict[str, bytes] = {}
    for name in (*_PYODIDE_FILES, _PACKAGE_FILE):
        with at(runtime / name):
            if not (runtime / name).is_file():
                raise InputError(f"this file of the runtime is missing. {advice}")
            files[name] = read_bytes(runtime / name, MAX_LARGE_FILE_BYTES)
            if name in _PYODIDE_FILES and _hash(files[name]) != _PYODIDE_FILES[name]:
                raise InputError(f"this file of the runtime has been changed. {advice}")
    return files


def _hash(content: bytes) -> str:
    return f"sha256-{b64encode(hashlib.sha256(content).digest()).decode()}"


def _version(runtime: Path) -> str | None:
    try:
        package = json.loads((runtime / _PACKAGE_FILE).read_bytes())
        return package["version"] if package["name"] == "pyodide" else None
    except (OSError, ValueError, LookupError, TypeError):
        return None
