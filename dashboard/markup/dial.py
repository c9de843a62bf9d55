"""The one drawing of a dial: for choosing, for the reveal and for paper."""

import math
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass

from markupsafe import Markup

from core.feeling.dial import Dial, Mood
from core.feeling.scoring import points_for
from core.feeling.views import ShownScore
from core.language import Language
from core.rules import PlayerId
from core.text import printed_width
from dashboard.markup.pictures import face_url
from dashboard.markup.render import render

# Lengths are hundredths of the dial's width.
_GUESS_RADII = (18.8, 14.4, 23.2)  # the last is nearest the words
_ZONE_RADIUS = 51.5
_LETTERS_A_LINE = 9.7


@dataclass(frozen=True)
class _Wedge:
    position: int
    mood: Mood
    face: str
    at: str
    word_scale: float
    zone: int  # the points that a guess here earns
    zone_at: str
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
    places = [
        _Wedge(
            position,
            mood,
            face_source(mood.face),
            _at(position / count, radius),
            _word_scale(mood.word[language]),
            0 if felt is None else points_for(dial.steps(felt, position)),
            _at(position / count, _ZONE_RADIUS),
            _dots(position / count, [s for s in scores if s.mood == position], names),
        )
        for position, mood in enumerate(dial.moods)
    ]
    return render(
        "dial.html",
        language,
        places=places,
        felt=None if felt is None else places[felt],
        buttons=buttons,
        with_points=with_points,
        room=round(min(25, 2 * radius * math.sin(math.pi / count)), 1),
    )


def _at(share: float, radius: float) -> str:
    angle = 2 * math.pi * share
    return f"left:{50 + radius * math.sin(angle):.1f}%;top:{50 - radius * math.cos(angle):.1f}%"


def _word_scale(word: str) -> float:
    """Shrink a long word a little rather than break it."""
    widest = max(map(printed_width, word.split()))
    return round(max(0.7, min(1, _LETTERS_A_LINE / widest)), 2)


def _dots(
    share: float, scores: Sequence[ShownScore], names: Mapping[PlayerId, str] | None
) -> list[tuple[str, str, str]]:
    def name(player: PlayerId | None) -> str:
        return names[player] if names and player is not None else ""

    who = [name(each.player) for each in scores if each.reason != "protagonist"]
    if len(who) > len(_GUESS_RADII):
        return [(_at(share, _GUESS_RADII[0]), f"×{len(who)}", ", ".join(filter(None, who)))]
    return [(_at(share, r), name[:1], name) for r, name in zip(_GUESS_RADII, who, strict=False)]
