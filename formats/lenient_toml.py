"""A lenient TOML parser, which repairs curly quotes and other characters that editors insert."""

import re
import sys
from typing import Any

from ..solutions.errors import InputError, Line
from ..solutions.phrases import quoted
from .json_values import lossless

if sys.version_info >= (3, 11):
    import tomllib
else:
    import tomli as tomllib

# These are tried in turn, only on a line that does not parse, so valid text is never changed.
_REPAIRS = (
    str.maketrans("\u00a0\u202f\u2009\u3000", "    ", "\u200b\ufeff"),
    str.maketrans("“”„«»", '"""""'),
    str.maketrans("‘’‚", "'''"),
    str.maketrans("−–", "--"),
)
_MAX_REPAIRS = 2000
_PLACE = re.compile(r"(.*) \(at (?:line (\d+), column \d+|end of document)\)", re.DOTALL)


def loads(text: str) -> dict[str, Any]:
    return parsed(text)[1]


def parsed(text: str) -> tuple[str, dict[str, Any]]:
    """The text once it is repaired, and the data in it."""
    lines = text.split("\n")
    originals = list(lines)
    for _ in range(_MAX_REPAIRS):
        try:
            text = "\n".join(lines)
            return text, tomllib.loads(text, parse_float=_decimal)
        except tomllib.TOMLDecodeError as error:
            cause, index = _located(error, len(lines))
        except (RecursionError, ValueError):
            raise InputError("a list is nested too deeply, or a number is too long.") from None
        repaired = (lines[index].translate(repair) for repair in _REPAIRS)
        line = next((line for line in repaired if line != lines[index]), None)
        if line is None:
            raise InputError(_explained(cause, originals[index].strip()), places=[Line(index + 1)])
        lines[index] = line
    raise InputError("too many lines have curly quotes. Replace them with straight ones.")


def line_of(text: str, name: str) -> Line | None:
    """The first line that gives a setting or starts a table of this name."""
    key = rf"""["']?{re.escape(name)}["']?"""
    gives_it = re.compile(rf"\s*(\[\s*{key}\s*\]|([^#]*[{{,.]\s*)?{key}\s*=)")
    lines = enumerate(text.split("\n"), 1)
    return next((Line(number) for number, line in lines if gives_it.match(line)), None)


def _decimal(literal: str) -> int | float | str:
    return lossless(literal.replace("_", ""))


def _located(error: Exception, count: int) -> tuple[str, int]:
    match = _PLACE.fullmatch(str(error))
    return (match[1], int(match[2] or count) - 1) if match else (str(error), count - 1)


def _explained(cause: str, line: str) -> str:
    if line and _is_valid_alone(line):
        advice = "Give each setting once, and start each question with [[question]]."
    elif re.search(r"=\s*\d+[-/.]\d+[-/.]\d", line):
        advice = "Write a real date as 2026-10-01, or with its time as 2026-10-01T23:59:00."
    elif re.search(r"=\s*[-\d.,]+\s*%", line):
        advice = 'Put a percentage in quotes: penalty = "10%".'
    elif "\\" in line:
        advice = "Put text that has a backslash in 'single quotes'."
    else:
        advice = 'A setting is name = value, with words and ranges in quotes: depth = "3..4".'
    subject = quoted(line) if line else "the file"
    return f"{subject} is not valid TOML ({cause}). {advice}"


def _is_valid_alone(line: str) -> bool:
    """Whether a line is valid TOML by itself. If so, the lines above it caused the error."""
    try:
        tomllib.loads(line)
    except (ValueError, RecursionError):
        return False
    return True
