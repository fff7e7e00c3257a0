"""A site runs a file from another host only if it has the pinned hash."""

from playwright.sync_api import expect

from helpers import plyset, read
from plyset.workflows.exports.browser_runtime import PYODIDE_ADDRESS
from sites import PYODIDE, fenced, serving


def test_each_file_is_refused_if_one_byte_is_added(page):
    """The other files never arrive, which saves time. test_sites.py runs the right ones."""
    plyset("export", "practice", "--out", "www")
    names, waiting = read("www/plyset-python/setup.json")["files"], []

    def cdn(route):
        if route.request.url == PYODIDE_ADDRESS + name:
            changed = (PYODIDE / name).read_bytes() + b"\n"
            route.fulfill(body=changed, headers={"Access-Control-Allow-Origin": "*"})
        else:
            waiting.append(route)

    with serving("www") as address:
        fenced(page.context, address)
        page.context.route(f"{PYODIDE_ADDRESS}*", cdn)
        for name in names:
            page.goto(f"{address}?kind=nim&seed=7")
            refusal = f"{name} arrived changed, so it was not run"
            expect(page.locator("#progress")).to_contain_text(refusal, timeout=60_000)
            while waiting:
                waiting.pop().abort()
