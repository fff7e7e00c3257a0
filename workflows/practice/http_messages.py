"""HTTP requests and replies as plain records, with no socket."""

import json
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from http import HTTPStatus
from typing import NamedTuple, TypeAlias

from ...formats.json_values import JsonObject
from ...solutions.errors import InputError


class Request(NamedTuple):
    query: Mapping[str, str]
    body: bytes


@dataclass(frozen=True)
class Reply:
    status: HTTPStatus
    media_type: str
    text: str
    headers: Mapping[str, str] = field(default_factory=dict[str, str])

    @classmethod
    def html(cls, text: str, status: HTTPStatus = HTTPStatus.OK) -> "Reply":
        return cls(status, "text/html", text)

    @classmethod
    def json(cls, data: JsonObject) -> "Reply":
        return cls(HTTPStatus.OK, "application/json", json.dumps(data))

    @classmethod
    def redirect(cls, address: str) -> "Reply":
        return cls(HTTPStatus.SEE_OTHER, "text/plain", "", {"Location": address})

    @classmethod
    def refusal(cls, status: HTTPStatus, reason: str) -> "Reply":
        return cls(status, "text/plain", reason)


Route: TypeAlias = Callable[[Request], Reply]


def answered(route: Route, request: Request) -> Reply:
    """A route's reply. If the route fails, the reply says why."""
    try:
        return route(request)
    except InputError as error:
        return Reply.refusal(HTTPStatus.BAD_REQUEST, str(error))
    except Exception as error:
        reason = f"plyset itself failed ({type(error).__name__}: {error}). Please report it."
        return Reply.refusal(HTTPStatus.INTERNAL_SERVER_ERROR, reason)
