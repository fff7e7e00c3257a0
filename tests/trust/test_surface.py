"""What programs may rely on. surface.txt has all that was released, and none of it may go.

At a release, `PYTHONPATH=tests python tests/trust/test_surface.py` adds what is new.
"""

import importlib
import inspect
from pathlib import Path

import click

from helpers import PROJECT
from plyset.cli import main
from plyset.exercises.kinds import KINDS

RECORD = Path(__file__).with_name("surface.txt")


def library():
    for folder in PROJECT.glob("*/py.typed"):
        package = importlib.import_module(f"plyset.{folder.parent.name}")
        for name in package.__all__:
            yield (path := f"{package.__name__}.{name}")
            if inspect.isfunction(thing := getattr(package, name)):
                yield from (
                    f"{path}({argument})" for argument in inspect.signature(thing).parameters
                )


def commands():
    for name, command in main.commands.items():
        yield f"plyset {name}"
        for parameter in command.params:
            flags = parameter.opts if isinstance(parameter, click.Option) else ["ARGUMENT"]
            choices = getattr(parameter.type, "choices", [""])
            yield from (f"plyset {name} {f} {c}".strip() for f in flags for c in choices)


def kinds():
    for name, kind in KINDS.items():
        yield from (f"{name} setting {setting}" for setting in kind.settings)
        yield from (f"{name} part {part}" for part in kind.parts)


def surface():
    return {*library(), *commands(), *kinds()}


def released():
    return set(RECORD.read_text(encoding="utf-8").splitlines())


def test_all_that_was_released_is_still_there():
    assert released() - surface() == set()


if __name__ == "__main__":
    lines = sorted(released() | surface())
    RECORD.write_text("".join(f"{line}\n" for line in lines), encoding="utf-8", newline="\n")
