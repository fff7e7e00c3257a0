"""plyset beside its peers and its releases, in one run. Name some benchmarks to run only those."""

import json
import os
import platform
import random
import shutil
import sys
import tempfile
from functools import partial
from itertools import product
from pathlib import Path

import release
from measuring import PLYSET, agree, call, process, race, row, took
from scanned_pile import peak_memory, read_pile, render_pile, write_pile
from simulated_author import author_of
from simulated_class import FOUR_TREES, draw_papers, simulate
from simulated_marker import STRAYS, Marker, collected_class, marker_of

from plyset.solutions import Tree, alphabeta

HERE = Path(__file__).resolve().parent
HOMEWORK = HERE / "homework.toml"
HARD_TO_PLAN = {
    "`skipped = 5` on 729 leaves": 'kind = "alphabeta"\ndepth = 6\nbranching = 3\nskipped = 5',
    "four unknowns on 81 leaves": (
        'kind = "unknown"\ndepth = 4\nbranching = 3\nunknowns = ["A", "B", "C", "D"]'
    ),
}


def generating(plyset, assignment, out, count, *options):
    options = "--out", out, "--count", count, "--seed", 1, *options
    return process(*plyset, "generate", assignment, *options)


def compare_speed(work, ours, theirs, at_least=None):
    row(work, took(ours), took(theirs), theirs.seconds / ours.seconds, at_least=at_least)


def random_tree(depth):
    return [random_tree(depth - 1) for _ in range(4)] if depth else random.randrange(10**6)


def search():
    import peers

    def best_move(solve, tree):
        return int(solve(tree).move[1:]) - 1

    random.seed(1)
    lists, last = random_tree(8), release.solutions(release.LAST)
    jobs = {
        "plain": call(best_move, alphabeta, lists),
        "checked": call(best_move, alphabeta, Tree.of(lists)),
        "the last release": call(best_move, last.alphabeta, last.Tree.of(lists)),
        "aima-python": call(peers.aima, lists),
        "easyAI": call(peers.easyai, lists, 8),
        "OpenSpiel": call(peers.openspiel, lists, 8),
    }
    runs = dict(zip(jobs, race(30, *jobs.values()), strict=True))
    agree(*(run.result for run in runs.values()))
    checked, plain = runs.pop("checked"), runs.pop("plain")
    for name, other in runs.items():
        compare_speed(f"alpha-beta, times as fast as {name}", checked, other)
    compare_speed("from plain lists, times as fast as aima-python", plain, runs["aima-python"])


def check():
    generating([PLYSET], HOMEWORK, "one", 1, "--handouts", "none")()
    ours, imports = race(
        15,
        process(PLYSET, "check", "one/students/v1/paper.json", "one/keys/v1.json"),
        process(sys.executable, "-c", "import click, jsonschema"),
    )
    work = "`check`, times as long as importing click and jsonschema"
    row(work, took(ours), took(imports), ours.seconds / imports.seconds, at_most=1.5)


def _beside_the_last_release(rounds, assignment, count, *options):
    commands = [PLYSET], release.command(release.LAST)
    jobs = (generating(plyset, assignment, "out", count, *options) for plyset in commands)
    return race(rounds, *jobs, before=lambda: shutil.rmtree("out", ignore_errors=True))


def handouts():
    process(*release.command(release.LAST), "init", "alphabeta")()
    runs = _beside_the_last_release(3, "alphabeta.toml", 100)
    compare_speed("100 papers with handouts, times as fast as the last release", *runs, 1)


def plan():
    for name, settings in HARD_TO_PLAN.items():
        Path("hard.toml").write_text(f"[[question]]\n{settings}")
        runs = _beside_the_last_release(1, "hard.toml", 1, "--handouts", "none")
        compare_speed(f"one paper with {name}, times as fast as the last release", *runs)


def preview():
    process(PLYSET, "init", "alphabeta", "--out", file := Path("draft.toml"))()
    edits = {
        "new leaves": ('values = "0..20"', 'values = "0..{}"'),
        "new words": ("You searched", "{}. You searched"),
    }
    for name, edit in edits.items():
        with author_of(file) as author:
            jobs = call(author.save, *edit), generating([PLYSET], file, "out", 1)
            runs = race(5, *jobs, before=lambda: shutil.rmtree("out", ignore_errors=True))
        compare_speed(f"previewing {name}, times as fast as `generate --count 1`", *runs, 1)


def _scores(run):
    return tuple(student["score"] for student in json.loads(run.result)["students"])


