"""The number of cores changes nothing but the time."""

import multiprocessing
import os
import shutil
import signal
import subprocess
import sys
from pathlib import Path

import pytest

import chores
from helpers import QUIZ, generate, plyset, read, snapshot, write
from plyset.course.drawing.paper_generator import PaperGenerator
from plyset.grader import pipeline
from plyset.handouts.pdf import papers
from plyset.solutions import InputError
from plyset.workflows import cores
from plyset.workflows.cores import on_cores
from plyset.workflows.disk import submission_files
from plyset.workflows.grading import grade


def leave_everything_to_a_helper(monkeypatch):
    monkeypatch.setattr(cores, "_QUEUED_PER_HELPER", 100)
    monkeypatch.setattr(cores._Batch, "do_here", lambda batch, _: batch.promised.wait(120))


def test_results_come_in_order_up_to_the_first_error():
    results = []
    with pytest.raises(InputError) as raised, on_cores(3) as mapper:
        results.extend(mapper(chores.square_or_refuse, [*range(301), -1, 7, *range(-2, -300, -1)]))
    assert results == [number**2 for number in range(301)]
    assert (raised.value.cause, raised.value.places) == ("-1 is negative", ["somewhere"])
    assert multiprocessing.active_children() == []


def test_a_helper_starts_before_any_result_is_asked_for():
    with on_cores(2) as mapper:
        results = mapper(os.makedirs, [made := Path("made").resolve()])
        chores.wait_for(made.exists)
        assert made.is_dir()
        results.close()


def test_the_callers_threads_take_turns_as_before():
    before = sys.getswitchinterval()
    with on_cores(2):
        assert sys.getswitchinterval() < before
    assert sys.getswitchinterval() == before


def test_a_helper_that_dies_loses_nothing():
    with on_cores(2) as mapper:
        assert list(mapper(chores.square_or_die, range(50))) == [n**2 for n in range(50)]


def test_one_core_is_used_where_no_process_can_be_started(monkeypatch):
    def refuse(_):
        raise OSError(38, "Function not implemented")

    monkeypatch.setattr(cores, "_pool", refuse)
    with on_cores(4) as mapper:
        assert list(mapper(abs, [-1, 2])) == [1, 2]


def test_a_helper_makes_the_same_bytes(monkeypatch):
    write("hw.toml", QUIZ + '[[question]]\nkind = "nim"')
    options = "generate", "hw.toml", "--count", 16, "--seed", "s"
    plyset(*options, "--out", "one", "--jobs", 1)
    leave_everything_to_a_helper(monkeypatch)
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


def test_ctrl_c_stops_every_process_quietly():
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
        os.killpg(run.pid, signal.SIGINT)
        # The pipe closes only when the helpers have ended too.
        assert (run.communicate(timeout=120)[1], run.returncode) == (b"Error: interrupted.\n", 130)
    assert [path.name for path in Path().iterdir() if path.is_dir()] == []


def test_a_helper_gives_the_same_report(monkeypatch):
    generate(QUIZ, ["ada", "bao", "chen"])
    shutil.copytree("set/keys", "in")
    generate(QUIZ + "depth = 2", ["ada", "bao", "chen"], "--force")  # they answer replaced papers
    write("in/bao.json", read("in/bao.json") | {"answers": read("in/ada.json")["answers"]})
    write("in/chen.json", "{")
    options = "grade", "set", "in", "--format", "json", "--jobs"
    one = plyset(*options, 1).stdout
    leave_everything_to_a_helper(monkeypatch)
    monkeypatch.setattr(grade, "_FILES_PER_CORE", 1)
    monkeypatch.setattr(submission_files, "read_submission", None)
    monkeypatch.setattr(pipeline, "mark", None)
    assert plyset(*options, 2).stdout == one
