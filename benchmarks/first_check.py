"""What a student downloads from an exported practice site, and how long the first Check takes.

That is compared with what Pyodide alone needs to start, in the same run.
Run `make test` once before this, since it needs Playwright, Chromium and the npm package pyodide.
"""

import gzip
import os
import shutil
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from statistics import median

from playwright.sync_api import sync_playwright

sys.path.append(str(Path(__file__).parent.parent / "tests"))

from measuring import PLYSET

from sites import PYODIDE, fenced, serving

ROUNDS = 5
PATIENCE = 120_000
TARGET = 1.5
READY = "fieldset[data-state]"  # the scripts have run, so the buttons work
FIRST_CHECK, PYODIDE_ALONE = "the first Check is answered", "Pyodide alone has started"
BARE_PAGE = {
    "bare.html": """<script>
        new Worker("bare.js", { type: "module" }).onmessage = () => (document.body.id = "started");
    </script><body>""",
    "bare.js": """import { loadPyodide } from "./plyset-python/pyodide/pyodide.mjs";
        postMessage((await loadPyodide()).runPython("1 + 1"));""",
}


def until(page, selector, action):
    """The seconds from an action until an element is on the page."""
    start = time.perf_counter()
    action()
    page.wait_for_function("it => document.querySelector(it)", arg=selector, timeout=PATIENCE)
    return time.perf_counter() - start


def first_visit(browser, address):
    """A student with an empty cache presses Check as soon as the problem is on screen."""
    with browser.new_context() as context:
        fenced(context, address)
        page = context.new_page()

        def press(selector):
            return lambda: page.evaluate("it => document.querySelector(it).click()", selector)

        shown = until(page, READY, lambda: page.goto(address))
        checked = until(page, ".verdict", press("#check"))
        drawn = until(page, f"main:not(:has(.verdict)) {READY}", press("#menu button"))
        again = until(page, ".verdict", press("#check"))
    return {
        "the first problem is on screen": shown,
        FIRST_CHECK: shown + checked,
        "New problem, after that": drawn,
        "Check, after that": again,
    }


def bare_visit(browser, address):
    """With an empty cache too, a page starts the site's Pyodide and loads nothing else."""
    with browser.new_context() as context:
        fenced(context, address)
        page = context.new_page()
        return {PYODIDE_ALONE: until(page, "#started", lambda: page.goto(f"{address}bare.html"))}


def time_site(folder):
    for name, text in BARE_PAGE.items():
        Path(folder, name).write_text(text, encoding="utf-8")
    chromium = shutil.which(os.environ.get("CHROMIUM", "chromium"))
    with (
        sync_playwright() as playwright,
        serving(folder) as address,
        playwright.chromium.launch(executable_path=chromium) as browser,
    ):
        rounds = [
            bare_visit(browser, address) | first_visit(browser, address) for _ in range(ROUNDS)
        ]
    for moment in rounds[0]:
        print(f"| {moment} | {median(each[moment] for each in rounds):.2f} s |")
    ratio = median(each[FIRST_CHECK] / each[PYODIDE_ALONE] for each in rounds)
    print(f"| the first Check, over Pyodide alone | {ratio:.2f} times (the target is {TARGET}) |")


def main():
    with tempfile.TemporaryDirectory() as folder:
        export = [PLYSET, "export", "practice", "--out", folder, "--runtime", PYODIDE]
        subprocess.run(export, check=True, capture_output=True)
        files = [path.read_bytes() for path in Path(folder).rglob("*") if path.is_file()]
        print(f"| download | {sum(map(len, files)) / 1e6:.1f} MB |")
        print(
            f"| download, with gzip | {sum(len(gzip.compress(f, 6)) for f in files) / 1e6:.1f} MB |"
        )
        time_site(folder)


if __name__ == "__main__":
    main()