def grade():
    first = release.command(release.FIRST)
    generating(first, HOMEWORK, "set", 3000, "--handouts", "none")()
    Path("mixed").mkdir()
    for number, file in enumerate(sorted(Path("set/keys").iterdir())):
        key = json.loads(file.read_bytes())
        if number % 2:
            key["answers"][f"q{number % 3 + 1}"]["value"] += 1
        Path("mixed", file.name).write_text(json.dumps(key))
    for folder, what, target in ("set/keys", "all right", 1.3), ("mixed", "half wrong", None):
        arguments = "grade", "set", folder, "--format", "json"
        runs = race(5, process(PLYSET, *arguments), process(*first, *arguments))
        agree(*map(_scores, runs))
        compare_speed(f"grading 3,000, {what}, times as fast as the first release", *runs, target)


def record():
    generating([PLYSET], HOMEWORK, "loose", 1000, "--handouts", "none")()
    zipped = shutil.make_archive("keys", "zip", "loose/keys")
    for what, path in ("folder", "loose/keys"), ("zip", zipped):
        shutil.copytree("loose", what, ignore=shutil.ignore_patterns("keys", "students"))
        process(PLYSET, "collect", what, path)()
        grading = partial(process, PLYSET, "grade", "--format", "json")
        runs = race(9, grading(what), grading("loose", path))
        agree(*map(_scores, runs))
        compare_speed(f"grading 1,000 from the record, times as fast as from a {what}", *runs, 1)


def decisions():
    with marker_of(collected_class(1000)) as large, marker_of(collected_class(30)) as small:

        def compare(work, job, rounds=10):
            runs = race(rounds, partial(job, large), partial(job, small))
            work = f"{work}, times as long with 1,000 students as with 30"
            row(work, *map(took, runs), runs[0].seconds / runs[1].seconds, at_most=1.5)

        compare("saying whose a file is", Marker.give_file, STRAYS)
        compare("scoring one of the first essays", Marker.score)
        compare("changing a rubric item that 10 essays have", Marker.change_item)
        for marker, size in (large, 1000), (small, 30):
            for _ in range(size - 20):
                marker.score()
        compare("scoring one of the last essays", Marker.score, 9)
        compare("changing an item that all essays but one have", Marker.change_item)


def scans():
    for mode, dpi in product(["colour", "grey", "one-bit"], [300, 200]):
        write_pile("pile.pdf", 12, mode=mode, dpi=dpi)
        ours, rendering = race(3, call(read_pile, "pile.pdf"), call(render_pile, "pile.pdf"))
        agree(ours.result, rendering.result)
        work = f"reading 12 pages, {mode} at {dpi} dpi, times as long as only rendering them"
        row(work, took(ours), took(rendering), ours.seconds / rendering.seconds, at_most=3)
    many, few = (peak_memory(pages) for pages in (200, 10))
    work = "peak memory for 200 scanned pages, times that for 10"
    row(work, f"{many} MB", f"{few} MB", many / few, at_most=1.1)


def resembles():
    ready_made = (HERE.parent / "exercises/ready_made/alphabeta.toml").read_text(encoding="utf-8")
    _listed("four trees", FOUR_TREES, 200, share_to_find=0.9)
    _listed("four trees", FOUR_TREES, 40)
    _listed("ready-made `alphabeta`", ready_made, 200)
    _listed("ready-made `alphabeta`", ready_made, 40)


def _listed(name, sheet, size, share_to_find=None):
    """Whom `resembles` lists among 2,000 students, of whom one in twenty copies."""
    papers, classes = draw_papers(sheet, size, seed=1), 2000 // size
    outcomes = [simulate(papers, size // 20, seed, 0.2) for seed in range(classes)]
    found, honest = map(sum, zip(*outcomes, strict=True))
    work = f"`resembles`, {name}, classes of {size}"
    row(f"{work}: copiers listed", found, "100 copiers", found / 100, at_least=share_to_find)
    row(f"{work}: honest listed", honest, f"{classes} classes", honest / classes, at_most=1)


if __name__ == "__main__":
    jobs = search, check, handouts, plan, preview, grade, record, decisions, scans, resembles
    benchmarks = {job.__name__: job for job in jobs}
    print(f"Python {platform.python_version()}, {platform.machine()}, {os.cpu_count()} cores\n")
    print("| Work | plyset | Against | Ratio | Target | |\n|---|---|---|---|---|---|")
    with tempfile.TemporaryDirectory() as scratch:
        os.chdir(scratch)
        for name in sys.argv[1:] or benchmarks:
            benchmarks[name]()
