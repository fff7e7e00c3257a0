from PIL import Image, ImageDraw

from plyset.grader.scans.ink import TILE, inked_page


def test_a_tile_with_a_speck_of_print_and_much_ink_does_not_move_its_neighbours():
    blank = Image.new("L", (3 * TILE, TILE), 255)
    ImageDraw.Draw(blank).rectangle((30, 30, 54, 54), None, 0, 2)
    scan = blank.copy()
    blank.paste(0, (TILE + 44, 44, TILE + 46, 46))
    ImageDraw.Draw(scan).rectangle((TILE + 10, 30, TILE + 24, 60), 0)
    assert inked_page(scan, blank).shifts[0, 0].tolist() == [0, 0]
