"""TOML as editors save it, curly quotes and all."""

import re
import sys
from typing import Any

from ..solutions.errors import InputError, quoted
from .jsontext import lossless

if sys.version_info >= (3, 11):
    import tomllib
else:
    import tomli as tomllib

# Tried in turn on a line that does not parse, so that text which does keeps its typography.
_REPAIRS = (
    str.maketrans("\u00a0\u202f\u2009\u3000", "    ", "\u200b\ufeff"),
    str.maketrans("“”„«»", '"""""'),
    str.maketrans("‘’‚", "'''"),
    str.maketrans("−–", "--"),
)
_MOST_REPAIRS = 2000
_PLACE = re.compile(r"(.*) \(at (?:line (\d+), column \d+|end of document)\)", re.DOTALL)


def loads(text: str) -> dict[str, Any]:
    lines = text.split("\n")
    originals = list(lines)
    for _ in range(_MOST_REPAIRS):
        try:
            return tomllib.loads("\n".join(lines), parse_float=_decimal)
        except tomllib.TOMLDecodeError as error:
            cause, index = _located(error, len(lines))
        except (RecursionError, ValueError):
            raise InputError("a list is nested too deeply, or a number is too long.") from None
        repaired = (lines[index].translate(repair) for repair in _REPAIRS)
        line = next((line for line in repaired if line != lines[index]), None)
        if line is None:
            raise InputError(f"line {index + 1}: {_explained(cause, originals[index].strip())}")
        lines[index] = line
    raise InputError("too many lines have curly quotes. Replace them with straight ones.")


def _decimal(literal: str) -> int | float | str:
    return lossless(literal.replace("_", ""))


def _located(error: Exception, count: int) -> tuple[str, int]:
    match = _PLACE.fullmatch(str(error))
    return (match[1], int(match[2] or count) - 1) if match else (str(error), count - 1)


def _explained(cause: str, line: str) -> str:
    if "overwrite" in cause or "twice" in cause:
        cure = "Give each setting once, and start each question with [[question]]."
    elif "\\" in line:
        cure = "Put text that has a backslash in 'single quotes'."
    else:
        cure = 'A setting is name = value, with words and ranges in quotes: depth = "3..4".'
    where = f" in {quoted(line)}" if line else ""
    return f"{cause[0].lower()}{cause[1:]}{where}. {cure}"
