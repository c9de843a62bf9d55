import gzip
import io
import math
from itertools import combinations
from xml.etree import ElementTree

import pytest
import vl_convert
from coloraide import Color
from PIL import Image, ImageChops

from core.packs.art.icons import emblem_svg, face_svg, mood_colour, playing_card_svg
from core.packs.built_in import built_in_dials
from core.packs.dial import built_in_moods
from core.ratatat.cards import COPIES

FACES = tuple(built_in_moods())
PLAYING_CARDS = (*map(str, COPIES), "back")
INK = "#33281F"


def assert_can_be_inlined(svg, view_box):
    root = ElementTree.fromstring(svg)
    assert root.attrib == {"viewBox": view_box}
    for element in root.iter():
        assert element.tag.split("}")[1] in {"svg", "g", "path", "circle", "ellipse", "rect"}
        assert not {"id", "class", "style"} & set(element.attrib)


def ink_at_32_pixels(face):
    """As a photocopier sees it: black lines on white, with the colour gone."""
    png = vl_convert.svg_to_png(face_svg(face).replace(mood_colour(face), "#fff"), scale=0.5)
    drawn = Image.open(io.BytesIO(png)).convert("RGBA")
    page = Image.alpha_composite(Image.new("RGBA", (32, 32), "white"), drawn)
    return page.convert("L").convert("1", dither=Image.Dither.NONE)


def test_every_mood_has_a_small_face_in_its_own_colour():
    for face in FACES:
        assert_can_be_inlined(face_svg(face), "0 0 64 64")
        assert len(face_svg(face).encode()) < 900
        assert f'fill="{mood_colour(face)}"' in face_svg(face)


def test_the_emblem_can_be_inlined():
    assert_can_be_inlined(emblem_svg(), "0 0 64 64")


def test_faces_differ_when_small_and_without_colour():
    inks = {face: ink_at_32_pixels(face) for face in FACES}
    for one, other in combinations(FACES, 2):
        differing = ImageChops.logical_xor(inks[one], inks[other]).histogram()[255]
        assert differing >= 40, (one, other)


def test_ink_stands_out_on_every_colour():
    assert min(Color(mood_colour(face)).contrast(INK) for face in FACES) >= 4


@pytest.mark.parametrize(("dial", "least_distance"), [("8", 18), ("16", 11), ("making-up", 17)])
@pytest.mark.parametrize("vision", ["typical", "protan", "deutan", "tritan"])
def test_colours_stay_apart_for_colour_blind_eyes(dial, least_distance, vision):
    colours = [Color(mood_colour(mood.face)) for mood in built_in_dials()[dial].moods]
    if vision != "typical":
        colours = [colour.filter(vision, method="machado").clip() for colour in colours]
    points = [colour.convert("lab-d65").coords() for colour in colours]
    assert min(math.dist(*pair) for pair in combinations(points, 2)) >= least_distance


def test_every_playing_card_has_a_small_drawing_of_its_own():
    drawings = {playing_card_svg(name) for name in PLAYING_CARDS}
    assert len(drawings) == 14
    for svg in drawings:
        assert_can_be_inlined(svg, "0 0 100 140")
        assert len(gzip.compress(svg.encode())) < 2500
