"""A small web server for one person at their own computer. It has routes, and serves no files."""

import socket
from collections.abc import Mapping
from functools import partial
from http import HTTPStatus
from typing import Any
from urllib.parse import parse_qsl

from flask import Flask, Response, abort, request
from werkzeug.serving import BaseWSGIServer, WSGIRequestHandler, make_server

from ...formats.file_checks import MAX_BYTES
from ...solutions.errors import InputError
from ..disk.reading import describe_os_error
from ..disk.writing import encoded
from .http_messages import Reply, Request, Route, answered

_LOOPBACK = "127.0.0.1"
_USUAL_PORT = 8642
_HEADERS = {
    "Cache-Control": "no-store",
    "X-Content-Type-Options": "nosniff",
    "X-Frame-Options": "DENY",
}
_TOO_LARGE = Reply.refusal(
    HTTPStatus.REQUEST_ENTITY_TOO_LARGE,
    f"A request has at most {MAX_BYTES:,} bytes, and must say how many.",
)


def open_server(routes: Mapping[tuple[str, str], Route], port: int | None) -> BaseWSGIServer:
    # werkzeug would exit if the port were taken, so it is given a socket that is already bound.
    with _listening(port) as bound:
        port = int(bound.getsockname()[1])
        app = _app(routes, port)
        return make_server(
            _LOOPBACK, port, app, threaded=True, request_handler=_QuietHandler, fd=bound.fileno()
        )


def address_of(port: int) -> str:
    return f"http://{_LOOPBACK}:{port}/"


def _listening(port: int | None) -> socket.socket:
    """With no port given, it tries the usual one first, because the browser saves work by port."""
    try:
        return socket.create_server((_LOOPBACK, _USUAL_PORT if port is None else port))
    except OSError as error:
        if port is None:
            return _listening(0)
        raise InputError(
            f"port {port}: {describe_os_error(error)} Give --port 0 for any free one."
        ) from None


def _app(routes: Mapping[tuple[str, str], Route], port: int) -> Flask:
    app = Flask(__name__, static_folder=None)
    app.config["MAX_CONTENT_LENGTH"] = MAX_BYTES
    app.before_request(partial(_check_headers, port))
    for (method, path), route in routes.items():
        app.add_url_rule(path, f"{method} {path}", partial(_answer, route), methods=[method])
    nothing = Reply.refusal(HTTPStatus.NOT_FOUND, f"Nothing is here. Open {address_of(port)}")
    for status, refusal in {404: nothing, 405: nothing, 413: _TOO_LARGE}.items():
        app.register_error_handler(status, lambda _, reply=refusal: _response(reply))
    return app


def _check_headers(port: int) -> None:
    """Any other Host may be a web site that points here to read the replies (DNS rebinding)."""
    name, _, named_port = request.headers.get("Host", "").lower().partition(":")
    if name not in {_LOOPBACK, "localhost"} or (named_port or "80") != str(port):
        abort(_response(Reply.refusal(HTTPStatus.FORBIDDEN, f"Open {address_of(port)} instead.")))
    if not request.headers.get("Content-Length", "0").isdecimal():
        abort(_TOO_LARGE.status)


def _answer(route: Route) -> Response:
    query = dict(parse_qsl(request.query_string.decode(errors="replace")))
    return _response(answered(route, Request(query, request.get_data())))


def _response(reply: Reply) -> Response:
    headers = {**_HEADERS, **reply.headers}
    return Response(encoded(reply.text), reply.status, headers, mimetype=reply.media_type)


class _QuietHandler(WSGIRequestHandler):
    timeout = 30

    def log(self, type: str, message: str, *args: Any) -> None:
        """Log nothing, since a student does not need a line for each click."""
