"""Reading exact numbers as people write them, and writing them without loss."""

import math
import re
from decimal import Decimal
from fractions import Fraction
from typing import TypeAlias

from .errors import InputError
from .phrases import quoted

Number: TypeAlias = int | Fraction | float
"""A whole number, an exact fraction, or ±∞. Floats are used only for ±∞."""

INFINITY = math.inf
MAX_CHARACTERS = 40
MAX_EXPONENT = 100
MAX_WHOLE = 10 ** (MAX_EXPONENT + MAX_CHARACTERS)

# Word processors turn a minus sign into any of these.
PLAIN_SIGNS = str.maketrans("−–—‐‑‒－＋⁄∕", "-------+//")

_DECIMAL = r"(?:\d+[.,]?\d*|[.,]\d+)"
_NUMBER = re.compile(
    rf"(?P<sign>[-+]?)\s*(?:(?P<infinity>∞|inf|infty|infinity|oo)"
    rf"|(?P<top>{_DECIMAL})(?:e(?P<exponent>[-+]?\d+)|\s*/\s*(?P<bottom>-?{_DECIMAL}))?)"
)
_PLAIN_FLOATS = 1e-99, 1e99
"""Floats of a size between these pass every check that text gets, so they skip the checks."""
_SHORT_WHOLES = 10 ** (MAX_CHARACTERS - 1)
"""A whole number below this is written with all its digits, even if it has a sign."""
_TOO_LONG = f"is too long: a number has at most {MAX_CHARACTERS} characters."


def exact(value: object) -> Number:
    """Convert a value to an exact number. The float 0.1 becomes exactly 1/10."""
    if isinstance(value, bool) or not isinstance(value, int | Fraction | float | Decimal | str):
        raise InputError(f"{_described(value)} is not a number. Write one such as 3, -2.5 or 7/4.")
    if isinstance(value, int | Fraction):
        return _within_limits(value)
    if type(value) is float and _PLAIN_FLOATS[0] < abs(value) < _PLAIN_FLOATS[1]:
        return simplest(Fraction(Decimal(str(value))))
    return _read(str(value))


def number_or_none(given: object) -> Number | None:
    try:
        return exact(given)
    except InputError:
        return None


def _described(value: object) -> str:
    if value is None or isinstance(value, bool):
        return {None: "null", True: "true", False: "false"}[value]
    if isinstance(value, list | dict):
        return "a list" if isinstance(value, list) else "an object"
    return quoted(value)


def _within_limits(value: int | Fraction) -> Number:
    if max(abs(value.numerator), value.denominator) > MAX_WHOLE:
        raise InputError(f"a number {_TOO_LONG}")
    return simplest(value)


def _read(text: str) -> Number:
    cleaned = text.strip().translate(PLAIN_SIGNS).casefold()
    if len(cleaned) > MAX_CHARACTERS:
        raise InputError(f"{quoted(text)} {_TOO_LONG}")
    if not (match := _NUMBER.fullmatch(cleaned)):
        raise InputError(f"{quoted(text)} is not a number. Write one such as 3, -2.5 or 7/4.")
    sign = -1 if match["sign"] == "-" else 1
    if match["infinity"]:
        return sign * INFINITY
    top, bottom = (Fraction((match[side] or "1").replace(",", ".")) for side in ("top", "bottom"))
    exponent = int(match["exponent"] or 0)
    if abs(exponent) > MAX_EXPONENT:
        raise InputError(f"{quoted(text)} has an exponent past the limit of ±{MAX_EXPONENT}.")
    if not bottom:
        raise InputError(f"{quoted(text)} divides by zero. For infinity, write inf.")
    return simplest(sign * top / bottom * Fraction(10) ** exponent)


def simplest(number: Number) -> Number:
    """Convert a whole fraction to an int, which compares many times faster."""
    return number.numerator if isinstance(number, Fraction) and number.denominator == 1 else number


def decimals(number: Number) -> int | None:
    """How many decimal places a number has, or None if they never end."""
    if not isinstance(number, Fraction):
        return 0
    places = range(number.denominator.bit_length() + 1)
    return next((count for count in places if 10**count % number.denominator == 0), None)


def format_number(number: Number) -> str:
    """Format a number for people to read: 3, -2.5, 1/3, ∞."""
    if isinstance(number, float):
        return "∞" if number > 0 else "-∞"
    if type(number) is int and abs(number) < _SHORT_WHOLES:
        return str(number)
    if (places := decimals(number)) is None:
        return str(number)
    digits = Decimal(f"{int(number * 10**places)}e-{places}")
    if len(text := f"{digits:f}") <= MAX_CHARACTERS:
        return text
    return re.sub(r"\.?0*e", "e", f"{digits:e}")


def to_json(number: Number) -> int | float | str:
    """Convert a number to a JSON value. It becomes a string if a JSON number would lose digits."""
    if isinstance(number, float):
        return format_number(number).replace("∞", "inf")
    if number.denominator == 1:
        return int(number) if abs(number) < _SHORT_WHOLES else format_number(number)
    return float(number) if Fraction(repr(float(number))) == number else format_number(number)
