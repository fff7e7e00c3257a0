"""The number of cores changes nothing but the time."""

import multiprocessing
import os
import signal
import subprocess
import sys
from contextlib import contextmanager
from pathlib import Path

import pytest

import chores
from helpers import QUIZ, plyset, snapshot, write
from plyset.course.drawing.paper_generator import PaperGenerator
from plyset.handouts.pdf import papers
from plyset.solutions import InputError
from plyset.workflows.cores import on_cores


def test_results_come_in_order_and_so_does_the_first_error():
    with on_cores(2) as mapper:
        assert list(mapper(chores.square_or_refuse, range(301))) == [n**2 for n in range(301)]
        with pytest.raises(InputError) as raised:
            list(mapper(chores.square_or_refuse, [*range(301), -1, 7, *range(-2, -300, -1)]))
    assert (raised.value.cause, raised.value.places) == ("-1 is negative", ["somewhere"])
    assert multiprocessing.active_children() == []


@pytest.mark.parametrize("lacking", ["synchronize.SemLock.__init__", "context.SpawnProcess.start"])
def test_one_core_is_used_where_no_process_can_be_started(monkeypatch, lacking):
    def refuse(*_, **__):
        raise OSError(38, "Function not implemented")

    monkeypatch.setattr(f"multiprocessing.{lacking}", refuse)
    with on_cores(4) as mapper:
        assert list(mapper(abs, [-1, 2])) == [1, 2]


def test_a_worker_makes_the_same_bytes(monkeypatch):
    write("hw.toml", QUIZ + '[[question]]\nkind = "nim"')
    options = "generate", "hw.toml", "--count", 16, "--seed", "s"
    plyset(*options, "--out", "one", "--jobs", 1)
    monkeypatch.setattr(PaperGenerator, "questions", None)  # to fail if it is done here after all
    monkeypatch.setattr(papers, "typeset", None)
    plyset(*options, "--out", "two", "--jobs", 2)
    one, two = ([data for _, data in sorted(snapshot(out).items())] for out in ("one", "two"))
    assert one == two


def test_an_error_while_drawing_is_the_same_on_any_number_of_cores():
    write("hw.toml", '[[question]]\nkind = "alphabeta"\ndepth = 1\nexposes = ["shallow"]')
    options = "generate", "hw.toml", "--count", 100, "--out", "set", "--jobs"
    one, two = (plyset(*options, jobs, code=2).stderr for jobs in (1, 2))
    assert one == two
    assert one.startswith("Error: hw.toml: question 1: ")
    assert not Path("set").exists()


@contextmanager
def generating():
    def as_in_a_terminal():
        os.setsid()
        signal.signal(signal.SIGINT, signal.SIG_DFL)

    write("hw.toml", QUIZ)
    command = [sys.executable, "-m", "plyset.cli", "generate", "hw.toml", "--out", "set"]
    options = ["--count", "64", "--jobs", "3"]
    with subprocess.Popen(
        [*command, *options], preexec_fn=as_in_a_terminal, stderr=subprocess.PIPE
    ) as run:
        chores.wait_for(lambda: any(Path().glob(".set.plyset-*/new")))
        yield run


def test_no_worker_outlives_a_killed_run():
    with generating() as run:
        run.kill()
        run.communicate(timeout=120)  # the pipe closes only when the workers have ended too


def test_ctrl_c_stops_every_process_quietly():
    with generating() as run:
        os.killpg(run.pid, signal.SIGINT)
        assert (run.communicate(timeout=120)[1], run.returncode) == (b"Error: interrupted.\n", 130)
    assert [path.name for path in Path().iterdir() if path.is_dir()] == []
