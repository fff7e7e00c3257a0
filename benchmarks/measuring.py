"""Timing rivals in turn, so that a busy moment falls on all, and keeping the best of each."""

import subprocess
import sys
import time
from pathlib import Path
from typing import NamedTuple

PLYSET = Path(sys.executable).with_name("plyset")


class Run(NamedTuple):
    seconds: float
    result: object = None


def process(*command):
    """A job that runs a whole process."""

    def run():
        words = [*map(str, command)]
        return subprocess.run(words, capture_output=True, text=True, check=True).stdout

    return call(run)


def call(function, *arguments):
    """A job that calls a function."""

    def run():
        start = time.perf_counter()
        result = function(*arguments)
        return Run(time.perf_counter() - start, result=result)

    return run


def race(rounds, *jobs, before=lambda: None):
    def once(job):
        before()
        return job()

    runs = [[once(job) for job in jobs] for _ in range(rounds)]
    return [min(column, key=lambda run: run.seconds) for column in zip(*runs, strict=True)]


def agree(*results):
    if len(set(results)) != 1:
        sys.exit(f"The rivals disagree: {results}")


def row(work, ours, theirs, ratio, *, at_most=None, at_least=None):
    target = f"≤ {at_most}" if at_most else f"≥ {at_least}" if at_least else ""
    met = ratio <= at_most if at_most else ratio >= (at_least or 0)
    verdict = ("met" if met else "**missed**") if target else ""
    print(f"| {work} | {ours} | {theirs} | {ratio:.2f} | {target} | {verdict} |", flush=True)


def took(run):
    return f"{run.seconds:.2f} s" if run.seconds >= 1 else f"{run.seconds * 1000:.1f} ms"
