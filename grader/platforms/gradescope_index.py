"""The submission_metadata.yml of Gradescope's export, which says who sent each folder, and when.

Exported autograders and the browser have no PyYAML, so nothing that they run may import this.
"""

from collections.abc import Callable
from itertools import accumulate
from typing import Any

import yaml

from ...formats.json_values import JsonObject, require_text
from ...formats.lenient_json import MAX_NESTING
from ...formats.times import iso_moment
from ...solutions.errors import InputError
from .download_names import DownloadName, gradescope_user

_LOADER = yaml.CBaseLoader if yaml.__with_libyaml__ else yaml.BaseLoader
"""These leave every value as text. The others read the id 007 as 7."""


def read_index(text: str) -> dict[str, DownloadName]:
    """The senders of each folder."""
    try:
        return {folder: _senders(fields) for folder, fields in _loaded(text).items()}
    except (yaml.YAMLError, LookupError, TypeError, AttributeError, ValueError):
        raise InputError("Gradescope's index is damaged. Export the submissions again.") from None


def _loaded(text: str) -> JsonObject:
    """The depth is checked first, because the loader in C crashes on deep nesting."""
    parse: Callable[..., Any] = yaml.parse  # pyright: ignore[reportUnknownMemberType, reportUnknownVariableType]
    steps = (
        isinstance(event, yaml.CollectionStartEvent) - isinstance(event, yaml.CollectionEndEvent)
        for event in parse(text, _LOADER)
    )
    if any(depth > MAX_NESTING for depth in accumulate(steps)):
        raise ValueError
    return yaml.load(text, _LOADER)


def _senders(submission: JsonObject) -> DownloadName:
    """Ruby writes the index, so its keys begin with a colon."""
    users = [
        {key: user.get(f":{key}", "") for key in ("name", "sid", "email")}
        for user in submission.get(":submitters") or ()
    ]
    time = submission.get(":created_at", "")
    require_text(time, *(value for user in users for value in user.values()))
    return DownloadName("Gradescope", [*map(gradescope_user, users)], time=iso_moment(time))
