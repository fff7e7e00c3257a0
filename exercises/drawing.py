"""Drawing an assignment's questions for any student."""

from collections.abc import Mapping

from ..generator.dice import Dice
from ..solutions.errors import at
from ..solutions.rules import Rules
from .assignments import Assignment, Recipe
from .jsontext import Fields
from .kinds.base import Brief, Draw
from .papers import Question


class Drawer:
    """Plans each question when it is first needed, then draws it for one student after another."""

    def __init__(self, assignment: Assignment, seed: str) -> None:
        self._assignment, self._seed = assignment, seed
        self._draws: dict[str, Draw] = {}

    def questions(self, student: str, kept: Mapping[str, Fields]) -> list[Question]:
        """A student's questions. Those in `kept` take their instance from there."""
        questions: dict[str, Question] = {}
        for number, recipe in enumerate(self._assignment.recipes, 1):
            source = questions[recipe.source.id] if recipe.source else None
            reuse = source.id if source else None
            with at(f"question {number}"):
                instance = kept.get(recipe.id) or self._instance(recipe, student, source)
                question = Question(recipe.id, recipe.kind, instance, recipe.terms, reuse)
                _ = question.parts  # solved here, where a complaint can name the question
            questions[recipe.id] = question
        return list(questions.values())

    def _instance(self, recipe: Recipe, student: str, source: Question | None) -> Fields:
        if recipe.id not in self._draws:
            self._draws[recipe.id] = recipe.kind.plan(self._brief(recipe))
        lent: Fields = source.kind.lend(source.instance) if source and source.kind.lend else {}
        return self._draws[recipe.id](Dice(self._seed, "draw", recipe.id, student), lent)

    def _brief(self, recipe: Recipe) -> Brief:
        others = borrowers(self._assignment, recipe)
        measures = [o.kind.measure(Rules.of(o.settings)) for o in others if o.kind.measure]
        dice = Dice(self._seed, "plan", recipe.id)
        return Brief(recipe.settings, list(recipe.terms.ask), dice, measures, bool(others))


def borrowers(assignment: Assignment, recipe: Recipe) -> list[Recipe]:
    """The questions that reuse this one's tree, at first hand or not."""
    return [other for other in assignment.recipes if other is not recipe and other.origin is recipe]


def ingredients(assignment: Assignment, recipe: Recipe, *, needs: bool) -> object:
    """What a question's instances depend on: with `needs`, the questions that reuse it too."""
    source = ingredients(assignment, recipe.source, needs=needs) if recipe.source else None
    reusers = [other.settings for other in borrowers(assignment, recipe) if needs]
    return recipe.settings, sorted(recipe.terms.ask), source, reusers
