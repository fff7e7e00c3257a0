"""The hint for a wrong value of a tree with chance nodes."""

from fractions import Fraction
from itertools import pairwise

from ....solutions.numbers import Number, decimals, format_number
from ....solutions.shapes import ROOT
from ...answers.numbers import agrees
from ...kind import Hint
from ...trees.chance_problem import Chance

_MAX_MOVES_WORKED = 5


def chance_value_hint(problem: Chance, answer: Number) -> Hint:
    """Work the one node whose slip would give this value. If none stands out, work every move."""
    shape, values, explain_node = problem.tree.shape, problem.values, problem.explain_node

    def root_if(node: int, value: Number) -> Number:
        for child, parent in pairwise(shape.lineage(node)):
            below = [value if n == child else values[n] for n in shape.children[parent]]
            value = problem.combine(parent, below)
        return value

    suspects = [
        node
        for node in shape.inner
        if any(agrees(answer, root_if(node, slip)) for slip in _slips(problem, node))
    ]
    if len(suspects) == 1:
        name, number = shape.name(suspects[0]), format_number(answer)
        working = map(explain_node, shape.lineage(suspects[0]))
        return Hint(" ".join([f"A slip at {name} can give {number}.", *working]))
    moves = [move for move in shape.children[ROOT] if shape.children[move]][:_MAX_MOVES_WORKED]
    is_close = abs(answer - values[ROOT]) <= Fraction(1, 20)
    rounding = "round only at the end" if decimals(values[ROOT]) is None else "do not round"
    advice = f"Your value is close. Work in fractions, and {rounding}." if is_close else ""
    return Hint(" ".join(["Compare your working.", *map(explain_node, [*moves, ROOT])]), advice)


def _slips(problem: Chance, node: int) -> set[Number]:
    """What a node is worth if it takes one child, ignores its weights, or reverses them."""
    below = [problem.values[child] for child in problem.tree.shape.children[node]]
    mean = Fraction(sum(below)) / len(below)
    return {*below, sum(below), mean, problem.combine(node, below[::-1])} - {problem.values[node]}
