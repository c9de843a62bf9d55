"""From pictures to moods. `python -m tests.support.accuracy` runs the long simulation."""

import math
from dataclasses import replace
from itertools import chain, islice

import cv2
import numpy as np
import pytest

from core.camera.cards import ALL_OCTAGONS
from core.engine.refusal import Refusal
from core.packs.built_in import built_in_dials
from tests.support.accuracy import accuracy, read
from tests.support.classroom import HD, Camera, Pupil, film, jpeg, photograph, seat_class
from tests.support.printout import cut_out
from tests.support.server import SAMPLES

PLAIN = Camera(HD, bare_wall=True)


def chart(degrees_by_marker):
    """Markers as OpenCV alone draws and turns them, so that nothing of ours defines the format."""
    dictionary = cv2.aruco.getPredefinedDictionary(cv2.aruco.DICT_5X5_250)
    picture = np.full((1000, 1500), 255, np.uint8)
    for index, (marker, degrees) in enumerate(degrees_by_marker.items()):
        tile = np.pad(dictionary.generateImageMarker(marker, 49), 25, constant_values=255)
        anticlockwise = cv2.getRotationMatrix2D((49, 49), degrees, 1)
        y, x = (100 * each for each in divmod(index, 15))
        picture[y : y + 99, x : x + 99] = cv2.warpAffine(
            tile, anticlockwise, (99, 99), borderValue=255
        )
    return picture


@pytest.mark.parametrize("mirrored", [False, True])
@pytest.mark.parametrize(("offset", "first_mood"), [(0, 0), (64, 8), (128, 16)])
def test_the_printed_format_holds_for_every_card(offset, first_mood, mirrored):
    picture = chart({card + offset: 22.5 + 45 * (card % 8) for card in range(1, 62)})
    moods = read([jpeg(picture[:, ::-1] if mirrored else picture)], dial=24)
    assert moods == {card: first_mood + card % 8 for card in range(1, 62)}


@pytest.mark.parametrize("dial", built_in_dials())
def test_a_single_card_is_read_close_up_whatever_faces_stand_round_it(dial):
    size = len(built_in_dials()[dial])
    for octagon, card in cut_out((7,), dial).items():
        paper = np.pad(255 * card[..., 0], 40, mode="edge").astype(np.uint8)
        for picture in (paper, paper[:, ::-1]):
            assert read([jpeg(picture)], size) == {7: 8 * octagon.part}


@pytest.mark.parametrize("mirrored", [False, True])
def test_each_printed_number_is_read_when_it_is_on_top(mirrored):
    for octagon, card in cut_out((7,), 24, numbers=True).items():
        paper = np.pad(255 * card[..., 0], 60, mode="edge").astype(np.uint8)
        middle = (len(paper) - 1) / 2
        for side in range(8):
            turn = cv2.getRotationMatrix2D((middle, middle), 45 * side, 1)
            picture = cv2.warpAffine(paper, turn, paper.shape, borderValue=255)
            moods = read([jpeg(picture[:, ::-1] if mirrored else picture)], 24)
            assert moods == {7: 8 * octagon.part + side}


def test_the_dictionarys_other_markers_are_no_cards():
    others = set(range(250)) - {octagon.marker for octagon in ALL_OCTAGONS}
    assert read([jpeg(chart(dict.fromkeys([*others, 5], 22.5)))]) == {5: 0}


@pytest.mark.parametrize(
    ("options", "least"),
    [
        ({}, 0.9),
        ({"size": HD, "roll": 12, "mirrored": True}, 0.8),
        ({"dial": 16, "numbers": True}, 0.9),
    ],
    ids=["1920", "1280, mirrored and tilted", "numbers"],
)
def test_one_frame_reads_most_of_a_class_and_none_wrongly(options, least):
    found = accuracy(range(2), **options)
    assert (found.read / found.cards >= least, found.wrong) == (True, 0), found


def test_ten_frames_read_nearly_all_and_none_wrongly():
    found = accuracy([2], frames=10)
    assert (found.read / found.cards >= 0.95, found.wrong) == (True, 0), found


@pytest.mark.parametrize("mirrored", [False, True])
@pytest.mark.parametrize(
    ("name", "moods"),
    [
        ("card-lying-on-desk", {1: 1, 2: 2, 3: 3, 4: 4}),
        ("card-seen-through-its-back", {}),
        ("neighbours-lean-other-way", dict.fromkeys(range(1, 7), 1)),
    ],
)
def test_only_the_top_of_a_held_card_is_read(name, moods, mirrored):
    picture = cv2.imread(SAMPLES / "pictures" / f"{name}.jpg", cv2.IMREAD_GRAYSCALE)
    assert read([jpeg(picture[:, ::-1] if mirrored else picture)]) == moods


def a_row(count, distance=2, **pose):
    return [
        Pupil(card, card, (0.4 * card - 1, 0, distance), **pose) for card in range(1, count + 1)
    ]


@pytest.mark.parametrize(("pitch", "drop"), [(20, 0.5), (30, 1), (42, 0.7)])
def test_a_card_on_a_desk_is_not_read_and_one_held_beside_it_is(pitch, drop):
    camera = replace(PLAIN, pitch=pitch)
    _, y, z = camera.place + np.array([0, drop, drop / math.tan(math.radians(pitch + 10))])
    cards = [Pupil(1, 5, (0.3, y, z), pose="lying"), Pupil(2, 3, (0, y, z))]
    assert read([photograph(cards, 1, camera)]) == {2: 3}


def test_cards_that_are_turned_away_do_not_outvote_the_one_that_is_shown():
    shown, *others = a_row(4)
    cards = [shown, *(replace(each, pose="backwards") for each in others)]
    assert read([photograph(cards, 1, PLAIN)]) == {1: 1}


@pytest.mark.parametrize(
    "trouble", [{"thumbs": ((0.4, 0.04), (3.5, 0.04))}, {"glare": 0.6}], ids=["thumbs", "glare"]
)
def test_a_marker_is_read_without_its_whole_outline(trouble):
    assert read([photograph(a_row(4, **trouble), 1, PLAIN)]) == {1: 1, 2: 2, 3: 3, 4: 4}


@pytest.mark.parametrize(
    ("count", "roll", "bare_wall"),
    [(24, 30, False), (24, -30, True), (24, 45, True), (2, 30, False)],
)
def test_a_photo_far_off_level_is_refused(count, roll, bare_wall):
    camera = Camera(HD, roll=roll, bare_wall=bare_wall)
    with pytest.raises(Refusal, match="looks tilted"):
        read([photograph(seat_class(0, count), 0, camera)])


def test_a_sweep_across_the_room_reads_everyone():
    pupils = [replace(pupil, askew=0, glare=0) for pupil in seat_class(3)]
    left, right = (list(islice(film(pupils, 3, Camera(pan=pan)), 4)) for pan in (-20, 20))
    assert len(read(left, photo=False)) < 26
    moods = read(chain(left, right), photo=False)
    assert moods == {pupil.card: pupil.mood for pupil in pupils}


def test_rooms_with_no_cards_give_none():
    assert read(photograph([], seed, Camera(HD)) for seed in range(4)) == {}
