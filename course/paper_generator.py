"""Drawing an assignment's random questions for each student."""

from collections.abc import Callable, Mapping
from functools import reduce
from typing import TypeVar

from ..exercises.games.tree_reuse import hide_leaves
from ..exercises.kind import DrawInstance, Instance, PlanInput, TakesTree
from ..generator.seeded_random import Dice
from ..solutions.errors import InputError, QuestionNumber, at
from ..solutions.rules import Rules
from ..solutions.tree_fields import PLAYER_FIELDS
from ..solutions.trees import Tree
from .assignments import Assignment, QuestionSpec
from .papers import Question

T = TypeVar("T")


class PaperGenerator:
    """Plans each question when it is first needed, then draws it for one student after another."""

    def __init__(self, assignment: Assignment, seed: str, drawing: int) -> None:
        self._assignment, self._seed, self._drawing = assignment, seed, drawing
        self._draws: dict[str, DrawInstance] = {}

    def questions(self, student: str, kept: Mapping[str, Instance]) -> list[Question]:
        """Draw a student's questions.

        A question whose id is in `kept` uses that stored instance.
        """
        questions: dict[str, Question] = {}
        for number, spec in enumerate(self._assignment.specs, 1):
            source = questions[spec.source.id] if spec.source else None
            reuse = source.id if source else None
            with at(QuestionNumber(number)):
                instance = kept.get(spec.id) or self._instance(spec, student, source)
                question = Question(spec.id, spec.kind, instance, spec.scoring, reuse)
                _ = question.parts  # solve it here, so that an error names the question
            questions[spec.id] = question
        return list(questions.values())

    def _instance(self, spec: QuestionSpec, student: str, source: Question | None) -> Instance:
        if spec.id not in self._draws:
            self._draws[spec.id] = self._plan(spec)
        draw, dice = self._draws[spec.id], Dice(self._seed, "draw", spec.id, student)
        if not (source and spec.kind.takes_tree):
            return draw(dice, None)
        instance = draw(dice, spec.taken(source.tree))
        if game := source.game:
            instance = hide_leaves(instance, game)
        if "game" in instance:
            _check_reuse_of_game(spec, instance)
        return instance

    def _plan(self, spec: QuestionSpec) -> DrawInstance:
        return spec.kind.plan(self._plan_input(spec))

    def _plan_input(self, spec: QuestionSpec) -> PlanInput:
        others, spreads = reusers(self._assignment, spec), self._drawing > 1
        needs = [
            (other, reuse, Rules.of(other.settings))
            for other in others
            if isinstance(reuse := other.kind.reuse, TakesTree)
        ]
        return PlanInput(
            spec.settings,
            list(spec.scoring.ask),
            Dice(self._seed, "plan", spec.id),
            measures=[
                _as_seen_by(other, reuse.measure(rules))
                for other, reuse, rules in needs
                if reuse.measure
            ],
            preferences=[
                _as_seen_by(other, reuse.prefers(rules))
                for other, reuse, rules in needs
                if reuse.prefers and spreads
            ],
            is_reused=bool(others),
            spreads=spreads,
        )


def _check_reuse_of_game(spec: QuestionSpec, instance: Instance) -> None:
    if "estimates" in instance:
        raise InputError(
            "a game's tree is shown without values, so it cannot have estimates. Remove reuse."
        )
    if spec.kind.shares_players and _sets_players(spec):
        raise InputError("the reused game says who moves. Remove layers and players.")
    root = spec.origin.settings["root"]
    if spec.settings.get("root") != root:
        raise InputError(f"{root.upper()} is to move in the reused game. Remove root.")


def _sets_players(spec: QuestionSpec) -> bool:
    return not spec.settings.keys().isdisjoint(PLAYER_FIELDS)


def _as_seen_by(reuser: QuestionSpec, of_tree: Callable[[Tree], T]) -> Callable[[Tree], T]:
    """Make a function of a reuser's tree take the tree that is drawn, whose players may differ."""
    chain = [reuser]
    while source := chain[0].source:
        chain.insert(0, source)
    later = chain[1:]
    may_differ = any(_sets_players(spec) or not spec.kind.shares_players for spec in later)
    if not (may_differ and any(_sets_players(s) and s.kind.shares_players for s in chain)):
        return of_tree  # a plan can then see that two measures are the same
    return lambda tree: of_tree(reduce(lambda taken, spec: spec.taken(taken), later, tree))


def reusers(assignment: Assignment, spec: QuestionSpec) -> list[QuestionSpec]:
    """The questions that reuse this one's tree, directly or through another."""
    return [other for other in assignment.specs if other is not spec and other.origin is spec]


def draw_inputs(assignment: Assignment, spec: QuestionSpec, *, with_reusers: bool) -> object:
    """What a question's instances depend on."""
    source = (
        draw_inputs(assignment, spec.source, with_reusers=with_reusers) if spec.source else None
    )
    later = [other.settings for other in reusers(assignment, spec) if with_reusers]
    return spec.settings, sorted(spec.scoring.ask), source, later
