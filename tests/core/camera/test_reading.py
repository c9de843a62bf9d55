"""From pictures to moods. `python -m tests.support.accuracy` runs the long simulation."""

from dataclasses import replace
from itertools import chain, islice

import cv2
import numpy as np
import pytest

from core.camera.cards import ALL_OCTAGONS, octagons_of
from core.feeling.dial import built_in_dials
from tests.support.accuracy import accuracy, read
from tests.support.classroom import HD, Camera, film, jpeg, photograph, printed, seat_class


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
    for octagon in octagons_of(7, size):
        paper = np.pad(printed(octagon, dial)[..., 0], 40, mode="edge").astype(np.uint8)
        for picture in (paper, paper[:, ::-1]):
            assert read([jpeg(picture)], size) == {7: 8 * octagon.part}


def test_the_dictionarys_other_markers_are_no_cards():
    others = set(range(250)) - {octagon.marker for octagon in ALL_OCTAGONS}
    assert read([jpeg(chart(dict.fromkeys([*others, 5], 22.5)))]) == {5: 0}


@pytest.mark.parametrize(
    ("options", "least"),
    [
        ({}, 0.95),
        ({"camera": Camera(HD)}, 0.8),
        ({"camera": Camera(HD, roll=12, pitch=10, mirrored=True)}, 0.8),
        ({"camera": Camera(HD), "fingers": 0.3}, 0.75),
    ],
    ids=["1920", "1280", "mirrored and tilted", "fingers"],
)
def test_one_frame_reads_most_of_a_class_and_none_wrongly(options, least):
    cards, right, wrong = accuracy(range(2), **options)
    assert (right / cards >= least, wrong) == (True, 0), right


def test_a_sweep_across_the_room_reads_everyone():
    pupils = [replace(pupil, off_true=0) for pupil in seat_class(3)]
    left, right = (list(islice(film(pupils, 3, Camera(pan=pan)), 4)) for pan in (-20, 20))
    assert len(read(left, photo=False)) < 26
    moods = read(chain(left, right), photo=False)
    assert moods == {pupil.card: pupil.mood for pupil in pupils}


def test_rooms_with_no_cards_give_none():
    assert read(photograph([], seed, Camera(HD)) for seed in range(4)) == {}
