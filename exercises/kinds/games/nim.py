"""The kind `nim`: who wins and how, how large the tree is, and how little of it proves the win."""

from collections.abc import Callable, Iterator, Sequence
from functools import cached_property, partial

from ....generator import positions
from ....generator.dice import Dice
from ....solutions.errors import counted, listed
from ....solutions.games.endings import extent, is_won, proof
from ....solutions.games.game import Move
from ....solutions.games.nim import MOST_STONES, Nim, Piles, check_size
from ....solutions.numbers import Number, shown
from ....solutions.shapes import GREATEST_DEPTH
from ...answers import AnyTuple, Quantity, Whole, Word
from ...figures import Grid, GridsFigure, Square
from ...jsontext import Fields
from .. import settings
from ..base import Brief, Draw, Hint, Kind, Part
from .scenes import Scene, plan_scenes, sentences

_DEFAULTS: Fields = {"last_stone": "wins", "symmetry": False}
_FIELDS: Fields = {
    "piles": settings.list_of(
        {"type": "integer", "minimum": 1}, 1, 10, "1 to 10 piles of stones, such as [2, 2, 3]"
    ),
    "last_stone": settings.one_of(["wins", "loses"]),
    "symmetry": settings.FLAG,
}
_PLAYERS = {"first": ["1", "1st", "one", "max"], "second": ["2", "2nd", "two", "min"]}
_LONGEST_ROW = 20
_RULE = "A position is won if some move leaves the opponent a lost one, and lost if none does."


class NimScene(Scene[Piles]):
    kind = "nim"
    smaller = "Use fewer stones, or set symmetry = true."

    def __init__(self, instance: Fields) -> None:
        check_size(instance["piles"])
        self.nim = Nim(**settings.with_defaults(instance, _DEFAULTS))
        super().__init__(instance, self.nim, Piles(tuple(instance["piles"])), GREATEST_DEPTH)

    @cached_property
    def winning(self) -> list[Move]:
        return self.winning_from(self.start)

    def winning_from(self, position: Piles) -> list[Move]:
        results = {move: self.nim.result(position, move) for move in self.nim.moves(position)}
        return [move for move, after in results.items() if not is_won(self.nim, after)]

    @property
    def wording(self) -> str:
        merging = "Moves that leave the same piles in another order count as one move."
        game = (
            f"In nim, two players take turns to remove one or more stones from a single pile. "
            f"Whoever takes the last stone {self.nim.last_stone}. The game starts from the piles "
            f"{_written(self.start.sizes)}."
        )
        return sentences([game, merging * self.nim.symmetry])

    @property
    def tree_in_words(self) -> str:
        return (
            f"{self.wording} The first player is MAX. Each node of the tree shows its piles, and a "
            "leaf is worth 1 if MAX has won and -1 if MIN has."
        )

    @property
    def figure(self) -> GridsFigure:
        return GridsFigure([self._stones(self.start.sizes)])

    @property
    def solved_figure(self) -> GridsFigure:
        after = [self._stones(move, "After a winning move") for move in self.winning[:1]]
        return GridsFigure([*self.figure.grids, *after])

    def _stones(self, sizes: Sequence[int], caption: str = "") -> Grid:
        labels = [f"pile {number}" for number in range(1, len(sizes) + 1)]
        if (longest := max(self.start.sizes)) > _LONGEST_ROW:
            return Grid([[Square(str(size))] for size in sizes], caption, labels)
        rows = [[Square("●" * (place < size)) for place in range(longest)] for size in sizes]
        return Grid(rows, caption, labels)

    def board(self, position: Piles) -> Grid:
        return Grid([[Square(str(size)) for size in position.sizes]])

    def label(self, move: Move) -> str:
        """A move is the piles that it leaves, which the node shows already."""
        return ""

    def explain(self) -> Iterator[str]:
        yield f"{_RULE} Work up from the empty piles. These are the first player's moves:"
        for move, after in self.nim.options(self.start).items():
            nodes = counted(extent(self.nim, after).nodes, "node")
            shown_by = f"{proof(self.nim, after):,} of them prove that"
            yield f"  {self.weighing(move)} Its tree has {nodes}, and {shown_by}."
        if self.winning:
            moves = listed(map(_written, self.winning), "or")
            yield f"The first player wins, by moving to {moves}."
        else:
            yield "Every move loses, so the second player wins."
        takes = "the smallest proof of a winning move" if self.winning else "all those proofs"
        yield (
            f"With the root, the whole tree has {extent(self.nim, self.start).nodes:,} nodes. The "
            f"root and {takes} make {proof(self.nim, self.start):,}."
        )

    def weighing(self, move: Move) -> str:
        after = self.nim.result(self.start, move)
        if move in self.winning:
            return f"{_written(move)} wins, as the second player has no good move from there."
        if self.nim.is_over(after):
            return f"{_written(move)} loses, as it takes the last stone."
        return f"{_written(move)} loses to the reply {_written(self.winning_from(after)[0])}."

    def meant(self, piles: Whole) -> list[Move]:
        """The moves that some piles may stand for, with or without the empty ones."""
        order = sorted if self.nim.symmetry else list
        return [
            move
            for move in self.nim.moves(self.start)
            if piles and order(piles) in (order(move), order(filter(None, move)))
        ]


