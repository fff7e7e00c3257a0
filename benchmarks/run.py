"""plyset beside its peers and baselines, in one run. Name some benchmarks to run only those."""

import gc
import json
import os
import platform
import random
import shutil
import sys
import tempfile
from pathlib import Path

import baselines
import release
from measuring import PLYSET, agree, call, process, race, row, took
from simulated_class import FOUR_TREES, draw_papers, marked_class, simulate

from plyset.course.drawing.paper_generator import PaperGenerator
from plyset.course.settings.assignments import read_assignment
from plyset.generator.seeded_random import DRAWING_VERSION
from plyset.grader.analysis.resemblances import with_resemblances
from plyset.solutions import Tree, alphabeta
from plyset.workflows.disk.set_files import load_set

HERE = Path(__file__).resolve().parent
BASELINE = sys.executable, HERE / "baselines.py"


def generating(out, count):
    options = "--out", out, "--count", count, "--handouts", "none"
    return process(PLYSET, "generate", HERE / "homework.toml", *options)


def grading(folder, submissions):
    return process(PLYSET, "grade", folder, submissions, "--format", "json")


def compare(work, ours, theirs, at_most):
    row(work, took(ours), took(theirs), ours.seconds / theirs.seconds, at_most=at_most)


def compare_speed(work, ours, theirs, at_least=None):
    row(work, took(ours), took(theirs), theirs.seconds / ours.seconds, at_least=at_least)


def compare_growth(work, large, small):
    compare(f"{work}: time", large, small, 12)
    sizes = (f"{run.megabytes:.0f} MB" for run in (large, small))
    row(f"{work}: memory", *sizes, large.megabytes / small.megabytes, at_most=12)


def search():
    import peers

    def ours(tree, solve=alphabeta):
        return int(solve(tree).move[1:]) - 1

    random.seed(1)
    lists = baselines.random_tree(8, (4,), 10**6)
    prepared = Tree.of(lists)
    rivals = call(peers.aima, lists), call(peers.easyai, lists, 8), call(peers.openspiel, lists, 8)
    released = call(ours, lists, release.solutions().alphabeta)
    mine, raw, old, *others = race(30, call(ours, prepared), call(ours, lists), released, *rivals)
    agree(*(run.result for run in (mine, raw, old, *others)))
    agree(alphabeta(prepared).value, baselines.bare_search(lists))
    for name, other in zip(("aima-python", "easyAI", "OpenSpiel"), others, strict=True):
        target = 1.5 if other is others[0] else None
        compare_speed(f"alpha-beta, times as fast as {name}", mine, other, target)
    work = "from raw lists, checking every leaf, times as fast as"
    compare_speed(f"{work} aima-python", raw, others[0])
    compare_speed(f"{work} the last release", raw, old, 4)


def check():
    generating("one", 1)()
    ours = process(PLYSET, "check", "one/students/v1/paper.json", "one/keys/v1.json")
    imports = process(sys.executable, "-c", "import click, jsonschema")
    compare("`check`, against importing click and jsonschema", *race(15, ours, imports), 2)


def generate():
    plain = process(*BASELINE, "generate", "out", 1000)
    runs = race(3, generating("out", 1000), plain, before=lambda: shutil.rmtree("out", True))
    compare("generating 1,000 papers, against plain random trees", *runs, 20)


def handouts():
    def making(count, *plyset):
        options = "--out", "out", "--count", count, "--seed", 1
        return process(*plyset, "generate", "alphabeta.toml", *options)

    process(*release.command(), "init", "alphabeta")()  # both get the release's sheet
    for count, target in {100: 2, 5: None}.items():
        jobs = making(count, PLYSET), making(count, *release.command())
        runs = race(2, *jobs, before=lambda: shutil.rmtree("out", True))
        work = f"{count} papers with handouts, times as fast as the last release"
        compare_speed(work, *runs, target)


def grade():
    made = [generating(f"set{count}", count)() for count in (10_000, 1000)]
    Path("mixed").mkdir()
    for number, file in enumerate(sorted(Path("set10000/keys").iterdir())):
        key = json.loads(file.read_bytes())
        if number % 2:
            key["answers"][f"q{number % 3 + 1}"]["pruned"].pop()
        Path("mixed", file.name).write_text(json.dumps(key))
    graded = {}
    for folder, what in {"set10000/keys": "all right", "mixed": "half with a wrong part"}.items():
        ours, theirs = race(
            2, grading("set10000", folder), process(*BASELINE, "grade", "set10000", folder)
        )
        graded[folder] = ours
        questions = (
            q for s in json.loads(ours.result)["students"] for q in s["questions"].values()
        )
        agree(
            sum(q["parts"]["value"]["verdict"] == "correct" for q in questions), int(theirs.result)
        )
        compare(f"grading 10,000, {what}, against a bare search", ours, theirs, 10)
        memory = f"{ours.megabytes:.0f} MB", "500 MB", ours.megabytes / 500
        row(f"grading 10,000, {what}: memory", *memory, at_most=1)
    compare_growth("generating 10,000 against 1,000", *made)
    [small] = race(3, grading("set1000", "set1000/keys"))
    compare_growth("grading 10,000 against 1,000", graded["set10000/keys"], small)
    _resembles_growth("set10000", "set1000")


def _resembles_growth(*folders):
    def job(folder):
        papers = [member.paper for member in load_set(Path(folder)).members]
        report, _ = marked_class(papers, len(papers) // 20, seed=1, misconception_rate=0.2)
        return call(with_resemblances, report)

    gc.disable()  # the command all but turns it off too
    compare("`resembles`, 10,000 against 1,000", *race(2, *map(job, folders)), 15)
    gc.enable()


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


def leaves():
    random.seed(1)
    for depth in (6, 5):
        Path(f"{depth}.json").write_text(json.dumps(baselines.random_tree(depth, (10,), 1000)))
    jobs = (process(PLYSET, "solve", f"{depth}.json", "--format", "json") for depth in (6, 5))
    compare_growth("solving 1,000,000 leaves against 100,000", *race(3, *jobs))


def orderings():
    def visited(ordering, depth):
        settings = f'depth = {depth}\nbranching = 2\nvalues = "0..1"\nordering = "{ordering}"'
        generator = PaperGenerator(
            read_assignment(f'[[question]]\nkind = "alphabeta"\n{settings}'),
            "bench",
            DRAWING_VERSION,
        )
        trees = (generator.questions(str(n), {})[0].instance["tree"] for n in range(30))
        return {len(alphabeta(tree).visited) for tree in trees}

    # Knuth and Moore's count for a best case; a worst case visits every leaf.
    for ordering, exact in {"best": (127, 31), "worst": (4096, 256)}.items():
        runs = race(2, *(call(visited, ordering, depth) for depth in (12, 8)))
        for run, count in zip(runs, exact, strict=True):
            agree(*run.result, count)
        compare(f"30 {ordering} cases of 4,096 leaves against 256", *runs, 20)


if __name__ == "__main__":
    jobs = search, check, generate, handouts, grade, resembles, leaves, orderings
    benchmarks = {job.__name__: job for job in jobs}
    print(f"Python {platform.python_version()}, {platform.machine()}, {os.cpu_count()} cores\n")
    print("| Work | plyset | Against | Ratio | Target | |\n|---|---|---|---|---|---|")
    with tempfile.TemporaryDirectory() as scratch:
        os.chdir(scratch)
        for name in sys.argv[1:] or benchmarks:
            benchmarks[name]()
