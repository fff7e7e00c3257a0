"""The practice server's routes on a static site, where `python_worker.js` calls them."""

import json
from functools import lru_cache
from urllib.parse import parse_qsl

from ...course.papers import read_paper
from ...course.practice.public_assignments import read_published
from ..disk.places import BROWSER_FOLDER
from .http_messages import Reply, Request, answered
from .routes import Practice

CLIENT = f"./{BROWSER_FOLDER}/python.js"
STUDENTS_CLIENT = f"../{BROWSER_FOLDER}/python.js"
"""The same script, from a student's own folder in a site."""


def respond(source: str, method: str, address: str, body: str) -> str:
    """The reply to a request, as JSON.

    `source` is the text of a paper, or of a published assignment, or `{}` for neither.
    """
    path, _, query = address.partition("?")

    def route(request: Request) -> Reply:
        return _practice(source).routes[method, path](request)

    reply = answered(route, Request(dict(parse_qsl(query)), body.encode()))
    return json.dumps({"status": reply.status, "text": reply.text, "headers": reply.headers})


@lru_cache(maxsize=1)
def _practice(source: str) -> Practice:
    if "assignment" in (document := json.loads(source)):
        return Practice(read_published(document), CLIENT)
    return Practice(read_paper(document), STUDENTS_CLIENT) if document else Practice(None, CLIENT)
