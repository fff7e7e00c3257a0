"""Swapping a folder for a changed copy in one step, which not even a kill can leave half done."""

import ctypes
import os
import shutil
import sys
from collections.abc import Iterable
from pathlib import Path

_HERE, _SWAP = -100, 2  # Linux's AT_FDCWD; and RENAME_EXCHANGE, which macOS calls RENAME_SWAP


def exchange_in(names: Iterable[str], new: Path, folder: Path, copy: Path) -> bool:
    """Give a folder the named files of `new`, or remove those that `new` lacks.

    Returns False, with nothing changed, where the system cannot do this.
    """
    if Path.cwd().is_relative_to(folder):
        return False  # the shell would be left standing in the old one
    try:
        shutil.copytree(folder, copy, symlinks=True, copy_function=os.link)
        linked = {path.lstat().st_ino for path in copy.rglob("*")}
        for name in names:
            (copy / name).unlink(missing_ok=True)
            if (new / name).exists():
                (copy / name).parent.mkdir(parents=True, exist_ok=True)
                os.link(new / name, copy / name)
    except OSError:
        return False
    if not _exchange(copy, folder):
        return False
    # Whatever somebody saved into the old folder meanwhile is theirs to keep.
    for path in list(copy.rglob("*")):
        if path.is_file() and not path.is_symlink() and path.lstat().st_ino not in linked:
            os.renames(path, folder / path.relative_to(copy))
    return True


def _exchange(one: Path, other: Path) -> bool:
    if sys.platform == "win32":
        return False
    system, first, second = ctypes.CDLL(None), os.fsencode(one), os.fsencode(other)
    if hasattr(system, "renameat2"):
        return system.renameat2(_HERE, first, _HERE, second, _SWAP) == 0
    return hasattr(system, "renamex_np") and system.renamex_np(first, second, _SWAP) == 0
