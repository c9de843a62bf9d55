"""The one drawing of a dial: for choosing, for the reveal and for paper."""

import math
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from markupsafe import Markup

from core.feeling.scoring import points_for
from core.feeling.views import ShownScore
from core.language import Language
from core.language.text import printed_width
from core.packs.dial import MIN_MOODS, Dial, Mood
from dashboard.drawing.guess_dots import DotLayout, lay_out_dots
from dashboard.drawing.pictures import face_url
from dashboard.drawing.render import render

# Lengths are hundredths of the dial's width.
_LETTERS_A_LINE = 9.7


class MoodExtras(NamedTuple):
    """What the stage adds to one mood."""

    button: Mapping[str, object] | None = None  # its attributes, if it is one
    tag: str = ""  # in a reveal, where its number was
    badge: str = ""  # a count


@dataclass(frozen=True)
class _Wedge:
    position: int
    mood: Mood
    face: str
    at: str
    word_scale: float
    zone: int  # the points that a guess here earns, by which it is shaded
    dots: list[str]  # where each guess lands, and when
    extras: MoodExtras


def draw_dial(
    dial: Dial,
    language: Language,
    *,
    buttons: bool = False,
    scores: Sequence[ShownScore] = (),
    with_points: bool = True,
    face_source: Callable[[str], str] = face_url,
    extras: Callable[[int], MoodExtras] | None = None,
    listed: bool = False,
) -> Markup:
    """Draw a dial. It needs the `dial` style sheet; the CSS length `--dial-size` is its width.

    With `buttons`, each mood is a button with its position in `data-mood`. With `scores` it is
    the reveal, with a dot for each guess. The stage gives `extras`, and may have it `listed`:
    down one column, and up another.
    """
    felt = next((score.mood for score in scores if score.reason == "protagonist"), None)
    count = len(dial)
    radius = 36.5 if count <= 8 else 38.5 if count <= 12 else 40.5
    room = min(25, 2 * radius * math.sin(math.pi / count))
    has_large_faces = count == MIN_MOODS and felt is None and not buttons  # its centre is empty
    radius, room = (31, 36) if has_large_faces else (radius, room)
    guessed = [score.mood for score in scores if score.reason != "protagonist"]
    most = max(map(guessed.count, range(count)))
    dots = lay_out_dots(most, count, radius - 0.5 * room)

    def wedge(position: int, mood: Mood) -> _Wedge:
        shaded = felt is not None and (with_points or position == felt)
        guesses, share = guessed.count(position), position / count
        plain = MoodExtras({"aria-pressed": "false"} if buttons else None)
        return _Wedge(
            position,
            mood,
            face_source(mood.face),
            _cell(position, count, guesses / (most or 1)) if listed else _at(share, radius),
            word_scale(f"{mood.word[language]} {mood.second_word}"),
            points_for(dial.steps(felt or 0, position)) if shaded else 0,
            [] if listed else _dots(share, guesses, dots),
            extras(position) if extras else plain,
        )

    places = [wedge(*each) for each in enumerate(dial.moods)]
    return render(
        "drawing/dial.html",
        language,
        places=places,
        felt=None if felt is None else places[felt],
        explains=extras is None,  # a tooltip would tell the class what the pointer has chosen
        listed=listed,
        has_large_faces=has_large_faces,
        room=round(room, 1),
        dot=dots.size,
    )


def word_scale(word: str) -> float:
    """Shrink a long word a little rather than break it."""
    widest = max(map(printed_width, word.split()))
    return round(max(0.7, min(1, _LETTERS_A_LINE / widest)), 2)


def _at(share: float, radius: float) -> str:
    angle = 2 * math.pi * share
    return f"left:{50 + radius * math.sin(angle):.1f}%;top:{50 - radius * math.cos(angle):.1f}%"


def _cell(position: int, count: int, filled: float) -> str:
    rows = math.ceil(count / 2)
    row, column = (position + 1, 2) if position < rows else (2 * rows - position, 1)
    return f"grid-area:{row}/{column};--filled:{filled:.0%};--lands:{position / count:.2f}"


def _dots(share: float, count: int, layout: DotLayout) -> list[str]:
    return [
        f"{_at(share + offset, radius)};--lands:{(order / count + share) / 2:.2f}"  # from 0 to 1
        for order, (offset, radius) in enumerate(layout.places(count))
    ]
