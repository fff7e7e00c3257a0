import random
import struct
import zlib
from base64 import b64encode
from pathlib import Path

import pytest
from bs4 import BeautifulSoup

from helpers import HOSTILE, generate, graded, pdf_pages, plyset, read, validator, write
from plyset.course.practice.problems import PracticeOptions, drawn_paper
from plyset.formats.image_checks import image_format
from plyset.handouts.web.practice.page import practice_html
from plyset.solutions import InputError
from plyset.workflows.practice.routes import load_source
from plyset.workflows.progress import Unwatched

SHEET = f"""
[[question]]
kind = "number"
text = "How many?"
answer = 3
image = "art/own.png"
alt = '{HOSTILE}'
"""


def png(side=20, seed=0):
    """A square of grey noise, which takes about one byte for each pixel."""

    def chunk(body):
        return struct.pack(">I", len(body) - 4) + body + struct.pack(">I", zlib.crc32(body))

    rng = random.Random(seed)
    rows = b"".join(b"\0" + rng.randbytes(side) for _ in range(side))
    head = struct.pack(">2I5B", side, side, 8, 0, 0, 0, 0)
    bodies = b"IHDR" + head, b"IDAT" + zlib.compress(rows, 0), b"IEND"
    return b"\x89PNG\r\n\x1a\n" + b"".join(map(chunk, bodies))


def svg(inside, before=""):
    spaces = 'xmlns="http://www.w3.org/2000/svg" xmlns:x="http://www.w3.org/1999/xlink"'
    return f'{before}<svg {spaces} width="9" height="9">{inside}</svg>'.encode()


def shown(html):
    [image] = BeautifulSoup(html, "html.parser").find_all("img")
    return image["src"], image["alt"]


def test_an_image_is_in_every_output_without_its_file():
    file = write("art/own.png", png())
    generate(SHEET, ["ada"], handouts=None)
    sources = [load_source(Path(name), Unwatched()) for name in ("hw.toml", "set/students/ada")]
    file.unlink()
    plyset("grade", "set", "set/keys", "--feedback", "back")
    plyset("export", "site", "set", "--out", "site")
    files = "set/students/ada/worksheet.html", "back/ada.html", *Path("site").glob("*/work*")
    pages = [Path(name).read_text(encoding="utf-8") for name in files]
    for paper in (drawn_paper(sources[0], ""), sources[1]):
        pages.append(practice_html(PracticeOptions(), None, paper))
    expected = f"data:image/png;base64,{b64encode(png()).decode()}", HOSTILE
    assert [*map(shown, pages)] == [expected] * 5
    assert len(pdf_pages("set/students/ada/paper.pdf")[0].images) == 1
    assert not any("own.png" in text for text in [*pages, str(read("set/students/ada/paper.json"))])
    assert "[Image: </script>" in plyset("show", "set/students/ada").stdout
    validator("paper").validate(read("set/students/ada/paper.json"))


def test_the_set_and_the_file_to_print_hold_an_image_once():
    write("art/own.png", image := png(200))
    generate(SHEET, ["ada", "bob", "cy"], handouts="pdf")
    for name in ("set/set.json", "set/print/papers.pdf"):
        assert len(image) < Path(name).stat().st_size < 2.5 * len(image)
    assert [len(page.images) for page in pdf_pages("set/print/papers.pdf")] == [1, 0] * 3


def test_a_corrected_image_replaces_no_paper():
    versions = []
    for seed in (1, 2):
        write("art/own.png", png(seed=seed))
        generate(SHEET)
        versions.append(read("set/students/ada/paper.json"))
    before, after = versions
    assert before["paper"] == after["paper"] and before["images"] != after["images"]


def test_a_paper_too_large_to_be_a_submission_may_be_handed_in_too():
    write("art/own.png", png(1300))
    generate(SHEET, ["ada"])
    write("set/students/ada/answers.json", read("set/keys/ada.json"))
    assert graded("set/students")[1]["ada"]["score"] == 1


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (None, "there is no such file"),
        (b"", "this is not a PNG, JPEG or SVG"),
        (b"<html></html>", "this is not a PNG, JPEG or SVG"),
        (png()[:60], "this image is damaged"),
        (b"\xff\xd8\xff and no more", "this image is damaged"),
        (bytes(3_000_000), "the image is larger than the limit of 2 MB"),
    ],
    ids=range(6),
)
def test_a_bad_file_is_refused_with_its_place(content, message):
    if content is not None:
        write("art/own.png", content)
    place = f"hw.toml: question 1: image: {Path('art/own.png')}"
    assert f"{place}: {message}" in " ".join(generate(SHEET, code=2).stderr.split())


@pytest.mark.parametrize(("gone", "message"), [("alt", "alt is missing"), ("image", "is none")])
def test_image_and_alt_go_together(gone, message):
    assert message in generate(SHEET.replace(f"\n{gone} =", "\n#"), code=2).stderr


@pytest.mark.parametrize(
    "content",
    [
        svg("<script>alert(1)</script>"),
        svg('<g onload="alert(1)"/>'),
        svg('<a x:href="javascript:alert(1)"/>'),
        svg('<a><set attributeName="href" to="javascript:alert(1)"/></a>'),
        svg('<image href="other.png"/>'),
        svg('<use href="data:image/svg+xml,x"/>'),
        svg("<foreignObject/>"),
        svg('<img xmlns="http://www.w3.org/1999/xhtml" src="other.png"/>'),
        svg('<g fill="URL( other.svg#a)"/>'),
        svg(r'<g style="fill: \75r\l(other.svg)"/>'),
        svg('<style>@im<!-- -->port "other.css";</style>'),
        svg("", '<?xml-stylesheet href="other.css"?>'),
        svg("&a;", '<!DOCTYPE svg [<!ENTITY a SYSTEM "other.txt">]>'),
    ],
)
def test_an_svg_that_could_run_or_fetch_is_refused(content):
    with pytest.raises(InputError, match="this SVG has"):
        image_format(content)


def test_an_svg_may_refer_to_its_own_parts():
    inside = """<use x:href="#a" clip-path="url('#b')"/><image href="data:image/png;base64,"/>"""
    doctype = '<!DOCTYPE svg PUBLIC "-//W3C//DTD SVG 1.1//EN" "svg11.dtd">'
    assert image_format(svg(f"{inside}<text>url(x)</text>", doctype)) == "svg"
