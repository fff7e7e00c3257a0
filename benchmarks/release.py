"""Earlier releases, taken from git's history, so that one run can time them beside this code."""

import compileall
import subprocess
import sys
from functools import cache
from importlib import import_module
from pathlib import Path

FIRST, LAST = "a74f4cb", "6d9bcbf"
PROJECT = Path(__file__).resolve().parents[1]


@cache
def _unpacked(commit):
    folder = Path(f"release_{commit}").resolve()
    archive = ["git", "-C", PROJECT, "archive", "--prefix", f"{folder.name}/plyset/", commit]
    subprocess.run(["tar", "-x"], input=subprocess.check_output(archive), check=True)
    compileall.compile_dir(folder, quiet=1)  # as pip does
    return folder


def command(commit):
    """A release's `plyset` command. It uses the same libraries as this code."""
    return "env", f"PYTHONPATH={_unpacked(commit)}", sys.executable, "-m", "plyset.cli"


def solutions(commit):
    """A release's `plyset.solutions`, under another name."""
    folder = _unpacked(commit)
    sys.path.append(str(folder.parent))
    return import_module(f"{folder.name}.plyset.solutions")
