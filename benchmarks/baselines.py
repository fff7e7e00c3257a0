"""The least that a script could do and still touch the same files: `baselines.py JOB ARGUMENT…`."""

import json
import math
import random
import sys
from pathlib import Path


def bare_search(node, maximising=True, alpha=-math.inf, beta=math.inf):
    if type(node) is not list:
        return node
    best = -math.inf if maximising else math.inf
    for child in node:
        value = bare_search(child, not maximising, alpha, beta)
        if maximising and value > best:
            best = value
            alpha = value if value > alpha else alpha
        elif not maximising and value < best:
            best = value
            beta = value if value < beta else beta
        if alpha >= beta:
            break
    return best


def random_tree(depth, branching, values):
    if not depth:
        return random.randrange(values)
    return [random_tree(depth - 1, branching, values) for _ in range(random.choice(branching))]


def grade(set_folder, submissions):
    """Prints how many of the values handed in are right."""
    right = 0
    for file in Path(submissions).iterdir():
        answers = json.loads(file.read_bytes())["answers"]
        paper = json.loads(Path(set_folder, "students", file.stem, "paper.json").read_bytes())
        for question in paper["questions"]:
            right += bare_search(question["tree"]) == answers[question["id"]]["value"]
    print(right)


def generate(out, count):
    """Three files a student, as in a set. The first holds trees of the sizes in homework.toml."""
    Path(out, "keys").mkdir(parents=True)
    for number in range(int(count)):
        folder = Path(out, "students", f"v{number}")
        folder.mkdir(parents=True)
        first = random_tree(4, (2, 3), 21)
        text = json.dumps([first, first, random_tree(4, (2,), 2), random_tree(2, (3,), 21)])
        for path in (
            folder / "paper.json",
            folder / "answers.json",
            Path(out, "keys", f"v{number}.json"),
        ):
            path.write_text(text)


if __name__ == "__main__":
    {"grade": grade, "generate": generate}[sys.argv[1]](*sys.argv[2:])
