"""The demo's invented class: who is in it, and what each student hands in."""

import re
import unicodedata
from collections import Counter
from collections.abc import Iterator, Sequence
from datetime import datetime, timedelta
from typing import Any

from faker import Faker

from ...course.papers import Paper
from ...exercises.answers.blanks import Ticks
from ...exercises.kind import Part
from ...formats.json_values import Json, dumps
from ...generator.seeded_random import Dice

DUE = datetime(2026, 10, 1, 23, 59)
WITH_AN_EXTENSION = 1
"""That student's place in the roster."""

_SEED, _CLASS_SIZE = "demo", 24
_HOURS_LATE = {WITH_AN_EXTENSION: 50, 8: 9, 15: 30}
_WITH_A_BROKEN_FILE = 5
_MISTAKE_COUNTS = {
    "": 10,
    "ties": 4,
    "shallow": 3,
    "direction": 2,
    "root-bound": 2,
    "bound-as-value": 2,
    "players": 1,
    "early": 1,
    "shared-bounds": 1,
}
"""How many students in 26 make each mistake, or none (""). These rates are invented."""
_CARELESS_ERROR_RATE, _GUESSING_RATE = 0.08, 0.4


def people() -> list[tuple[str, str]]:
    """Each student's id and name."""
    faker = Faker(["en_US", "en_IN", "es_MX", "fr_FR", "de_DE"])
    faker.seed_instance(_SEED)
    names: dict[str, str] = {}
    while len(names) < _CLASS_SIZE:
        place = faker[faker.locales[len(names) % len(faker.locales)]]
        first, last = place.first_name(), place.last_name()
        login = unicodedata.normalize("NFKD", first[0] + last).lower()
        names[re.sub("[^a-z]", "", login)[:10]] = f"{first} {last}"
    return sorted(names.items())


def handed_in(papers: Sequence[Paper]) -> Iterator[tuple[str, str]]:
    """The class's files. Some are late, one is missing, one is broken, and one is no submission."""
    habits = Dice(_SEED, "habits").shuffled(Counter(_MISTAKE_COUNTS).elements())
    for place, (paper, habit) in enumerate(zip(papers[:-1], habits, strict=False)):
        dice = Dice(_SEED, "answers", str(place))
        answers = {
            question.id: {name: _attempt(p, habit, dice) for name, p in question.parts.items()}
            for question in paper.asked
        }
        text = dumps(paper.submission(answers))
        sent = DUE + timedelta(hours=_HOURS_LATE.get(place, -1 - place))
        yield (
            _as_blackboard_names_it(paper, sent),
            text.removesuffix("}\n") if place == _WITH_A_BROKEN_FILE else text,
        )
    yield "notes.txt", "Ask about question 2 in office hours.\n"


def _as_blackboard_names_it(paper: Paper, sent: datetime) -> str:
    return f"Homework_{paper.student}_attempt_{sent:%Y-%m-%d-%H-%M-%S}_answers.json"


def _attempt(part: Part[Any], mistake_name: str, dice: Dice) -> Json:
    if isinstance(blank := part.answer.blank, Ticks) and dice.chance(_GUESSING_RATE):
        return dice.choice(blank.options)
    mistaken = (each.answer for each in part.mistakes() if each.mistake.name == mistake_name)
    answer = next(mistaken, part.answer).key
    if dice.chance(_CARELESS_ERROR_RATE):
        return answer[:-1] if isinstance(answer, list) else None
    return answer
