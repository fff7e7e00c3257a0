"""The one rule for outputs: plyset replaces only what it wrote, and nobody has changed since.

A hidden file beside each output has the checksums of all that plyset has written there. The older
ones stay, so a file is still known after a killed run, or when git brings an earlier one back.
"""

from pathlib import Path

from ...solutions.errors import InputError
from .own_files import looks_untouched
from .places import beside
from .stamps import checksum, has_stamp, is_as_stamped

CHECKSUM_SUFFIX = ".plyset-checksum"


class Checksums:
    """Those of one output, which is a file or a folder."""

    def __init__(self, output: Path) -> None:
        self.file = checksum_file(output)
        self._earlier = set(self.file.read_bytes().split() if self.file.is_file() else ())
        self._all = set(self._earlier)

    def admit(self, path: Path, old: bytes | None, new: bytes | None) -> None:
        """Record a file's new content, or refuse it if somebody's work would be lost."""
        if old and old != new and (loss := self._loss(path, old, new or b"")):
            raise InputError(
                f"{path}: {loss}, and would be lost. Move or delete it, or name another output."
            )
        if new and not is_as_stamped(new):
            self._all.add(checksum(new))

    def knows(self, content: bytes) -> bool:
        return checksum(content) in self._earlier

    @property
    def content(self) -> bytes:
        return b"".join(each + b"\n" for each in sorted(self._all))

    def _loss(self, path: Path, old: bytes, new: bytes) -> str:
        gains_only_its_stamp = checksum(old) in new
        if self.knows(old) or is_as_stamped(old) or gains_only_its_stamp:
            return ""
        if self._earlier or has_stamp(old):
            return "it has been edited since plyset wrote it"
        return "" if looks_untouched(path, old, new) else "this may be somebody's own work"


def checksum_file(output: Path) -> Path:
    name = output.resolve().name.encode(errors="surrogateescape")[:200].decode(errors="ignore")
    return beside(output) / f".{name}{CHECKSUM_SUFFIX}"


def is_as_written(path: Path) -> bool:
    return path.is_file() and Checksums(path).knows(path.read_bytes())
