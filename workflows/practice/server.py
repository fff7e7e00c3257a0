"""A small web server for one person at their own computer. It has routes, and serves no files."""

import os
from collections.abc import Mapping
from http import HTTPStatus
from http.server import BaseHTTPRequestHandler
from socketserver import ThreadingTCPServer
from typing import Any
from urllib.parse import parse_qsl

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


class Server(ThreadingTCPServer):
    daemon_threads = True
    allow_reuse_address = os.name != "nt"  # on Windows it would let two servers share a port

    def __init__(self, routes: Mapping[tuple[str, str], Route], port: int) -> None:
        super().__init__((_LOOPBACK, port), _Handler)
        self.routes, self.port = routes, self.server_address[1]

    @property
    def address(self) -> str:
        return f"http://{_LOOPBACK}:{self.port}/"

    def is_called(self, host: str) -> bool:
        """Whether a Host header names this server.

        Any other name may be a web site that points here in order to read the replies (DNS
        rebinding).
        """
        name, _, port = host.lower().partition(":")
        return name in {_LOOPBACK, "localhost"} and (port or "80") == str(self.port)

    def handle_error(self, request: Any, client_address: Any) -> None:
        """Ignore the error. It can only be a closed connection, as a route's failure is a reply."""


def open_server(routes: Mapping[tuple[str, str], Route], port: int | None) -> Server:
    """Open the server on a port.

    With no port given, it tries the usual one first, because the browser saves work by port. If
    that fails, it takes any free port.
    """
    try:
        return Server(routes, _USUAL_PORT if port is None else port)
    except OSError as error:
        if port is None:
            return open_server(routes, 0)
        raise InputError(
            f"port {port}: {describe_os_error(error)} Give --port 0 for any free one."
        ) from None


class _Handler(BaseHTTPRequestHandler):
    """Handles one request, and limits its body.

    The base class limits the first line and headers.
    """

    timeout = 30

    def do_GET(self) -> None:
        reply = self._reply()
        body = encoded(reply.text)
        self.send_response(reply.status)
        content = {
            "Content-Type": f"{reply.media_type}; charset=utf-8",
            "Content-Length": len(body),
        }
        for name, value in {**_HEADERS, **content, **reply.headers}.items():
            self.send_header(name, str(value))
        self.end_headers()
        self.wfile.write(body)

    def do_POST(self) -> None:
        self.do_GET()

    def _reply(self) -> Reply:
        assert isinstance(self.server, Server)
        path, _, query = self.path.partition("?")
        size = self.headers.get("Content-Length", "0")
        if not self.server.is_called(self.headers.get("Host", "")):
            return Reply.refusal(HTTPStatus.FORBIDDEN, f"Open {self.server.address} instead.")
        if not (route := self.server.routes.get((self.command, path))):
            return Reply.refusal(
                HTTPStatus.NOT_FOUND, f"Nothing is here. Open {self.server.address}"
            )
        if not size.isdecimal() or len(size) > 9 or int(size) > MAX_BYTES:
            reason = f"A request has at most {MAX_BYTES:,} bytes, and must say how many."
            return Reply.refusal(HTTPStatus.REQUEST_ENTITY_TOO_LARGE, reason)
        return answered(route, Request(dict(parse_qsl(query)), self.rfile.read(int(size))))

    def log_message(self, format: str, *args: Any) -> None:
        """Log nothing, since a student does not need a line for each click."""
