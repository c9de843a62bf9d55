"""How well the simulated classroom is read. `python -m tests.support.accuracy` prints it."""

from collections import Counter
from contextlib import suppress
from dataclasses import replace
from itertools import islice
from typing import NamedTuple

import numpy as np

from core.camera.cards import SIDE_DEGREES
from core.camera.photos import cards_in
from core.camera.tally import Tally
from core.engine.refusal import Refusal
from tests.support.classroom import ASKEW_DEGREES, HD, Camera, film, seat_class, with_strays


class Accuracy(NamedTuple):
    """Held cards, against what each child meant. A stray card that is read is `wrong` too."""

    cards: int
    read: int
    unread: int
    wrong: int
    on_top: int  # of the wrong, those held so far askew that the feeling given was on top


def read(pictures, dial=8, *, photo=True):
    """The mood of each card that was seen, or None where the reader was unsure."""
    tally = Tally(dial)
    for picture in pictures:
        (tally.add_photo if photo else tally.add_frame)(cards_in(picture))
    return {card: reading.mood for card, reading in tally.moods.items()}


def accuracy(seeds, *, frames=1, count=28, dial=8, askew=ASKEW_DEGREES, numbers=False, **camera):
    """Read a class for each seed: one frame as a photo, and more as a video.

    Unless `camera` says otherwise, it looks down by 0° to 20°, and is 2° (s.d.) off level.
    """
    counts = Counter()
    for seed in seeds:
        random = np.random.default_rng([seed, 2])
        placed = replace(Camera(roll=random.normal(0, 2), pitch=random.uniform(0, 20)), **camera)
        pupils, moods = seat_class(seed, count, dial, askew), {}
        cards = [replace(each, numbers=numbers) for each in with_strays(pupils, seed, placed)]
        pictures = film(cards, seed, placed, dial)
        with suppress(Refusal):  # of a tilted photo
            moods = read(islice(pictures, frames), dial, photo=frames == 1)
        for pupil in pupils:
            mood = moods.pop(pupil.card, None)
            counts["unread" if mood is None else "read" if mood == pupil.mood else "wrong"] += 1
            turned = round(pupil.askew / SIDE_DEGREES)
            counts["on_top"] += bool(turned) and mood == (pupil.mood + turned) % dial
        counts["wrong"] += sum(mood is not None for mood in moods.values())
        counts["cards"] += count
    return Accuracy(*(counts[name] for name in Accuracy._fields))


if __name__ == "__main__":
    for classes, options in [
        *((40, {"frames": frames, "askew": askew}) for frames in (10, 1) for askew in (6, 10, 14)),
        (20, {"frames": 10, "size": HD}),
        (20, {"size": HD}),
        (10, {"size": (3840, 2160)}),
        (20, {"dial": 16}),
        (20, {"dial": 16, "numbers": True}),
        (20, {"roll": 12, "mirrored": True}),
        (20, {"roll": 30}),
        (20, {"roll": 30, "bare_wall": True}),
        (500, {"count": 0, "size": HD}),
    ]:
        print(options, accuracy(range(5000, 5000 + classes), **options), flush=True)
