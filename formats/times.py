"""Reading and writing dates and times. 01/02/2026 has two meanings, so it is not read.

Python names months and days in English on every computer, as long as nothing calls `setlocale`.
"""

import calendar
import re
from datetime import date, datetime, time, timedelta, timezone

_MONTH_NUMBERS = {
    calendar.month_name[number][:length].lower(): number
    for number in range(1, 13)
    for length in (3, 4, 9)
}
_ISO = re.compile(
    r"(\d{4})-(\d\d)-(\d\d)"
    r"(?:[T ](\d\d?):(\d\d)(?::(\d\d)(?:\.\d+)?)? ?(?:(Z|UTC)|([-+])(\d\d):?([0-5]\d))?)?",
    re.IGNORECASE,
)
_IN_WORDS = re.compile(
    r"\b(?:(?P<day>\d\d?) (?P<month>[a-z]+)|(?P<first>[a-z]+)\.? (?P<second>\d\d?)),? "
    r"(?P<year>\d{4}),? (?P<hour>\d\d?)[:_]?(?P<minute>\d\d)(?::\d\d)?"
    r"(?: ?(?P<half>[ap])\.? ?m(?![a-z])| -|$)"
)
_YEARS = range(1970, 3000)


def iso_time(text: str) -> date | datetime | None:
    """Read a date, or a date and a time to the second, with or without an offset.

    Python 3.10's `fromisoformat` does not take "Z", nor the space that YAML puts before it.
    """
    if not (match := _ISO.fullmatch(text.strip())) or int(match[1]) not in _YEARS:
        return None
    year, month, day, hour, minute, second = (int(n or 0) for n in match.groups()[:6])
    utc, sign, hours, minutes = match.groups()[6:]
    offset = timedelta(hours=int(hours or 0), minutes=int(minutes or 0))
    try:
        zone = timezone(-offset if sign == "-" else offset) if utc or sign else None
        moment = datetime(year, month, day, hour, minute, second, tzinfo=zone)
    except ValueError:
        return None
    return moment if match[4] else moment.date()


def iso_moment(text: str) -> datetime | None:
    """Like `iso_time`, but a date alone is not enough."""
    return found if isinstance(found := iso_time(text), datetime) else None


def english_moment(text: str) -> datetime | None:
    """Read a time such as "Thursday, 1 October 2026, 9:30 AM" or "Oct 1, 2026 930 AM"."""
    match = _IN_WORDS.search(" ".join(text.lower().split()))
    if not match or int(match["year"]) not in _YEARS:
        return None
    month = _MONTH_NUMBERS.get(match["month"] or match["first"], 0)
    day, hour = int(match["day"] or match["second"]), int(match["hour"])
    if match["half"]:
        hour = hour % 12 + 12 * (match["half"] == "p")
    try:
        return datetime(int(match["year"]), month, day, hour, int(match["minute"]))
    except ValueError:
        return None


def last_second(day: date) -> datetime:
    return datetime.combine(day, time(23, 59, 59))


def in_words(moment: datetime) -> str:
    """Such as "1 October 2026 at 09:30"."""
    clock = f"{moment:%H:%M:%S}" if moment.second else f"{moment:%H:%M}"
    return f"{moment.day} {moment:%B %Y} at {clock}"
