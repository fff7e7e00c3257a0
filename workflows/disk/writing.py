"""Writing files so that a failure leaves what was there before."""

import errno
import os
import shutil
import stat
from collections.abc import Callable, Generator, Iterable, Iterator, Mapping, Sequence
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path
from typing import NamedTuple, TypeAlias

from ...solutions.errors import InputError
from .checksums import Checksums
from .places import beside
from .reading import describe_os_error
from .scratch import scratch_for, sweep

Files: TypeAlias = Iterable[tuple[str, bytes | None]]
"""The files of a folder, by their paths inside it. A content of None removes the file."""


class WriteError(InputError):
    """An output could not be written, and all that was written with it has been undone."""

    def __init__(self, path: Path, reason: str) -> None:
        super().__init__(f"cannot be written, so nothing changed: {reason}", places=[path])
        self.path, self.reason = path, reason


class _Move(NamedTuple):
    output: Path
    """The file or folder that the user named."""
    new: Path
    target: Path
    backup: Path


def encoded(text: str) -> bytes:
    """Encode text as UTF-8. A lone surrogate, which JSON allows, is written as its escape."""
    return text.encode("utf-8", "backslashreplace")


def for_spreadsheets(text: str) -> bytes:
    """Encode a CSV file that people will open. Excel takes it for UTF-8 only by its first mark."""
    return encoded("\ufeff" + text)


def write(path: Path, content: bytes | Files) -> None:
    write_all({path: content})


def write_all(outputs: Mapping[Path, bytes | Files]) -> None:
    """Write files and folders, all or none. None is written if somebody's work would be lost."""
    _write(outputs, Checksums)


def write_series(name: Path, files: Mapping[Path, bytes]) -> None:
    """As `write_all`, for files such as slides. They share the checksums of one name."""
    checksums = Checksums(name)
    _write(files, lambda _: checksums)


def replace_all(outputs: Mapping[Path, bytes | Files]) -> None:
    """As `write_all`, for places that are plyset's alone, such as a set. It keeps no checksums."""
    _write(outputs, lambda _: None)


def add_step_summary(markdown: str) -> None:
    """Add to the summary of a GitHub Actions step, if this is one."""
    if path := os.environ.get("GITHUB_STEP_SUMMARY"):
        with Path(path).open("ab") as file:
            file.write(encoded(markdown))


def _write(
    outputs: Mapping[Path, bytes | Files], checksums_of: Callable[[Path], Checksums | None]
) -> None:
    """Everything is written to scratch folders first, and then moved into place in its order.

    Each move is atomic, so a killed run leaves every file whole: the old one or the new one.
    """
    streams = {p: data for p, data in outputs.items() if isinstance(data, bytes) and _is_stream(p)}
    files = {path: content for path, content in outputs.items() if path not in streams}
    for folder in set(map(beside, files)):
        sweep(folder)
    with ExitStack() as stack:
        moves: list[_Move] = []
        records: dict[Path, _Move] = {}
        for path, content in files.items():
            with writing_to(path):
                scratch = stack.enter_context(scratch_for(path))
                checksums = checksums_of(path)
                moves += _staged(path, content, scratch, checksums)
                if checksums and checksums.content:
                    records[checksums.file] = _staged_checksums(path, scratch, checksums)
        for path, content in streams.items():
            with writing_to(path):
                path.write_bytes(content)
        _move_in([*records.values(), *moves])  # so that no file is ever without its checksum


def _is_stream(path: Path) -> bool:
    """Whether a path is a device or a pipe, which can be written to but not replaced."""
    return path.exists() and not (path.is_file() or path.is_dir())


def _staged_checksums(path: Path, scratch: Path, checksums: Checksums) -> _Move:
    move = _Move(path, scratch / "checksums", checksums.file, scratch / "old checksums")
    _stage(move, checksums.content)
    return move


def _staged(
    path: Path, content: bytes | Files, scratch: Path, checksums: Checksums | None
) -> Iterator[_Move]:
    """Write an output to its scratch folder, and yield the moves that will put it in place."""
    whole = _Move(path, scratch / "new", path.resolve(), scratch / "old")
    is_new_folder = not (isinstance(content, bytes) or whole.target.exists())
    if is_new_folder:
        whole.new.mkdir()
        yield whole
    for name, data in [("", content)] if isinstance(content, bytes) else content:
        move = _Move(path, whole.new / name, whole.target / name, whole.backup / name)
        old = move.target.read_bytes() if not is_new_folder and move.target.is_file() else None
        if data != old or not name:  # a build tool looks at the time of the file that it named
            _stage(move, data)
            if not is_new_folder:
                yield move
        if checksums:
            checksums.admit(path / name, old, data)


def _stage(move: _Move, content: bytes | None) -> None:
    if move.target.is_dir():
        raise IsADirectoryError(errno.EISDIR, "")
    exists = move.target.exists()
    # Renaming over a file ignores its permissions, so they are checked here.
    if exists and not (
        move.target.stat().st_mode & stat.S_IWUSR and os.access(move.target, os.W_OK)
    ):
        advice = "Make it writable, or name another output."
        raise WriteError(move.output, f"{move.target.name} is read-only. {advice}")
    if content is not None:
        _with_parents(move.new).write_bytes(content)
        if exists:
            shutil.copymode(move.target, move.new)


def _move_in(moves: Sequence[_Move]) -> None:
    begun: list[_Move] = []
    try:
        for move in moves:
            with writing_to(move.output):
                if move.target.exists():
                    shutil.copy2(move.target, _with_parents(move.backup))
                begun.append(move)
                _put(move.new, move.target)
    except BaseException as error:
        if stuck := [move for move in reversed(begun) if not _undone(move)]:
            problem = "writing failed part of the way, and some files are new. Run it again."
            raise InputError(problem, places=[stuck[0].output]) from error
        raise


def _undone(move: _Move) -> bool:
    try:
        if move.new.exists():  # it was never moved
            return True
        if move.target.is_dir():
            move.target.rename(move.new)
        else:
            _put(move.backup, move.target)
    except OSError:
        return False
    return True


def _put(source: Path, target: Path) -> None:
    """Move the source to the target, or remove the target if there is no source."""
    if source.exists():
        source.replace(_with_parents(target))
        return
    target.unlink(missing_ok=True)
    with suppress(OSError):
        target.parent.rmdir()  # only if that left it empty


def _with_parents(path: Path) -> Path:
    if not path.parent.is_dir():
        path.parent.mkdir(parents=True)
    return path


@contextmanager
def writing_to(path: Path) -> Generator[None]:
    try:
        yield
    except OSError as error:
        raise WriteError(path, describe_os_error(error)) from None
    except UnicodeEncodeError as error:
        letters = error.object[error.start : error.end]
        reason = (
            f'this system\'s file names cannot hold "{letters}". Set PYTHONUTF8=1 and try again.'
        )
        raise WriteError(path, reason) from None
