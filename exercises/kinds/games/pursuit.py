"""The kind `pursuit`: a hunter chases a rabbit, and one of them looks a few plies ahead."""

from collections.abc import Sequence
from functools import partial

from ....generator.dice import Dice
from ....solutions.errors import InputError, counted
from ....solutions.games.game import Move
from ....solutions.games.pursuit import Chase, Pursuit, manhattan
from ...figures import Grid, Square
from ...jsontext import Fields
from .. import settings
from ..base import Brief, Draw, Kind
from ..grids import numbered
from . import lookahead
from .scenes import plan_scenes

_LONGEST_SIDE = 12
_LARGEST_MINIATURE = 25
_ANIMALS = ("hunter", "rabbit")
_SIDE = settings.whole(2, _LONGEST_SIDE)
_SQUARE = settings.list_of({"type": "integer"}, 2, 2, "[row, column] from 1, such as [2, 3]")
_DEFAULTS: Fields = {
    "size": 4,
    "hunter_steps": 1,
    "rabbit_steps": 2,
    "first": "rabbit",
    "plies": 2,
    "turns": 1000,
}
_FIELDS: Fields = {
    "size": {
        **_SIDE,
        **settings.list_of(_SIDE, 2, 2, f"{_SIDE['description']}, or [rows, columns]"),
        "type": ["integer", "array"],
    },
    **dict.fromkeys(_ANIMALS, _SQUARE),
    **dict.fromkeys(["hunter_steps", "rabbit_steps"], settings.whole(1, _LONGEST_SIDE)),
    "first": settings.one_of(_ANIMALS),
    "plies": lookahead.PLIES,
    "turns": settings.whole(1, 1_000_000),
}


class PursuitScene(lookahead.LookAhead[Chase]):
    kind = "pursuit"
    smaller = "Lower plies, size or the steps."
    move_is = 'the square moved to, as "(row, column)"'

    def __init__(self, instance: Fields) -> None:
        given = settings.with_defaults(instance, _DEFAULTS)
        self.pursuit = _game(given)
        hunter, rabbit = (_square(self.pursuit, instance, animal) for animal in _ANIMALS)
        start = Chase(rabbit, hunter, given["first"] == "rabbit", 2 * given["turns"])
        super().__init__(instance, self.pursuit, start, given["plies"])

    @property
    def game_in_words(self) -> str:
        game, start = self.pursuit, self.start
        return (
            f"A hunter H at {self.move_in_words(start.hunter)} chases a rabbit R at "
            f"{self.move_in_words(start.rabbit)} on a grid of {game.rows} rows and {game.columns} "
            "columns. A square is (row, column), with (1, 1) at the top left. They move in turn, "
            f"the {'rabbit' if start.rabbit_to_move else 'hunter'} first, and neither may stay put "
            f"or leave the grid. The hunter moves {_reach(game.hunter_steps)}. The rabbit moves "
            f"{_reach(game.rabbit_steps)}. The hunter wins as soon as both are on one square, "
            f"whoever moved there (× in a picture); the rabbit wins by lasting "
            f"{counted(start.plies_left // 2, 'turn')}, where a turn is a move by each."
        )

    @property
    def evaluation_in_words(self) -> str:
        return (
            "The rabbit is MAX and the hunter MIN. A position's evaluation is -∞ if the hunter has "
            "won, ∞ if the rabbit has, and otherwise the Manhattan distance between them (rows "
            "apart plus columns apart)."
        )

    @property
    def order_in_words(self) -> str:
        return "Moves stand in the order of the square moved to: by row, then by column."

    @property
    def grids(self) -> Sequence[Grid]:
        return [numbered(self._field(self.start))]

    def board(self, position: Chase) -> Grid:
        """A large grid would be a blur at a node, so there the two squares are written out."""
        if len(self.pursuit.squares) <= _LARGEST_MINIATURE:
            return Grid(self._field(position))
        places = {"H": position.hunter, "R": position.rabbit}
        return Grid([[Square(mark), Square(self.label(place))] for mark, place in places.items()])

    def _field(self, position: Chase) -> list[list[Square]]:
        caught = position.hunter == position.rabbit
        marks = {position.rabbit: "R", position.hunter: "×" if caught else "H"}
        rows, columns = range(1, self.pursuit.rows + 1), range(1, self.pursuit.columns + 1)
        return [[Square(marks.get((row, column), "")) for column in columns] for row in rows]

    def move_in_words(self, move: Move) -> str:
        return f"({move[0]}, {move[1]})"

    def evaluating(self, position: Chase) -> str:
        rabbit, hunter = map(self.move_in_words, position[:2])
        if position.rabbit == position.hunter:
            return f"the rabbit is caught at {rabbit}, which is worth -∞"
        if not position.plies_left:
            return "the rabbit has lasted, which is worth ∞"
        distance = manhattan(position.rabbit, position.hunter)
        return f"the rabbit at {rabbit} is {distance} away from the hunter at {hunter}"


def _reach(steps: int) -> str:
    if steps == 1:
        return "one square up, down, left or right"
    return f"to any other square within Manhattan distance {steps}, whatever lies between"


def _game(given: Fields) -> Pursuit:
    size = given["size"]
    rows, columns = (size, size) if isinstance(size, int) else size
    return Pursuit(rows, columns, given["hunter_steps"], given["rabbit_steps"])


def _square(game: Pursuit, given: Fields, animal: str) -> Move:
    if (square := tuple(given[animal])) not in game.squares:
        raise InputError(
            f"{animal}: {list(square)} is off the grid, which runs from [1, 1] to "
            f"[{game.rows}, {game.columns}]. Move it, or raise size."
        )
    return square


def _draw(brief: Brief, dice: Dice) -> PursuitScene:
    rules = settings.with_defaults(brief.settings, _DEFAULTS)
    taken = [brief.settings.get(animal) for animal in _ANIMALS]
    free = [[*square] for square in dice.shuffled(_game(rules).squares) if [*square] not in taken]
    animals = settings.with_defaults(brief.settings, dict(zip(_ANIMALS, free, strict=False)))
    return PursuitScene({**animals, **rules, "covers": sorted(brief.asked)})


def _plan(brief: Brief) -> Draw:
    unfolds, wishes = lookahead.searches(brief.asked), lookahead.wishes(brief.asked)
    return plan_scenes(brief, partial(_draw, brief), unfolds=unfolds, wishes=wishes)


KIND: Kind[PursuitScene] = Kind(
    name=PursuitScene.kind,
    settings=_FIELDS,
    fields=lookahead.fields(_FIELDS),
    required=_ANIMALS,
    plan=_plan,
    pose=PursuitScene,
    parts=lookahead.PARTS,
    asked=["evaluation", "value", "move"],
    cure=lambda _: (
        "Raise size, or draw both animals. Few positions prune alike, so reuse them sparingly."
    ),
    lend=lambda instance: PursuitScene(instance).lent(),
    needs_tree=False,
    is_fixed=lambda given: all(animal in given for animal in _ANIMALS),
    root=lambda given: "min" if given.get("first") == "hunter" else "max",
)
