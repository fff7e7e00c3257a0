"""What an answer that needs no work earns in a quiz, where each control is marked by itself."""

from collections import Counter
from collections.abc import Sequence
from statistics import fmean
from typing import NamedTuple

from .controls import Control, Controls, DropDown, TickBoxes


class LazyScore(NamedTuple):
    share: float
    """Of the part's points, on average over its variants."""
    method: str


def lazy_score(variants: Sequence[Controls], *, sets_shares: bool) -> LazyScore:
    """The best way to answer a part alike in all its places."""
    rows = [[*controls.at.values()] for controls in variants]
    ticks = [row[0] for row in rows if isinstance(row[0], TickBoxes)]
    if ticks and not sets_shares:
        return LazyScore(fmean(map(_all_ticked, ticks)), "Ticking every box")
    earned = dict[str, float]()
    for row in rows if len(rows[0]) > 1 else ():
        for text, count in _right_options(row).items():
            earned[text] = earned.get(text, 0) + count / len(row) / len(rows)
    best = max(earned, key=earned.__getitem__, default="")
    return LazyScore(earned.get(best, 0), f"Choosing “{best}” everywhere")


def _all_ticked(boxes: TickBoxes) -> float:
    right = len(boxes.right)
    needless = sum(option.is_harmless for option in boxes.options)
    return max(right - len(boxes.wrong) - needless, 0) / right


def _right_options(controls: Sequence[Control]) -> Counter[str]:
    lists = (control.options for control in controls if isinstance(control, DropDown))
    return Counter(option.text for options in lists for option in options if option.is_right)
