"""The course's time zone. A set keeps its rules, because an autograder's machine may have none."""

import base64
import io
import zlib
from datetime import tzinfo

from ...solutions.errors import InputError
from ...solutions.phrases import quoted


def zone_rules(name: str) -> str:
    """The rules of a zone such as America/New_York, as text that a set can store."""
    from importlib.resources import files  # it is slow to import, and seldom needed

    database = files("tzdata")
    names = database.joinpath("zones").read_text("utf-8").split()
    if name not in names:
        raise InputError(f"{quoted(name)} is not a time zone. {_advice(name, names)}")
    if name in {"EST", "MST"}:
        raise InputError(f"{name} has no daylight saving. {_advice('', names)}")
    rules = database.joinpath(f"zoneinfo/{name}").read_bytes()
    return base64.b64encode(zlib.compress(rules)).decode()  # zlib's checksum shows any damage


def zone_of(rules: str) -> tzinfo:
    from zoneinfo import ZoneInfo

    try:
        return ZoneInfo.from_file(io.BytesIO(zlib.decompress(base64.b64decode(rules))))
    except zlib.error:
        raise ValueError("the time zone") from None


def _advice(name: str, names: list[str]) -> str:
    city = name.replace(" ", "_").casefold().rpartition("/")[2]
    meant = next((each for each in names if each.casefold().rpartition("/")[2] == city), None)
    if meant:
        return f'Did you mean "{meant}"?'
    return 'Give a region and a city, such as "America/New_York" or "Europe/Berlin".'
