"""The kind `mcts`: one round of Monte Carlo tree search, on a tree of wins and visits."""

import re
from collections.abc import Callable, Mapping, Sequence
from functools import partial

from ....formats.json_values import Schema
from ....generator.rejection_sampling import plan_by_sampling
from ....generator.seeded_random import Dice
from ....solutions.errors import InputError, at
from ....solutions.mcts import CountedTree, Playouts, counted_tree, selection, ucb
from ....solutions.numbers import exact
from ....solutions.phrases import quoted
from ....solutions.rules import CHOICES, Rules
from ....solutions.shapes import ROOT, Shape
from ....solutions.tree_fields import read_leaves, tree_fields
from ...answers.node_tables import Cells, Table
from ...answers.paths import Path
from ...kind import (
    DrawInstance,
    FollowThrough,
    Hint,
    Instance,
    Kind,
    MenuEntry,
    OwnAnswers,
    Part,
    PlanInput,
)
from ...mistakes import mistaken_answers
from ...setting_types import NUMBER, Settings, one_of, without
from ...trees import settings
from ...trees.minimax_hints import first_wrong_cell, unreadable_cell
from ...trees.unfilled_trees import plan_unfilled
from .answers import CountTable, UcbTable, read_count
from .drawing import draw_counts
from .problem import MCTS_MISTAKES, Exploration, Mcts, Round

_PLAYERS = CHOICES["root"]
_MAX_EXPLORATION = 1000
_SQUARE_ROOT = re.compile(r"\s*(?:√|sqrt)\s*(?:\((.+)\)|([\d.]+))\s*")
_EXPLORATION = f'a number from 0 to {_MAX_EXPLORATION}, such as 1.4, or a root such as "sqrt(2)"'
_FIELDS: Mapping[str, Schema] = {
    **settings.NAMED_TREE,
    "counts": {
        "type": "object",
        "additionalProperties": {"type": "string"},
        "description": 'wins/visits for inner nodes, by name, such as { a1 = "5/9" }',
    },
    "exploration": {**NUMBER, "description": _EXPLORATION},
    "root": settings.RULES["root"],
    "winner": one_of(_PLAYERS),
}


def _ucb(problem: Mcts) -> Part[Cells]:
    def table(done: Round) -> UcbTable:
        return UcbTable(problem.tree.shape, done.ucb)

    right = table(problem.right)
    prompt = (
        "What is the UCB of each child of the root? Round only at the end, to two decimals. "
        "Write inf for ∞."
    )
    hint = partial(_cell_hint, right, problem.explain_ucb)
    return Part(prompt, right, hint, lambda: mistaken_answers(problem.mistaken_in_ucb, table))


def _selected(problem: Mcts) -> Part[Sequence[int]]:
    shape = problem.tree.shape

    def path(done: Round) -> Path:
        return Path(shape, done.selected[1:])

    def hint(answer: Sequence[int]) -> Hint:
        depth = len(path(problem.right).right_start(answer))
        last, chosen = problem.right.selected[depth : depth + 2]
        if depth == len(answer):
            return Hint(f"Your path stops at {shape.name(last)}, but it must go on to a leaf.")
        working = map(problem.explain_ucb, (answer[depth], chosen))
        return Hint(" ".join([*working, problem.explain_choice(chosen)]))

    return Part(
        "Which path is selected, down to a leaf?",
        path(problem.right),
        hint,
        lambda: mistaken_answers(problem.mistaken_in_selection, path),
        follow_through=FollowThrough(["ucb"], lambda own: path(_by_own_ucb(problem, own))),
    )


def _updated(problem: Mcts) -> Part[Cells]:
    shape, counts = problem.tree.shape, problem.tree.counts

    def table(done: Round) -> CountTable:
        return CountTable(shape, counts, done.updated)

    def followed(own: OwnAnswers) -> CountTable:
        path = [ROOT, *own.get("selected", ())]
        if shape.children[path[-1]]:  # it does not reach a leaf
            return table(_by_own_ucb(problem, own))
        return CountTable(shape, counts, problem.along(path))

    return Part(
        "Which counts change after the playout? Give their new wins/visits, and do not simplify.",
        table(problem.right),
        partial(_cell_hint, table(problem.right), problem.explain_update),
        lambda: mistaken_answers(problem.mistaken_in_update, table),
        ["counts"],
        FollowThrough(["ucb", "selected"], followed),
    )


def _by_own_ucb(problem: Mcts, own: OwnAnswers) -> Round:
    """The round that follows from a student's wrong UCB values. Their right ones are rounded."""
    cells: Cells = own.get("ucb", Cells({}, {}))
    wrong = UcbTable(problem.tree.shape, problem.right.ucb).wrong(cells)
    slips = {node: float(value) for node, value in cells.values.items() if node in wrong}
    return problem.scored(lambda node: slips.get(node, problem.ucb(node)))


def _cell_hint(table: Table, explain_node: Callable[[int], str], answer: Cells) -> Hint:
    if hint := unreadable_cell(answer):
        return hint
    node = min(table.wrong(answer))
    return Hint(f"{first_wrong_cell(table.shape, answer, node)} {explain_node(node)}")


