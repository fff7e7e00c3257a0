"""A tree with its children in another order. Each node keeps its name and its player."""

from collections.abc import Callable, Sequence

from ..numbers import format_number
from ..shapes import ROOT, Shape
from ..trees import Tree


def reordered(tree: Tree, order: Callable[[int], Sequence[int]]) -> Tree:
    """The tree in which each node has its children in the given order."""
    shape, nodes = tree.shape, [ROOT]
    for node in nodes:
        nodes += order(node)
    rows = ([nodes[place] for place in shape.row(depth)] for depth in range(len(shape.rows)))
    counts = tuple(tuple(len(shape.children[node]) for node in row) for row in rows)
    labels = tuple(shape.names(nodes)) if nodes != sorted(nodes) else shape.labels
    new = Shape(counts, labels, shape.players and tuple(shape.players[node] for node in nodes))
    return Tree(new, tuple(tree.leaf(nodes[leaf]) for leaf in new.leaves))


def as_reordering(original: Tree, other: Tree) -> Tree | None:
    """Another tree with the original's names, or None if it is not the original in some order."""
    ours = _unordered(original, original.shape.players if other.shape.players else ())
    theirs = _unordered(other, other.shape.players)
    if ours[ROOT] != theirs[ROOT]:
        return None
    twins = {ROOT: ROOT}

    def order(node: int) -> list[int]:
        unused, children = list(original.shape.children[node]), list[int]()
        for twin in other.shape.children[twins[node]]:
            children.append(child := next(n for n in unused if ours[n] == theirs[twin]))
            unused.remove(child)
            twins[child] = twin
        return children

    return reordered(original, order)


def needs_names(tree: Tree) -> bool:
    """Whether two siblings differ only in their players, so that nested lists hide their order."""
    if not tree.shape.players:
        return False
    plain, full = _unordered(tree, ()), _unordered(tree, tree.shape.players)
    families = (tree.shape.children[node] for node in tree.shape.inner)
    return any(len({plain[n] for n in each}) < len({full[n] for n in each}) for each in families)


def _unordered(tree: Tree, players: Sequence[str]) -> dict[int, str]:
    """For each node, a text that two subtrees share exactly when one is the other reordered."""
    texts = {leaf: format_number(tree.leaf(leaf)) for leaf in tree.shape.leaves}
    for node in reversed(tree.shape.inner):
        below = ",".join(sorted(texts[child] for child in tree.shape.children[node]))
        texts[node] = f"{players[node] if players else ''}[{below}]"
    return texts
