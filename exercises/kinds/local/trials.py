"""The random draws of a climb or an annealing: made beforehand, and printed on the paper."""

from collections.abc import Callable, Iterator, Sequence
from fractions import Fraction

from ....generator.dice import Dice
from ....solutions.errors import InputError
from ....solutions.local.climbing import Step, Trial, random_neighbour
from ....solutions.local.landscape import Landscape, State
from ....solutions.numbers import plain, shown
from ...jsontext import Fields
from .. import settings
from .terrains import Terrain

MOST_STEPS = 20
_COLDEST = Fraction(1, 100)
_MARGIN = Fraction(3, 100)
"""How far a number to compare stays from its threshold, so that rounding never decides."""
_LUCKS = [Fraction(hundredths, 100) for hundredths in range(1, 100)]


def _positive(most: int, example: str) -> Fields:
    description = f"a number above 0 and up to {most:,}, such as {example}"
    return {"type": "number", "exclusiveMinimum": 0, "maximum": most, "description": description}


SETTINGS: Fields = {"temperature": _positive(10_000, "10"), "cooling": _positive(1, "0.8")}
_DRAW: Fields = {
    "type": "object",
    "properties": {
        "change": {"type": "array", "items": {"type": "integer"}},
        "temperature": SETTINGS["temperature"],
        "luck": _positive(1, "0.25"),
    },
    "required": ["change"],
}
DRAWS = settings.list_of(_DRAW, 1, MOST_STEPS, "the draws for each step")


def schedule(given: Fields, terrain: Terrain, steps: int) -> list[Fraction]:
    """The temperature of each step, to the two decimals that are printed."""
    first = Fraction(str(given.get("temperature", terrain.temperature)))
    cooling = Fraction(str(given.get("cooling", 0.8)))
    return [max(round(first * cooling**step, 2), _COLDEST) for step in range(steps)]


def draw(terrain: Terrain, temperatures: Sequence[Fraction | None], dice: Dice) -> list[Fields]:
    return list(_draws(terrain.landscape, terrain.start, temperatures, dice))


def _draws(
    landscape: Landscape, state: State, temperatures: Sequence[Fraction | None], dice: Dice
) -> Iterator[Fields]:
    """The search is run alongside, so that each draw is a new neighbour of the state it meets."""
    seen = {state}
    for temperature in temperatures:
        if not (changes := landscape.neighbours(state)):
            raise InputError("this state has no neighbour to draw. Use a larger problem.")
        tried = dice.choice([other for other in changes if other not in seen] or list(changes))
        seen.add(tried)
        trial = Trial(changes[tried], temperature or Fraction(0))
        drawn: Fields = {"change": list(trial.change)}
        if temperature:
            [step] = random_neighbour(landscape, state, [trial])
            luck = dice.choice(_LUCKS)
            while step.chance is not None and abs(luck - step.chance) < _MARGIN:
                luck = dice.choice(_LUCKS)
            trial = trial._replace(luck=luck)
            drawn = {**drawn, "temperature": plain(temperature), "luck": plain(luck)}
        yield drawn
        state = random_neighbour(landscape, state, [trial])[0].after


def read(draws: Sequence[Fields], landscape: Landscape) -> list[Trial]:
    if any(tuple(each["change"]) not in landscape.changes for each in draws):
        raise InputError("draws: one of them is not a change of this problem.")
    numbers = ("temperature", "luck")
    return [
        Trial(tuple(each["change"]), *(Fraction(str(each.get(name, 0))) for name in numbers))
        for each in draws
    ]


def in_words(trials: Sequence[Trial], terrain: Terrain) -> str:
    rule = (
        "Climb by random neighbour: each step tries the neighbour that was drawn for it below. "
        "Move there only if it costs less than the current state; otherwise stay."
    )
    if any(trial.temperature for trial in trials):
        rule = (
            "Use simulated annealing: each step tries the neighbour that was drawn for it below. "
            "Move there if it costs no more than the current state. If it costs d more, move only "
            "if u < exp(−d / T), with that step's temperature T and random number u. If not, stay."
        )
    lines = (
        f"Step {number}: {terrain.change_in_words(change)}"
        + f"; T = {shown(temperature)}, u = {shown(luck)}" * bool(temperature)
        + "."
        for number, (change, temperature, luck) in enumerate(trials, 1)
    )
    return "\n".join([rule, *lines])


def verdict(trial: Trial, step: Step, cost: Callable[[State], int]) -> str:
    """Why a step moved, or stayed."""
    before, moved = cost(step.before), step.after == step.tried
    outcome = "move" if moved else f"stay at {before}"
    if step.chance is None:
        relation = "no more" if trial.temperature else "less" if moved else "no less"
        return f"That is {relation} than {before}, so {outcome}."
    return (
        f"exp(−{cost(step.tried) - before} / {shown(trial.temperature)}) is about "
        f"{float(step.chance):.2f} and u = {shown(trial.luck)}, so {outcome}."
    )
