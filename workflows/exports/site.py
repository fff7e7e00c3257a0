"""A static site that delivers each paper at an address that only its student is told."""

import hashlib
import hmac
import secrets
from collections.abc import Callable, Mapping, Sequence
from itertools import chain
from pathlib import Path

from ...course.people.roster_columns import EMAIL
from ...course.practice.problems import PracticeOptions
from ...course.sets import Member
from ...formats.csv_files import as_csv
from ...formats.json_values import dumps
from ...handouts.pdf.papers import paper_pdf
from ...handouts.web.practice.page import practice_html
from ...handouts.web.render import page
from ...handouts.web.worksheet.page import PRACTICE_PAGE, worksheet_html
from ...handouts.wording import who
from ...solutions.errors import InputError
from ...solutions.phrases import counted
from ..disk.places import (
    ADDRESS_LENGTH,
    LINKS_FILE,
    SECRET_FILE,
    holds_a_set,
    refuse_in_a_set,
    site_pages,
)
from ..disk.set_files import load_set, set_file
from ..disk.writing import Files, encoded, for_spreadsheets, write_all
from ..practice.in_browser import STUDENTS_CLIENT
from ..progress import Watcher
from .browser_runtime import runtime_files

_FRONT_FILES = {"robots.txt": b"User-agent: *\nDisallow: /\n", "index.html": b""}
"""The empty page stops a server from listing the students' addresses."""
_CONTENTS: Mapping[str, Callable[[Member], bytes]] = {
    "index.html": lambda member: encoded(
        page("worksheet/delivery.html", title=member.paper.title, who=who(member.paper))
    ),
    "worksheet.html": lambda member: encoded(
        worksheet_html(member.paper, STUDENTS_CLIENT, replaced=member.replaced)
    ),
    PRACTICE_PAGE: lambda member: encoded(
        practice_html(PracticeOptions(), member.paper, None, client=STUDENTS_CLIENT)
    ),
    "paper.pdf": lambda member: paper_pdf(member.paper),
    "paper.json": lambda member: encoded(dumps(member.paper.as_json())),
    "answers.json": lambda member: encoded(dumps(member.paper.blank())),
}


def export_site(
    set_path: Path, out: Path, base_url: str, runtime: Path | None, watcher: Watcher
) -> Path:
    """Write the site.

    Returns the path of the list of addresses, which stays in the set's folder.
    """
    problem_set, home = load_set(set_path), set_file(set_path).parent
    check_site_place(out, home)
    markdown = any(m.paper.front_matter.markup == "markdown" for m in problem_set.members)
    checker = runtime_files(runtime, {}, markdown=markdown)
    secret = _secret(home / SECRET_FILE)
    members = {_address(secret, member): member for member in problem_set.members}
    pages = {address: member for address, member in members.items() if not member.left}
    before = [folder.name for folder in site_pages(out)]
    new_secret = {} if (home / SECRET_FILE).exists() else {home / SECRET_FILE: secret}
    files = _files(out, pages, [address for address in before if address not in pages], watcher)
    write_all(
        {
            **new_secret,
            out: chain(checker.items(), files),
            home / LINKS_FILE: _links(pages, base_url),
        }
    )
    if earlier := [address for address in before if address not in members]:
        watcher.notice(f"{out}: took down {counted(len(earlier), 'paper')} of another set.")
    return home / LINKS_FILE


def check_site_place(out: Path, *sets: Path) -> None:
    """Refuse a folder that is in a set or around one, such as one of `sets`."""
    if any(home.resolve().is_relative_to(out.resolve()) for home in sets) or holds_a_set(out):
        raise InputError(f"{out}: a set is inside it, and would be published. Name another folder.")
    refuse_in_a_set(out)


def _secret(path: Path) -> bytes:
    """The secret that the addresses are made from, or a new one if the set has none yet.

    The seed is not used: it may be easy to guess, and it may change while the addresses must not.
    """
    return path.read_bytes().strip() if path.exists() else secrets.token_hex(32).encode()


def _address(secret: bytes, member: Member) -> str:
    return hmac.new(secret, encoded(member.student.id), hashlib.sha256).hexdigest()[:ADDRESS_LENGTH]


def _links(pages: Mapping[str, Member], base_url: str) -> bytes:
    prefix = base_url.rstrip("/") + "/" if base_url else ""
    rows = [
        (member.student.id, member.student.name, _email(member), f"{prefix}{address}/")
        for address, member in pages.items()
    ]
    return for_spreadsheets(as_csv([("student", "name", "email", "link"), *rows]))


def _email(member: Member) -> str:
    known = (member.student.id, *member.student.aliases.values())
    return next(filter(EMAIL.fullmatch, known), "")


def _files(out: Path, pages: Mapping[str, Member], gone: Sequence[str], watcher: Watcher) -> Files:
    """The site's files. A site that has its own front page or robots.txt keeps it."""
    yield from ((name, data) for name, data in _FRONT_FILES.items() if not (out / name).exists())
    yield from ((f"{address}/{name}", None) for address in gone for name in _CONTENTS)
    for address, member in watcher.track(list(pages.items()), "Making pages"):
        yield from ((f"{address}/{name}", make(member)) for name, make in _CONTENTS.items())
