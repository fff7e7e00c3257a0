"""Reading the files that a user names, with errors that name them too."""

import os
import sys
from collections.abc import Callable
from pathlib import Path
from typing import TypeVar

from ...course.papers import Paper, read_paper
from ...formats import lenient_json
from ...formats.encoding import Decoded, decode
from ...formats.file_checks import MAX_BYTES, too_large
from ...solutions.errors import InputError, at
from ..progress import Watcher

T = TypeVar("T")

MAX_LARGE_FILE_BYTES = 64 * 1024 * 1024
"""The limit on a paper, a roster or a tree. A million leaves fit in it."""


def describe_os_error(error: OSError) -> str:
    if isinstance(error, FileNotFoundError):
        return "there is no such file or folder. Check the name."
    if isinstance(error, IsADirectoryError):
        return "this is a folder. Name a file."
    return f"{(error.strerror or str(error)).lower()}."


def read_bytes(path: Path, limit: int = MAX_BYTES) -> bytes:
    try:
        with open(path, "rb", opener=_without_waiting) as file:
            # Reading with a large limit allocates that much, so small files are tried first.
            data = file.read(65_536)
            data += file.read(limit + 1 - len(data)) if len(data) == 65_536 else b""
    except OSError as error:
        raise InputError(describe_os_error(error)) from None
    if len(data) > limit:
        raise too_large(limit)
    return data


def _without_waiting(path: str, flags: int) -> int:
    """Open a file without blocking, since a named pipe with no writer would block for ever."""
    if sys.platform == "win32":
        return os.open(path, flags)
    handle = os.open(path, flags | os.O_NONBLOCK)
    os.set_blocking(handle, True)
    return handle


def load(
    path: Path,
    read: Callable[[str], T],
    watcher: Watcher,
    limit: int = MAX_BYTES,
    decode: Callable[[bytes], Decoded] = decode,
) -> T:
    with at(path):
        decoded = decode(read_bytes(path, limit))
        for notice in decoded.notices:
            watcher.notice(f"{path}: {notice}")
        return read(decoded.text)


def load_sheet(path: Path, read: Callable[[str], T], watcher: Watcher) -> T:
    """As `load`, for a roster or another sheet. `read` gets a workbook as CSV too."""
    from ...formats.workbooks import decode_sheet  # it is slow to import, and `check` needs none

    return load(path, read, watcher, MAX_LARGE_FILE_BYTES, decode_sheet)


def load_paper(path: Path, watcher: Watcher) -> Paper:
    """Load a paper from paper.json, or from a student's folder."""
    file = path / "paper.json" if path.is_dir() else path
    return load(
        file, lambda text: read_paper(lenient_json.loads(text)), watcher, MAX_LARGE_FILE_BYTES
    )
