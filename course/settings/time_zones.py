"""The course's time zone."""

from datetime import tzinfo

from ...solutions.errors import InputError
from ...solutions.phrases import quoted


def time_zone(name: str) -> tzinfo:
    """A zone such as America/New_York. Which names are allowed does not depend on the system."""
    from importlib.resources import files  # these are slow to import, and seldom needed
    from zoneinfo import ZoneInfo

    names = files("tzdata").joinpath("zones").read_text("utf-8").split()
    if name not in names:
        raise InputError(f"{quoted(name)} is not a time zone. {_advice(name, names)}")
    if name in {"EST", "MST"}:
        raise InputError(f"{name} has no daylight saving. {_advice('', names)}")
    return ZoneInfo(name)


def _advice(name: str, names: list[str]) -> str:
    city = name.replace(" ", "_").casefold().rpartition("/")[2]
    meant = next((each for each in names if each.casefold().rpartition("/")[2] == city), None)
    if meant:
        return f'Did you mean "{meant}"?'
    return 'Give a region and a city, such as "America/New_York" or "Europe/Berlin".'