def _read_count(given: object) -> Playouts:
    if not (count := read_count(str(given))) or count.wins > count.visits:
        raise InputError(
            f"{quoted(given)} is not a count. Write wins/visits in quotes, with no more wins than "
            'visits, such as "2/3".'
        )
    return count


def _exploration(given: Settings) -> Exploration:
    root = _SQUARE_ROOT.fullmatch(text := str(given.get("exploration", "√2")))
    with at("exploration"):
        if not 0 <= (number := exact(root[1] or root[2] if root else text)) <= _MAX_EXPLORATION:
            raise InputError(f"it cannot be {quoted(text)}. Give {_EXPLORATION}.")
    return Exploration(number, is_root=bool(root))


def _given_tree(given: Settings) -> CountedTree:
    shape, leaves = read_leaves(given, _read_count)
    with at("counts"):
        inner = _inner_counts(shape, given.get("counts", {}))
        tree = counted_tree(shape, {**inner, **dict(zip(shape.leaves, leaves, strict=True))})
        _check_visits(tree)
    return tree


def _inner_counts(shape: Shape, by_name: Mapping[str, str]) -> dict[int, Playouts]:
    counts: dict[int, Playouts] = {}
    for name, count in by_name.items():
        if not shape.children[node := shape.node(name)]:
            raise InputError(f"{shape.name(node)} is a leaf. Give its count in the tree.")
        with at(shape.name(node)):
            counts[node] = _read_count(count)
    return counts


def _check_visits(tree: CountedTree) -> None:
    shape = tree.shape
    for node in range(1, shape.node_count):
        if tree.counts[node].visits > tree.counts[parent := shape.parents[node]].visits:
            raise InputError(
                f"{shape.name(node)} has more visits than its parent, {shape.name(parent)}. Every "
                "visit to a node is a visit to its parent too, so correct one of them."
            )


def _load(instance: Instance) -> Mcts:
    if (winner := instance["winner"]) not in _PLAYERS:
        raise ValueError("the winner")
    return Mcts(_given_tree(instance), _exploration(instance), Rules.of(instance), winner)


def _plan_trees(plan_input: PlanInput, exploration: float) -> Callable[[Dice], CountedTree]:
    given, is_drawn = plan_input.settings, settings.is_drawn(plan_input.settings)
    unfilled = plan_unfilled(plan_input, _read_count, depth=2, branching=3)
    if not is_drawn:
        tree = _given_tree(given)
        return lambda _: tree
    if "counts" in given:
        raise InputError("the inner counts of a drawn tree follow from its leaves. Remove counts.")

    def draw(dice: Dice) -> CountedTree:
        return draw_counts(*unfilled(dice), exploration, dice)

    def path(tree: CountedTree, constant: float = exploration) -> Sequence[int]:
        return selection(tree.shape, partial(ucb, tree, constant))

    def work(tree: CountedTree) -> tuple[int, int]:
        """How many counts change, and how many UCB values it takes to find them."""
        fans = [len(tree.shape.children[node]) for node in path(tree)]
        return len(fans), sum(fans)

    return plan_by_sampling(
        draw,
        plan_input.dice,
        effort=lambda tree: 5 * tree.shape.node_count,
        preferences=[lambda tree: path(tree) != path(tree, 0)],  # so that exploring matters
        measures=[work],
        spread=lambda tree: path(tree)[-1],
    )


def _plan(plan_input: PlanInput) -> DrawInstance:
    given = plan_input.settings
    exploration = _exploration(given)
    draw_tree = _plan_trees(plan_input, exploration.value)

    def draw(dice: Dice, reused: object) -> Instance:
        tree = draw_tree(dice)
        shape, counts = tree.shape, [*map(str, tree.counts)]
        return {
            **tree_fields(shape, [counts[leaf] for leaf in shape.leaves]),
            "counts": {shape.name(node): counts[node] for node in shape.inner},
            "exploration": str(exploration),
            "root": Rules.of(given).root,
            "winner": given.get("winner") or dice.choice(_PLAYERS),
        }

    return draw


KIND = Kind(
    name="mcts",
    settings={**_FIELDS, **{name: settings.TREE_SETTINGS[name] for name in ("depth", "branching")}},
    instance_schema=_FIELDS,
    required_fields=["tree", "winner"],
    plan=_plan,
    load=_load,
    parts={"ucb": _ucb, "selected": _selected, "updated": _updated},
    default_parts=["ucb", "selected", "updated"],
    variety_advice=lambda _: "Allow more depth or more branching.",
    like=lambda instance: without(settings.same_shape(instance), "counts", "winner", "values"),
    menu=MenuEntry(
        "Monte Carlo tree search",
        "Do one round: select a path by UCB, then update the wins and visits on it.",
        "[[2/3, 1/2], [0/1, 1/1]]",
    ),
    solved_caption="After the round, with each UCB on its arc and the selected path in bold:",
    mistakes=MCTS_MISTAKES,
)
