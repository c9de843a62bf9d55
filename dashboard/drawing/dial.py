"""The one drawing of a dial: for choosing, for the reveal and for paper."""

import math
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass

from markupsafe import Markup

from core.engine.rules import PlayerId
from core.feeling.scoring import points_for
from core.feeling.views import ShownScore
from core.language import Language
from core.language.text import printed_width
from core.packs.dial import Dial, Mood
from dashboard.drawing.guess_dots import DotLayout, lay_out_dots
from dashboard.drawing.pictures import face_url
from dashboard.drawing.render import render

# Lengths are hundredths of the dial's width.
_SMALLEST_DOT_WITH_A_LETTER = 4
_LETTERS_A_LINE = 9.7


@dataclass(frozen=True)
class _Wedge:
    position: int
    mood: Mood
    face: str
    at: str
    word_scale: float
    zone: int  # the points that a guess here earns, by which it is shaded
    guesses: list[tuple[str, str, str]]  # where, what the dot says, and who it stands for


def draw_dial(
    dial: Dial,
    language: Language,
    *,
    buttons: bool = False,
    scores: Sequence[ShownScore] = (),
    names: Mapping[PlayerId, str] | None = None,
    with_points: bool = True,
    face_source: Callable[[str], str] = face_url,
) -> Markup:
    """Draw a dial. It needs the `dial` style sheet; the CSS length `--dial-size` is its width.

    With `buttons`, each mood is a button with its position in `data-mood`. With `scores` it is
    the reveal, on which a guess that has no player is a blank dot.
    """
    felt = next((score.mood for score in scores if score.reason == "protagonist"), None)
    count = len(dial)
    radius = 36.5 if count <= 8 else 38.5 if count <= 12 else 40.5
    room = min(25, 2 * radius * math.sin(math.pi / count))
    guesses = [score for score in scores if score.reason != "protagonist"]
    by_mood = [[each for each in guesses if each.mood == mood] for mood in range(count)]
    dots = lay_out_dots(max(map(len, by_mood)), count, radius - 0.5 * room)

    def zone(position: int) -> int:
        if felt is None or not (with_points or position == felt):
            return 0
        return points_for(dial.steps(felt, position))

    places = [
        _Wedge(
            position,
            mood,
            face_source(mood.face),
            _at(position / count, radius),
            _word_scale(mood.word[language]),
            zone(position),
            _dots(position / count, by_mood[position], dots, names or {}),
        )
        for position, mood in enumerate(dial.moods)
    ]
    return render(
        "drawing/dial.html",
        language,
        places=places,
        felt=None if felt is None else places[felt],
        buttons=buttons,
        room=round(room, 1),
        dot=dots.size,
    )


def _at(share: float, radius: float) -> str:
    angle = 2 * math.pi * share
    return f"left:{50 + radius * math.sin(angle):.1f}%;top:{50 - radius * math.cos(angle):.1f}%"


def _word_scale(word: str) -> float:
    """Shrink a long word a little rather than break it."""
    widest = max(map(printed_width, word.split()))
    return round(max(0.7, min(1, _LETTERS_A_LINE / widest)), 2)


def _dots(
    share: float, scores: Sequence[ShownScore], layout: DotLayout, names: Mapping[PlayerId, str]
) -> list[tuple[str, str, str]]:
    dots = []
    for order, (score, (offset, radius)) in enumerate(
        zip(scores, layout.places(len(scores)), strict=True)
    ):
        name = "" if score.player is None else names.get(score.player, "")
        mark = name[:1] if layout.size >= _SMALLEST_DOT_WITH_A_LETTER else ""
        lands = f";--lands:{(order / len(scores) + share) / 2:.2f}"  # when, from 0 to 1
        dots.append((_at(share + offset, radius) + lands, mark, name))
    return dots
