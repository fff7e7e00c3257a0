"""What was read from a scanned page. These records need none of the extra `scan`."""

from dataclasses import dataclass
from enum import Enum


class BoxState(Enum):
    EMPTY = "empty"
    CROSSED = "crossed"
    CANCELLED = "cancelled"
    DOUBTFUL = "doubtful"


class BoxDoubt(Enum):
    """Why a person must look at a box. Store the name, and show the value."""

    NOT_FOUND = "the printed box is not where it should be: the page may be folded or cut off"
    ARC_NOT_FOUND = "print is missing at the box's arc: the page may be folded"
    FAINT = "the mark is faint, and may have been rubbed out"
    NOT_A_CROSS = "the mark is not a clear cross"
    PARTLY_FILLED = "this may be a thick cross or a cancelled box"
    ONLY_FILLED = "the box is filled, and its part has no cross, so it may be meant as a choice"
    TICK_AMONG_CROSSES = "this is a tick, and other boxes have crosses"
    INK_BESIDE = "there is ink beside the box"
    CROSS_ON_TREE = "there is a cross on the tree that is in no box, and this box is the nearest"
    INK_ON_ARC = "there is ink on the box's arc"


@dataclass(frozen=True)
class BoxReading:
    part: str
    means: str
    state: BoxState
    doubt: BoxDoubt | None = None


@dataclass(frozen=True)
class PageReading:
    """A page of a known copy, found and straightened."""

    code: str
    page: int
    boxes: tuple[BoxReading, ...]
    """In the order of the layout's boxes on this page."""
    written_parts: frozenset[str]
    """The parts that have ink in their areas on this page, other than marks in boxes."""
    is_cut_off: bool
    """Whether some of what was printed is not in the scan, so that writing may be lost too."""
    picture: bytes
    """A grey JPEG of exactly the page, upright, so the layout's millimetres scale to it."""
    ink: bytes
    """Where the student wrote, for `same_ink`."""


class Unread(Enum):
    """Why a scan has no reading. Store the name, and show the value."""

    BLANK = "the page is blank"
    NO_CODE = "the page has no code that can be read"
    OTHER_SET = "the page is from another exam"
    UNKNOWN_COPY = "the page is from a copy that this set has not issued"
    TOO_FEW_CORNERS = "fewer than three of the page's four codes can be read"


@dataclass(frozen=True)
class UnreadPage:
    reason: Unread
    picture: bytes
    """A grey JPEG of the whole scan. For a sheet beside pages that were read, those are white."""
    code: str | None = None
    page: int | None = None
    """These two are known for `UNKNOWN_COPY` and `TOO_FEW_CORNERS`."""
