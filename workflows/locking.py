"""One job at a time on a folder. The system lets go of the lock if the job is killed."""

import os
import sys
from collections.abc import Generator
from contextlib import contextmanager
from pathlib import Path

from ..solutions.errors import InputError
from .writing import beside, sweep, writing_to


@contextmanager
def exclusively(folder: Path) -> Generator[None]:
    """Hold a folder, which need not exist yet, and clear away what a killed job left."""
    lock = beside(folder) / f".{folder.resolve().name}.plyset-lock"
    with writing_to(folder):
        lock.parent.mkdir(parents=True, exist_ok=True)
        try:
            handle = _take(lock)
        except (BlockingIOError, FileExistsError):
            raise InputError(
                f"{folder}: another plyset is at work on it. Let that finish."
            ) from None
    try:
        sweep(folder)
        yield
    finally:
        if sys.platform != "win32":
            lock.unlink(missing_ok=True)
        os.close(handle)


def _take(lock: Path) -> int:
    if sys.platform == "win32":
        return os.open(lock, os.O_CREAT | os.O_EXCL | os.O_TEMPORARY)
    import fcntl

    handle = os.open(lock, os.O_CREAT | os.O_RDWR, 0o666)
    try:
        fcntl.flock(handle, fcntl.LOCK_EX | fcntl.LOCK_NB)
        # The job before may have removed this file between its opening and its locking.
        if not (lock.exists() and os.path.samestat(os.fstat(handle), lock.stat())):
            raise BlockingIOError
    except BlockingIOError:
        os.close(handle)
        raise
    except OSError:
        pass  # some network file systems have no locks, and that must not stop the work
    return handle
