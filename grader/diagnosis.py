"""What went wrong: a wrong answer, held against what each known mistake would have produced."""

from typing import NamedTuple, TypeVar

from ..exercises.kinds.base import Part

T = TypeVar("T")


class Diagnosis(NamedTuple):
    feedback: str
    mistake: str | None = None


def diagnose(part: Part[T], answer: T) -> Diagnosis:
    """A mistake is named only if it, and no other, reproduces the answer."""
    departure, advice = part.hint(answer)
    fitting = {m.name: m.told for m in part.mistakes() if m.answer.is_right(answer)}
    if not fitting:
        return Diagnosis(f"{departure} {advice}".strip())
    if len(fitting) == 1:
        [(name, told)] = fitting.items()
        return Diagnosis(f"You {told}. {departure}", name)
    possibilities = "; or you ".join(f"{told} ({name})" for name, told in fitting.items())
    return Diagnosis(f"Perhaps you {possibilities}. {departure}")
