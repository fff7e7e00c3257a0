"""A PDF of scanned pages, to time the reader on. As a script, it prints its peak memory."""

import pickle
import sys
from pathlib import Path
from random import Random

import pypdfium2
from measuring import process
from simulated_exam import TAG, Student, copies
from simulated_scanner import Scanner, sheet

from plyset.grader.scans.pages import read_scan
from plyset.grader.scans.readings import PageReading
from plyset.workflows.disk.scan_files import open_scan


def write_pile(name, pages, **faults):
    """One cleanly filled paper is scanned again and again. The reader keeps nothing of a page."""
    [copy], scanner = copies(1), Scanner(skew=1, noise=3, **faults)
    student, scans = Student(Random(1), True, ["ballpoint"]), []
    for number in range(1, len(copy.layout.pages) + 1):
        student.fill(page := sheet(copy.pdf, number), copy.layout, number)
        scans.append(scanner.file(scanner.scan(page), "PDF"))
    pile = pypdfium2.PdfDocument.new()
    for number in range(pages):
        pile.import_pages(pypdfium2.PdfDocument(scans[number % len(scans)]))
    pile.save(name)
    Path(name).with_suffix(".copy").write_bytes(pickle.dumps(copy))


def read_pile(name):
    """How many of its pages are read."""
    copy = pickle.loads(Path(name).with_suffix(".copy").read_bytes())
    with open_scan(Path(name)) as file:
        scans = map(file.page, range(1, file.page_count + 1))
        pages = (page for scan in scans for page in read_scan(scan, TAG, lambda _: copy))
        return sum(isinstance(page, PageReading) for page in pages)


def render_pile(name):
    """In grey at 200 dpi, as the reader does with a page that is more than one picture."""
    pages = pypdfium2.PdfDocument(name)
    return sum(page.render(scale=200 / 72, grayscale=True).to_pil().mode == "L" for page in pages)


def peak_memory(pages):
    """In megabytes, for a process that reads so many pages."""
    write_pile("pile.pdf", pages, dpi=200)
    return int(process(sys.executable, __file__, "pile.pdf")().result) // 1024


if __name__ == "__main__":
    read_pile(sys.argv[1])
    # The usual `ru_maxrss` would count what the parent process had used.
    print(Path("/proc/self/status").read_text().partition("VmHWM:")[2].split()[0])
