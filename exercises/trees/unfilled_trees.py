"""Planning a tree whose leaves are not single numbers. The kind fills the leaves that are None."""

from collections.abc import Callable
from dataclasses import replace
from typing import TypeVar

from ...generator.seeded_random import Dice
from ...generator.shapes import outlines
from ...solutions.errors import InputError
from ...solutions.shapes import Shape
from ...solutions.tree_fields import BLANK, read_leaves
from ..figures import MAX_PICTURED_LEAVES
from ..kind import PlanInput
from . import settings

T = TypeVar("T")

_USUAL_MOVES = range(3, 4)
"""The moves at the root, if branching is not given. With two, a guess would earn half."""


def plan_unfilled(
    plan_input: PlanInput, read_leaf: Callable[[object], T], *, depth: int, branching: int
) -> Callable[[Dice], tuple[Shape, tuple[T | None, ...]]]:
    """The question's own tree, or else empty shapes of one size, given the kind's defaults."""
    given = plan_input.settings
    if "tree" in given:
        own = read_leaves(given, lambda leaf: None if leaf == BLANK else read_leaf(leaf))
        _refuse_too_many(len(own[1]))
        return lambda _: own
    with_defaults = replace(plan_input, settings={"branching": branching, **given})
    wanted = settings.tree_spec(with_defaults, depth=depth)
    at_root = wanted.branching[-1:] if "branching" in given else _USUAL_MOVES
    typical = outlines(wanted.depth, wanted.branching, plan_input.dice, at_root=at_root)[0]
    _refuse_too_many(typical.leaves)
    outline = replace(typical, describe=wanted.describe)
    return lambda dice: (outline.draw(dice), (None,) * outline.leaves)


def _refuse_too_many(leaves: int) -> None:
    if leaves > MAX_PICTURED_LEAVES:
        raise InputError(
            f"the tree has {leaves:,} leaves, past this kind's limit of {MAX_PICTURED_LEAVES}. "
            "Use a smaller tree."
        )
