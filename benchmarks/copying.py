"""What copying earns on each ready-made assignment, in classes of 40."""

from plyset.course.drawing.copy_scores import copy_scores, weighted
from plyset.course.drawing.set_updates import update_set
from plyset.course.people.rosters import numbered
from plyset.course.settings.assignments import read_assignment
from plyset.workflows.init import ready_made

STUDENTS = 40
SEEDS = "abcde"


def class_scores(text, seed):
    assignment = read_assignment(text)
    members = update_set(assignment, numbered(STUDENTS), seed).problem_set.members
    return weighted(copy_scores(assignment, [m.paper for m in members], classmates=STUDENTS))


def extent(shares):
    low, high = round(100 * min(shares)), round(100 * max(shares))
    return f"{low}%" if low == high else f"{low} to {high}%"


if __name__ == "__main__":
    print("| Assignment | Copy score | Lazy score |\n|---|---|---|")
    for name, text in ready_made().items():
        columns = zip(*(class_scores(text, seed) for seed in SEEDS), strict=True)
        print(f"| `{name}` | {' | '.join(map(extent, columns))} |", flush=True)
