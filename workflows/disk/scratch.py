"""The hidden folders in which outputs are written, before they are moved into place."""

import os
import re
import shutil
import sys
from collections.abc import Generator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import IO

from .places import beside

_NAME = re.compile(r"\..*\.plyset-[0-9a-f]{12}")
_IN_USE = "in-use"


def is_scratch(name: str) -> bool:
    return bool(_NAME.fullmatch(name))


@contextmanager
def scratch_for(output: Path) -> Generator[Path]:
    scratch = beside(output) / f".{output.resolve().name[:50]}.plyset-{os.urandom(6).hex()}"
    new_parents = [parent for parent in scratch.parents if not parent.exists()]
    scratch.mkdir(parents=True)
    try:
        with (scratch / _IN_USE).open("ab") as sign:
            _lock(sign)
            yield scratch
    finally:
        shutil.rmtree(scratch, ignore_errors=True)
        with suppress(OSError):
            for parent in new_parents:
                parent.rmdir()  # only if nothing was put in it


def sweep(folder: Path) -> None:
    """Remove the scratch folders of runs that were killed. They may have solutions in them."""
    for scratch in folder.glob(".*.plyset-*"):
        if is_scratch(scratch.name) and not scratch.is_symlink():
            with suppress(OSError):
                with (scratch / _IN_USE).open("ab") as sign:
                    if not _lock(sign):
                        continue
                (scratch / _IN_USE).unlink()  # Windows refuses this while a run has it open
                shutil.rmtree(scratch)


def _lock(file: IO[bytes]) -> bool:
    """Lock a file until it is closed or its process ends. False if another run has it.

    Exported autograders write files too, and they do not carry the library filelock.
    """
    if sys.platform != "win32":
        import fcntl

        try:
            fcntl.flock(file, fcntl.LOCK_EX | fcntl.LOCK_NB)
        except OSError as error:  # some network drives have no locks at all
            return not isinstance(error, BlockingIOError)
    return True
