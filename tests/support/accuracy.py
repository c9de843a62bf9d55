"""How well the simulated classroom is read. `python -m tests.support.accuracy` prints it."""

from collections import Counter
from itertools import islice
from typing import NamedTuple

from core.camera.markers import find_markers
from core.camera.tally import Tally
from core.files.pictures import grey_photo
from tests.support.classroom import HD, Camera, film, seat_class


class Accuracy(NamedTuple):
    cards: int
    right: int
    wrong: int  # another mood, or a card that was not there


def read(pictures, dial=8, *, photo=True):
    """The mood of each card that was seen, or None where the reader was unsure."""
    tally = Tally(dial)
    for picture in pictures:
        (tally.add_photo if photo else tally.add_frame)(find_markers(grey_photo(picture)))
    return {card: reading.mood for card, reading in tally.readings.items()}


def accuracy(seeds, camera=Camera(), *, frames=1, count=28, dial=8, fingers=0):  # noqa: B008
    """A class for each seed. One frame is read as a photo, and more as a video."""
    counts = Counter()
    for seed in seeds:
        pupils = seat_class(seed, count, dial, fingers)
        truth = {pupil.card: pupil.mood for pupil in pupils}
        moods = read(islice(film(pupils, seed, camera, dial), frames), dial, photo=frames == 1)
        counts["cards"] += count
        for card, mood in moods.items():
            if card not in truth or mood is not None:
                counts["right" if card in truth and mood == truth[card] else "wrong"] += 1
    return Accuracy(*(counts[name] for name in Accuracy._fields))


if __name__ == "__main__":
    for title, classes, options in [
        ("one frame, 1920×1080", 40, {}),
        ("one frame, 1280×720", 40, {"camera": Camera(HD)}),
        ("one frame, 3840×2160", 10, {"camera": Camera((3840, 2160))}),
        ("one frame, 16 feelings", 20, {"dial": 16}),
        ("one frame, a finger on 3 markers in 10", 20, {"fingers": 0.3}),
        ("one frame, mirrored and tilted 12°", 20, {"camera": Camera(roll=12, mirrored=True)}),
        ("one frame, looking down 20°", 20, {"camera": Camera(pitch=20)}),
        ("ten frames, 1920×1080", 40, {"frames": 10}),
        ("ten frames, 1280×720", 40, {"frames": 10, "camera": Camera(HD)}),
        ("500 rooms with no cards", 500, {"count": 0, "camera": Camera(HD)}),
    ]:
        cards, right, wrong = accuracy(range(5000, 5000 + classes), **options)
        print(f"{title:42}{cards:6} cards{right / max(1, cards):8.1%} right{wrong:4} wrong")
