import gzip
import io
import re
from functools import cache
from itertools import combinations
from xml.etree import ElementTree

import pytest
import vl_convert
from PIL import Image, ImageChops, ImageStat

from core.packs.art.drawing import ART, props
from core.packs.art.figure import Figure
from core.packs.art.kit import cast, figures, scenes, settings, wardrobe
from core.packs.art.pictures import HEIGHT, WIDTH, card_svg, has_picture
from core.packs.built_in import built_in_deck
from core.packs.deck import ANY_PICTURE

CARDS = list(scenes())
SHAPES = {"svg", "g", "path", "rect", "circle", "ellipse"}
SCALE = 0.25


@cache
def in_grey(card, protagonist=None):
    png = vl_convert.svg_to_png(card_svg(card, protagonist), scale=SCALE)
    return Image.open(io.BytesIO(png)).convert("L")


def people(card):
    scene = scenes()[card]
    return Figure(scene.left, facing=1), Figure(scene.right, facing=-1)


def test_the_deck_and_the_pictures_match():
    assert set(CARDS) == {ANY_PICTURE, *(card.picture for card in built_in_deck().values())}
    assert all(has_picture(card) for card in CARDS)
    assert not has_picture("a-card-of-our-own")


def test_the_pictures_show_many_places():
    assert len({scene.setting for scene in scenes().values()}) >= 36


def test_every_picture_is_described_in_both_languages():
    for card in built_in_deck():
        assert re.fullmatch(r"[A-Z][ -~’]{40,}\.", built_in_deck()[card].alt["en"]), card
        assert re.fullmatch(r"[가-힣 ,.]{20,}요\.", built_in_deck()[card].alt["ko"]), card


@pytest.mark.parametrize("protagonist", [None, 0, 1])
def test_a_picture_is_small_and_made_of_shapes_alone(protagonist):
    for card in CARDS:
        svg = card_svg(card, protagonist)
        root = ElementTree.fromstring(svg)
        assert root.get("viewBox") == "0 0 640 440"
        assert {node.tag.split("}")[1] for node in root.iter()} <= SHAPES, card
        assert "".join(root.itertext()) == "", card
        assert not re.search(r"\bid=|href|url\(", svg), card
        assert len(gzip.compress(svg.encode())) <= 8000, card


def test_the_first_person_is_on_the_left_and_there_is_room_for_the_pointer():
    for card in CARDS:
        left, right = people(card)
        assert 40 < left.head.real < right.head.real - 80 < WIDTH - 120, card
        for person in (left, right):
            assert 0 <= person.top - 68 < HEIGHT, card


@pytest.mark.parametrize("protagonist", [0, 1])
@pytest.mark.thorough
def test_the_mark_shows_in_black_and_white_over_the_protagonist_only(protagonist):
    for card in CARDS:
        change = ImageChops.difference(in_grey(card), in_grey(card, protagonist))
        for index, person in enumerate(people(card)):
            x, y = person.head.real, person.top
            above = change.crop([round(n * SCALE) for n in (x - 30, y - 66, x + 30, y - 16)])
            _, strongest = above.getextrema()
            assert (strongest > 100) == (index == protagonist), card


def test_no_two_pictures_look_alike():
    for one, other in combinations(CARDS, 2):
        change = ImageChops.difference(in_grey(one), in_grey(other))
        assert ImageStat.Stat(change).mean[0] > 15, (one, other)


def test_whoever_is_seen_from_behind_has_hair_there():
    everyone = (
        actor
        for scene in scenes().values()
        for actor in (scene.left, scene.right, *scene.extras, *scene.extras_in_front)
    )
    hair = {a.change.get("hair", cast()[a.who].hair).split()[0] for a in everyone if a.from_behind}
    assert hair == {name for name, item in wardrobe().items() if item.head_from_behind}


def test_the_pack_shows_people_near_and_far_and_from_behind():
    pack = [scenes()[card.id] for card in built_in_deck().values() if card.shelf == "real_life"]
    sizes = [sorted((scene.left.size, scene.right.size)) for scene in pack]
    assert sum(large >= 1.5 * small for small, large in sizes) >= 12
    assert sum(scene.left.from_behind or scene.right.from_behind for scene in pack) >= 8


def test_the_kit_holds_nothing_that_no_picture_uses():
    files = [*ART.glob("*.toml"), *ART.glob("*/*.toml"), *ART.glob("../packs/*/pictures/*")]
    text = "".join(path.read_text(encoding="utf-8") for path in files)
    used = set(re.findall(r'[@"]([a-z-]+)', text))
    placed_by_code = {"head", "torso", "hips", "thumb", "shoe", "shadow", "spotlight"}
    placed_by_code |= {"head-from-behind", "torso-from-behind", "heel"}
    used |= {f"face-{face}" for face in re.findall(r'face = "(\w+)"', text)}
    defaults = {"pointer", "stand", "rest", "face-calm", "face-shut"}
    kit = {*props(), *wardrobe(), *cast(), *settings(), *figures().poses, *figures().gestures}
    assert kit - used - placed_by_code - defaults == set()
