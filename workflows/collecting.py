"""Finding every file in the files, folders and zips that are offered for grading."""

import io
import re
import stat
import struct
import zipfile
import zlib
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import IO

from ..exercises.decoding import MOST_BYTES, too_large
from ..grader.platforms import GRADESCOPE_INDEX, Stamp, gradescope_submitters
from ..grader.submissions import Offer, Submission, read_submission
from ..solutions.errors import InputError
from .files import LARGE_FILE, read_bytes, why

MOST_ZIPPED_FILES = 200_000

_LITTER = {
    *(".ds_store", "thumbs.db", "desktop.ini", "__macosx", ".gitkeep", ".gitignore"),
    *(".git", ".github", ".plyset", ".venv", "__pycache__"),
}
_LINK = "this is a link, and links are not followed. Copy the file in."
_ZIP_FAULTS = (
    zipfile.BadZipFile,
    zlib.error,
    struct.error,
    OSError,
    EOFError,
    RuntimeError,  # an encrypted member, or an unknown method of compression
    ValueError,
)


@dataclass(frozen=True)
class Found:
    """Something on disk that has yet to be opened."""

    path: Path
    place: Sequence[str]
    problem: str = ""


def find(paths: Iterable[Path]) -> list[Found]:
    """Everything under some paths, each thing once however often it is named."""
    found: dict[Path, Found] = {}
    for path in paths:
        if not path.exists():
            raise InputError(f"{path}: there is no such file or folder. Check the name.")
        real = path.resolve()
        place = (path.absolute().name, path.absolute().parent.name)
        entries = _walk(path, (real.name,)) if path.is_dir() else [Found(path, place)]
        for entry in entries:
            found.setdefault(real / entry.path.relative_to(path), entry)
    return list(found.values())


def _walk(folder: Path, place: Sequence[str]) -> Iterator[Found]:
    try:
        paths = sorted(folder.iterdir())
    except OSError as error:
        yield Found(folder, place, f"the folder cannot be opened: {why(error)}")
        return
    for path in paths:
        here = (path.name, *place)
        if path.is_symlink():
            yield Found(path, here, _LINK)
        elif path.is_dir() and not _is_litter(here):
            yield from _walk(path, here)
        else:
            yield Found(path, here)


def read_all(found: Iterable[Found]) -> tuple[list[Submission], dict[str, Stamp]]:
    """Every file as a submission, and who sent each folder if Gradescope's index is among them."""
    submissions: list[Submission] = []
    submitters: dict[str, Stamp] = {}
    for entry in found:
        for offer in _offers(entry):
            if _is_gradescopes_index(offer):
                submitters |= gradescope_submitters(offer.data.decode(errors="replace"))
                offer = Offer(offer.file, (), problem="it lists who sent what.", ignored=True)
            submissions.append(read_submission(offer))
    return submissions, submitters


def _is_gradescopes_index(offer: Offer) -> bool:
    """One inside a submission's own folder is a student's, and is not believed."""
    if offer.problem or offer.place[0] != GRADESCOPE_INDEX:
        return False
    return not any(re.fullmatch(r"submission(_\d+)?", folder) for folder in offer.place[1:])


def _offers(found: Found) -> Iterator[Offer]:
    """The file itself, or the files in it if it is a zip."""
    name, place = found.path.as_posix(), found.place
    if _is_litter(place[:1]):
        yield _litter(name)
    elif found.problem or not found.path.is_file():
        yield Offer(name, place, problem=found.problem or "this is not an ordinary file.")
    elif _is_zip(name):
        yield from _unzipped(found.path, name, place, nested=False)
    else:
        try:
            yield Offer(name, place, read_bytes(found.path))
        except InputError as error:
            yield Offer(name, place, problem=str(error))


def _is_litter(place: Sequence[str]) -> bool:
    return any(name.casefold() in _LITTER or name.startswith("._") for name in place)


def _litter(name: str) -> Offer:
    return Offer(name, (), problem="left by the system or a tool, not by a student.", ignored=True)


def _is_zip(name: str) -> bool:
    return name.casefold().endswith(".zip")


def _unzipped(
    source: Path | IO[bytes], name: str, place: Sequence[str], *, nested: bool
) -> Iterator[Offer]:
    """Members are read in place, so no name in a zip ever reaches the file system."""
    try:
        archive = zipfile.ZipFile(source)
    except _ZIP_FAULTS:
        yield Offer(name, place, problem="this zip is damaged. Download or make it again.")
        return
    with archive:
        members = [member for member in archive.infolist() if not member.is_dir()]
        if not members:
            yield Offer(name, place, problem="this zip is empty.")
        elif len(members) > MOST_ZIPPED_FILES:
            limit = f"this zip has more files than the limit of {MOST_ZIPPED_FILES:,}. Split it."
            yield Offer(name, place, problem=limit)
        elif nested and sum(min(m.file_size, MOST_BYTES) + 4096 for m in members) > LARGE_FILE:
            yield Offer(name, place, problem=f"unpacked, {too_large(LARGE_FILE)}")
        else:
            for member in members:
                offer = _member(archive, member, name, place)
                if _is_zip(offer.file) and not (offer.problem or nested):
                    yield from _unzipped(
                        io.BytesIO(offer.data), offer.file, offer.place, nested=True
                    )
                else:
                    yield offer


def _member(
    archive: zipfile.ZipFile, member: zipfile.ZipInfo, outer: str, around: Sequence[str]
) -> Offer:
    inner = _member_name(member)
    name, steps = f"{outer}/{inner}", inner.split("/")[::-1]
    if _is_litter(steps):
        return _litter(name)
    place, limit = (*steps, *around), LARGE_FILE if _is_zip(name) else MOST_BYTES
    if stat.S_ISLNK(member.external_attr >> 16):
        return Offer(name, place, problem=_LINK)
    if member.compress_type not in {zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED}:
        # Other methods cannot be unpacked a little at a time, so no limit would hold.
        return Offer(name, place, problem="it is packed in an unusual way. Make an ordinary zip.")
    if member.file_size > limit:
        return Offer(name, place, problem=str(too_large(limit)))
    try:
        with archive.open(member) as file:
            return Offer(name, place, file.read(limit))  # past its declared size, it is damaged
    except _ZIP_FAULTS:
        return Offer(name, place, problem="it is damaged or locked in its zip. Zip it again.")


def _member_name(member: zipfile.ZipInfo) -> str:
    """macOS writes names in UTF-8 without saying so, and Windows may use backslashes."""
    name = member.filename
    if not member.flag_bits & 0x800:
        with suppress(UnicodeError):
            name = name.encode("cp437").decode("utf-8")
    return name.replace("\\", "/")
