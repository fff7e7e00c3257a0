"""The one rule for outputs: plyset replaces only what it wrote, and nobody has changed since.

A hidden file beside each output has the checksums of all that plyset has written there. The older
ones stay, so a file is still known after a killed run, or when git brings an earlier one back.
"""

import hashlib
from pathlib import Path

from ...solutions.errors import InputError
from .own_files import looks_untouched
from .places import beside

CHECKSUM_SUFFIX = ".plyset-checksum"


class Checksums:
    """Those of one output: a file, a folder, or a series of files."""

    def __init__(self, output: Path) -> None:
        name = output.resolve().name.encode(errors="surrogateescape")[:200].decode(errors="ignore")
        self.file = beside(output) / f".{name}{CHECKSUM_SUFFIX}"
        self._earlier = set(self.file.read_bytes().split() if self.file.is_file() else ())
        self._all = set(self._earlier)

    def admit(self, path: Path, old: bytes | None, new: bytes | None) -> None:
        """Record a file's new content, or refuse it if somebody's work would be lost."""
        if old and old != new and not self.knows(old):
            if self._earlier:
                raise _would_be_lost(path, "it has been edited since plyset wrote it")
            if not looks_untouched(path, old, new or b""):
                raise _would_be_lost(path, "this may be somebody's own work")
        if new:
            self._all.add(_checksum(new))

    def knows(self, content: bytes) -> bool:
        return _checksum(content) in self._earlier

    @property
    def content(self) -> bytes:
        return b"".join(each + b"\n" for each in sorted(self._all))


def is_as_written(path: Path) -> bool:
    return path.is_file() and Checksums(path).knows(path.read_bytes())


def _checksum(content: bytes) -> bytes:
    return hashlib.sha256(content).hexdigest().encode()


def _would_be_lost(path: Path, cause: str) -> InputError:
    advice = "Move or delete it, or name another output."
    return InputError(f"{path}: {cause}, and would be lost. {advice}")