def _written(sizes: Sequence[int]) -> str:
    return f"({', '.join(map(str, sizes))})"


def _winner(scene: NimScene) -> Part[str]:
    def hint(_: str) -> Hint:
        if scene.winning:
            return Hint("One of the first player's moves leaves a lost position.", _RULE)
        example = scene.weighing(scene.nim.moves(scene.start)[-1])
        return Hint(f"Every first move can be answered. For instance, {example}", _RULE)

    answer = Word("first" if scene.winning else "second", _PLAYERS)
    return Part("Which player wins, if both play perfectly?", answer, hint)


def _move(scene: NimScene) -> Part[Whole]:
    def wins(piles: Whole) -> bool:
        return any(move in scene.winning for move in scene.meant(piles)) or not (
            piles or scene.winning
        )

    def hint(piles: Whole) -> Hint:
        if not piles:
            return Hint("The first player does have a winning move.", _RULE)
        if moves := scene.meant(piles):
            return Hint(scene.weighing(moves[0]), _RULE)
        advice = "Give what is left in every pile, in order, with only one of them changed."
        return Hint(
            f"No move leads from {_written(scene.start.sizes)} to {_written(piles)}.", advice
        )

    how = 'the piles after it, in order and with 0 for an empty one, as "(a, b, …)"; or "none"'
    sizes, moves = scene.start.sizes, scene.nim.moves(scene.start)
    joined = {"".join(map(str, move)): move for move in moves if max(sizes) < 10}
    answer = AnyTuple(how, next(iter(scene.winning), ()), wins, range(len(sizes) + 1), joined)
    return Part("Give a winning move for the first player, if there is one.", answer, hint)


def _count(scene: NimScene, prompt: str, count: Callable[[Piles], int]) -> Part[Number]:
    right = count(scene.start)

    def hint(answer: Number) -> Hint:
        if answer == right - 1:
            return Hint("You are one short.", "The root counts too.")
        move, after = next(iter(scene.nim.options(scene.start).items()))
        return Hint(
            f"{shown(answer)} is too {'many' if answer > right else 'few'}. To check your method: "
            f"the same count from {_written(move)} is {count(after):,}.",
            "Work each position out once, from those that follow it.",
        )

    return Part(prompt, Quantity(right), hint)


def _size(scene: NimScene) -> Part[Number]:
    prompt = (
        "How many nodes has the whole game tree? Count the root and the leaves, and count a "
        "position again each time that it arises."
    )
    return _count(scene, prompt, lambda position: extent(scene.nim, position).nodes)


def _proof(scene: NimScene) -> Part[Number]:
    prompt = (
        "How few nodes of that game's tree prove who wins? A proof holds the root, one move at "
        "each of the winner's turns and every move at each of the loser's, down to the leaves. A "
        "position that arises twice counts twice."
    )
    return _count(scene, prompt, partial(proof, scene.nim))


def _plan(brief: Brief) -> Draw:
    given = brief.settings
    settings.refuse_beside(given, "piles", ["stones"])
    counts = "size" in brief.asked or "proof" in brief.asked
    stones = given.get("stones", 5 if brief.borrowed else 7 if counts else 12)

    def draw(dice: Dice) -> NimScene:
        piles = given.get("piles") or positions.piles(stones, dice)
        return NimScene({"piles": piles, **settings.with_defaults(given, _DEFAULTS)})

    return plan_scenes(brief, draw, unfolds=False)


KIND: Kind[NimScene] = Kind(
    name=NimScene.kind,
    settings={**_FIELDS, "stones": settings.whole(3, MOST_STONES // 2)},
    fields=_FIELDS,
    required=["piles"],
    plan=_plan,
    pose=NimScene,
    parts={"winner": _winner, "move": _move, "size": _size, "proof": _proof},
    asked=["winner", "move"],
    cure=lambda _: "A few stones make only a few games, so raise stones, and do not reuse them.",
    lend=lambda instance: NimScene(instance).lent(),
    needs_tree=False,
    is_fixed=lambda given: "piles" in given,
    root=lambda _: "max",
)
