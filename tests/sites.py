"""Serving an exported site to a browser that can reach nothing else."""

import threading
from contextlib import contextmanager
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

from plyset.workflows.browser_runtime import PYODIDE_ADDRESS

NODE_MODULES = Path(__file__).parent.parent / "node_modules"
PYODIDE = NODE_MODULES / "pyodide"


class _Quiet(SimpleHTTPRequestHandler):
    def log_message(self, *_):
        pass


class _FileServer(ThreadingHTTPServer):
    def handle_error(self, *_):
        """A browser may close a connection at any time."""


@contextmanager
def serving(folder):
    """A plain file server on a free port. It yields its address."""
    with _FileServer(("127.0.0.1", 0), partial(_Quiet, directory=Path(folder).resolve())) as server:
        thread = threading.Thread(target=server.serve_forever, args=[0.01])
        thread.start()
        try:
            yield f"http://127.0.0.1:{server.server_port}/"
        finally:
            server.shutdown()
            thread.join()


def fenced(context, address):
    """Keep a browser's requests on one server, and return the list of those that tried to leave.

    The npm package answers for Pyodide's CDN. Any other request is stopped.
    """
    outside = []

    def intercept(route):
        outside.append(request := route.request)
        if request.url.startswith(PYODIDE_ADDRESS):
            file = PYODIDE / request.url.removeprefix(PYODIDE_ADDRESS)
            route.fulfill(path=file, headers={"Access-Control-Allow-Origin": "*"})
        else:
            route.abort()

    context.route(lambda url: not url.startswith((address, "blob:", "data:")), intercept)
    return outside
