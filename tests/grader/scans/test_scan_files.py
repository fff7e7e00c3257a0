from io import BytesIO

import numpy as np
import pypdfium2
import pytest
from PIL import ExifTags, Image
from pypdf import PdfWriter
from pypdf.generic import ArrayObject, BooleanObject, NameObject, NumberObject

from plyset.solutions import InputError
from plyset.workflows.disk.scan_files import open_scan


def saved(form, *pages, **options):
    file = BytesIO()
    pages[0].save(file, form, save_all=len(pages) > 1, append_images=pages[1:], **options)
    return file.getvalue()


def grey(level, size=(60, 80)):
    return Image.new("L", size, level)


def levels(source):
    """For each page, the level of grey at its middle, or why it cannot be read."""
    found = []
    with open_scan(source) as scan:
        for number in range(1, scan.page_count + 1):
            try:
                page = scan.page(number)
                found.append(page.getpixel((page.width // 2, page.height // 2)))
            except InputError as error:
                found.append(str(error))
    return found


def rewritten(pdf, change):
    writer, file = PdfWriter(clone_from=BytesIO(pdf)), BytesIO()
    change(writer)
    writer.write(file)
    return file.getvalue()


TOO_LARGE = "the page has more than the limit of 40,000,000 pixels. Scan it at 200 or 300 dpi."
DAMAGED = "this page is damaged or cut short. Scan it again."


@pytest.mark.parametrize("form", ["PDF", "TIFF"])
def test_pages_come_in_order_whatever_the_file_is_called(form, tmp_path):
    (file := tmp_path / "pile.jpg").write_bytes(saved(form, grey(0), grey(128), grey(255)))
    assert levels(file) == [0, 128, 255]


@pytest.mark.parametrize(
    ("form", "image", "level"),
    [
        ("PNG", Image.new("RGBA", (9, 9), (0, 0, 0, 0)), 255),
        ("PNG", Image.new("I;16", (9, 9), 100 * 257), 100),
        ("TIFF", Image.new("I;16B", (9, 9), 100 * 257), 100),
        ("TIFF", Image.new("1", (9, 9), 1), 255),
        ("JPEG", Image.new("CMYK", (9, 9), (0, 0, 0, 255)), 0),
        ("JPEG", Image.new("RGB", (9, 9), "red"), 76),
    ],
)
def test_every_sort_of_pixel_becomes_grey(form, image, level):
    assert levels(saved(form, image)) == [level]


def with_picture(**entries):
    def change(writer):
        picture = writer.pages[0]["/Resources"]["/XObject"]["/image"]
        picture.update({NameObject(f"/{key}"): value for key, value in entries.items()})

    return change


def with_content(commands):
    def change(writer):
        writer.pages[0]["/Contents"].set_data(commands)

    return change


NEGATIVE = ArrayObject([NumberObject(1), NumberObject(0)])


@pytest.mark.parametrize(
    ("mode", "change", "is_resampled"),
    [
        *((mode, with_picture(), False) for mode in ("1", "L", "RGB", "CMYK")),
        ("1", with_picture(Decode=NEGATIVE), False),
        ("L", with_picture(Decode=NEGATIVE), False),
        ("1", with_picture(ImageMask=BooleanObject(True)), True),
        ("L", lambda writer: writer.pages[0].rotate(180), True),
        ("L", with_content(b"-60 0 0 80 60 0 cm /image Do"), True),
        ("L", with_content(b"30 0 0 40 0 0 cm /image Do"), True),
        ("L", with_content(b"q 60 0 0 80 0 0 cm /image Do Q 30 0 30 40 re f"), True),
    ],
)
def test_a_page_looks_as_it_does_in_a_viewer(mode, change, is_resampled):
    picture = grey(255)
    picture.paste(0, (0, 0, 30, 40))
    pdf = rewritten(saved("PDF", picture.convert(mode)), change)
    shown = pypdfium2.PdfDocument(pdf)[0].render(grayscale=True).to_pil()
    with open_scan(pdf) as scan:
        page = scan.page(1)
    assert (page.size != picture.size) == is_resampled
    assert abs(np.asarray(page.resize(shown.size), int) - shown).mean() < 8


def test_a_photograph_is_turned_as_its_camera_says_and_is_one_page():
    exif = Image.Exif()
    exif[ExifTags.Base.Orientation] = 6
    with open_scan(saved("MPO", grey(9), grey(9), exif=exif)) as scan:
        assert (scan.page_count, scan.page(1).size) == (1, (80, 60))


@pytest.mark.parametrize("form", ["PDF", "TIFF"])
def test_a_page_that_is_too_large_loses_no_other(form):
    pages = (Image.new("1", size, 1) for size in [(9, 9), (7000, 6000), (9, 9)])
    options = {"compression": "group4"} if form == "TIFF" else {"resolution": 600}
    assert levels(saved(form, *pages, **options)) == [255, TOO_LARGE, 255]


def test_a_huge_sheet_is_refused():
    pdf = rewritten(saved("PDF", grey(0)), lambda writer: writer.add_blank_page(14000, 14000))
    assert levels(pdf) == [0, TOO_LARGE]


def test_a_picture_that_cannot_be_decoded_is_not_taken_for_a_blank_page():
    pdf = saved("PDF", grey(0), grey(128)).replace(b"\xff\xc0", b"\x00\x00", 1)
    assert levels(pdf) == [DAMAGED, 128]


def test_a_tiff_that_is_cut_short_keeps_its_first_pages():
    tiff = saved("TIFF", grey(7), grey(8), grey(9))
    assert levels(tiff[: len(tiff) // 2]) == [7, DAMAGED, DAMAGED]


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (saved("PDF", grey(0))[:300], "this PDF is damaged or cut short"),
        (rewritten(saved("PDF", grey(0)), lambda pdf: pdf.encrypt("x")), "this PDF is encrypted"),
        (saved("PNG", grey(0))[:20], "this image is damaged or cut short"),
        (saved("GIF", grey(0)), "this is not a PDF, JPEG, PNG or TIFF"),
        (b"", "this is not a PDF, JPEG, PNG or TIFF"),
    ],
    ids=["cut short", "encrypted", "bad header", "GIF", "empty"],
)
def test_a_file_that_cannot_be_opened_says_why(content, message):
    with pytest.raises(InputError, match=message):
        levels(content)
