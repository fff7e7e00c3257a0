import re
import struct
import zlib
from base64 import b64decode, b64encode
from io import BytesIO

import pytest
from PIL import Image, PngImagePlugin

from helpers import generate, read, write
from plyset.formats.raster_images import cleaned_raster
from plyset.formats.svg_images import cleaned_svg
from plyset.solutions import InputError

SECRET = b"12 Made-up Street"
QUESTION = '[[question]]\nkind = "written"\ntext = "Why?"\nimage = "%s"\nalt = "A board."\n'


def saved(form, **options):
    """A picture that is white on the left, and black on the right."""
    picture, file = Image.new("RGB", (32, 16)), BytesIO()
    picture.paste("white", (0, 0, 16, 16))
    picture.save(file, form, **options)
    return file.getvalue()


def photo(form, orientation=1, **options):
    exif, notes = Image.Exif(), PngImagePlugin.PngInfo()
    exif[0x0112], exif[0x010E] = orientation, SECRET.decode()
    notes.add_text("Comment", SECRET.decode())
    notes.add(b"prVt", SECRET, after_idat=True)
    return saved(form, exif=exif, comment=SECRET, xmp=SECRET, pnginfo=notes, **options) + SECRET


def claiming(side):
    """A PNG whose header gives it a size that it does not have."""
    data = saved("PNG")
    header = b"IHDR" + struct.pack(">II", side, side) + data[24:29]
    return data[:12] + header + struct.pack(">I", zlib.crc32(header)) + data[33:]


def svg(*pictures):
    images = (f'<image href="data:image/png;base64,{b64encode(p).decode()}"/>' for p in pictures)
    return f'<svg xmlns="http://www.w3.org/2000/svg">{"".join(images)}</svg>'.encode()


@pytest.mark.parametrize(
    ("form", "options"), [("PNG", {}), ("JPEG", {}), ("JPEG", {"progressive": True})]
)
def test_only_the_picture_is_left_and_it_loses_no_quality(form, options):
    assert cleaned_raster(photo(form, **options)).data == saved(form, **options)


@pytest.mark.parametrize("form", ["PNG", "JPEG", "WEBP"])
def test_a_photo_that_its_metadata_turned_stays_upright(form):
    data = cleaned_raster(photo(form, orientation=6)).data
    picture = Image.open(BytesIO(data)).convert("L")
    assert (picture.size, dict(picture.getexif())) == ((16, 32), {})
    assert picture.getpixel((8, 4)) > 240 and picture.getpixel((8, 28)) < 15
    assert SECRET not in data


@pytest.mark.parametrize("form", ["PNG", "JPEG", "GIF", "WEBP"])
def test_a_picture_in_an_svg_is_cleaned_too(form):
    data = b64decode(re.search(b'base64,(.*?)"', cleaned_svg(svg(photo(form))).data)[1])
    assert SECRET not in data
    assert Image.open(BytesIO(data)).size == (32, 16)


def test_an_svg_keeps_its_drawing_and_none_of_its_editors_notes():
    opening = '<svg xmlns="http://www.w3.org/2000/svg" xmlns:e="urn:editor"'
    drawing = '<text xml:space="preserve">α &lt; 3</text></svg>'
    notes = "<metadata>Ada</metadata><title>Key</title><desc>3</desc><e:view/><!-- Ada --><?e Ada?>"
    typed = f'<!-- Ada -->{opening} e:path="/home/ada" content="pages">{notes}{drawing}'
    assert cleaned_svg(typed.encode()).data.decode() == f"{opening}>{drawing}"
    assert cleaned_svg(plain := svg(saved("PNG"))).data == plain


@pytest.mark.parametrize(
    "content",
    [claiming(7000), claiming(10_000), claiming(40_000), svg(claiming(7000))],
    ids=range(4),
)
def test_too_many_pixels_are_refused(content):
    write("board", content)
    message = " ".join(generate(QUESTION % "board", code=2).stderr.split())
    assert "question 1: image: board: the image has more than the limit of 40,000,000" in message


def test_the_pictures_in_an_svg_share_the_limit():
    Image.new("1", (5000, 5000)).save(file := BytesIO(), "PNG")
    with pytest.raises(InputError, match="40,000,000 pixels"):
        cleaned_svg(svg(file.getvalue(), file.getvalue()))


def test_all_the_images_of_an_assignment_share_a_limit(monkeypatch):
    monkeypatch.setattr("plyset.workflows.disk.assignment_files._MAX_TOTAL_PIXELS", 1000)
    for name in "ab":
        write(name, saved("PNG"))
    message = " ".join(generate(QUESTION % "a" + QUESTION % "b", code=2).stderr.split())
    assert "question 2: image: b: with this one" in message and "1,000 pixels in all" in message


def test_a_stored_sets_photo_is_cleaned_when_it_is_generated_again():
    write("board.jpg", photo("JPEG"))
    generate(QUESTION % "board.jpg", ["ada"])
    stored, before = read("set/set.json"), read("set/students/ada/paper.json")
    stored["images"]["board.jpg"]["data"] = b64encode(photo("JPEG")).decode()
    write("set/set.json", stored)
    generate(QUESTION % "board.jpg", ["ada"])
    assert read("set/students/ada/paper.json") == before
    assert b64decode(read("set/set.json")["images"]["board.jpg"]["data"]) == saved("JPEG")
