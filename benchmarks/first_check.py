"""What a student downloads from an exported practice site, and how long the first Check takes.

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
PATIENCE = 300_000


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

        shown = until(page, "section svg", lambda: page.goto(address))
        checked = until(page, ".verdict", press("#check"))
        drawn = until(page, "main:not(:has(.verdict)) section svg", press("#menu button"))
        page.wait_for_load_state()
        again = until(page, ".verdict", press("#check"))
    return {
        "the first problem is on screen": shown,
        "the first Check is answered": shown + checked,
        "New problem, after that": drawn,
        "Check, after that": again,
    }


def main():
    with tempfile.TemporaryDirectory() as folder, sync_playwright() as playwright:
        export = [PLYSET, "export", "practice", "--out", folder, "--runtime", PYODIDE]
        subprocess.run(export, check=True, capture_output=True)
        files = [path.read_bytes() for path in Path(folder).rglob("*") if path.is_file()]
        print(f"| download | {sum(map(len, files)) / 1e6:.1f} MB |")
        print(
            f"| download, with gzip | {sum(len(gzip.compress(f, 6)) for f in files) / 1e6:.1f} MB |"
        )
        chromium = shutil.which(os.environ.get("CHROMIUM", "chromium"))
        with (
            serving(folder) as address,
            playwright.chromium.launch(executable_path=chromium) as browser,
        ):
            visits = [first_visit(browser, address) for _ in range(ROUNDS)]
        for moment in visits[0]:
            print(f"| {moment} | {median(visit[moment] for visit in visits):.2f} s |")


if __name__ == "__main__":
    main()
