"""The commonest grid: one whose rows and columns are counted from 1."""

from collections.abc import Sequence

from ..figures import Grid, Square


def numbered(rows: Sequence[Sequence[Square]], caption: str = "") -> Grid:
    down, across = ([str(n + 1) for n in range(len(line))] for line in (rows, rows[0]))
    return Grid(rows, caption, down, across)
