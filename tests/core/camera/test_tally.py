import pytest

from core.camera.cards import Glance, Octagon, Sighting
from core.camera.tally import CardMood, Tally
from core.engine.refusal import Refusal

TURNING = CardMood(doubt="turning")


def held(mood, off=0, card=1):
    part, side = divmod(mood, 8)
    return Sighting(Octagon(card, part), 22.5 + 45 * side + off, 0.5, 0.5)


def after(*frames, dial=8, photos=False):
    tally = Tally(dial)
    for frame in frames:
        (tally.add_photo if photos else tally.add_frame)(Glance(frame))
    return tally.moods


def test_a_card_counts_from_its_third_steady_frame_and_stays_when_the_camera_moves_on():
    assert after(*[[held(2)]] * 2) == {1: TURNING}
    assert after(*[[held(2)]] * 3, *[[held(5, card=2)]] * 9) == {1: CardMood(2), 2: CardMood(5)}


def test_steadiness_is_judged_across_the_full_circle():
    assert after([held(7)], [held(7, -360)], [held(7, 2)]) == {1: CardMood(7)}


def test_a_card_that_is_being_turned_passes_every_mood_and_counts_as_none():
    frames = [[held(0, off)] for off in range(0, 360, 5)]
    assert all(after(*frames[:count])[1].mood is None for count in range(1, len(frames)))


def test_a_change_of_mind_counts_once_it_is_steady():
    before = [[held(2)]] * 3
    assert after(*before, [held(3)]) == {1: TURNING}
    assert after(*before, *[[held(3)]] * 3) == {1: CardMood(3)}


def test_a_wobble_or_putting_the_card_down_loses_nothing():
    before = [[held(2)]] * 3
    assert after(*before, [held(2, 14)]) == {1: CardMood(2)}
    assert after(*before, [held(2, 40)], [], [], []) == {1: CardMood(2)}


@pytest.mark.parametrize("photos", [False, True])
@pytest.mark.parametrize(
    ("frame", "doubt"),
    [
        ([held(2, 20)], "crooked"),
        ([held(2, 15)._replace(leeway=8)], "crooked"),
        ([held(2), held(2)], "twice"),
        ([held(2), held(9)], "twice"),
        ([held(12)], "blank"),
        ([held(17)], "blank"),
    ],
)
def test_what_is_unclear_is_not_guessed(frame, doubt, photos):
    assert after(*[frame] * 4, [], [], [], dial=12, photos=photos) == {1: CardMood(doubt=doubt)}


def test_a_second_card_takes_back_the_reading_of_the_first():
    frames = [*[[held(2)]] * 3, [held(2), held(9)], [], [], []]
    assert after(*frames, dial=12) == {1: CardMood(doubt="twice")}


def test_photos_add_up_and_two_that_differ_need_a_third():
    first, other = [held(2), held(4, card=2)], [held(3)]
    assert after(first, [held(2, 21)], photos=True) == {1: CardMood(2), 2: CardMood(4)}
    assert after(first, other, photos=True) == {1: TURNING, 2: CardMood(4)}
    assert after(first, other, other, photos=True) == {1: CardMood(3), 2: CardMood(4)}


def test_a_tilted_frame_is_marked_and_a_tilted_photo_is_refused():
    tally, tilted = Tally(8), Glance([held(2)], tilted=True)
    with pytest.raises(Refusal, match="looks tilted"):
        tally.add_photo(tilted)
    assert tally.moods == {}
    tally.add_frame(tilted)
    assert tally.moods == {1: CardMood(doubt="tilted")}
