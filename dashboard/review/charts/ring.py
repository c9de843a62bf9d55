"""What happened in this turn?"""

import cmath
import math
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from typing import Any

import altair as alt

from core.engine.rules import PlayerId
from core.feeling.moods import guesses, set_dials
from core.feeling.state import Setup, Turn
from core.feeling.wording import counted, scorer, why_no_mood
from core.language import Language, translate
from core.packs.dial import Dial
from core.review.trends import closeness_counts, kinds_of_guess
from dashboard.drawing import chart_style as style
from dashboard.drawing.chart_style import Datum, Size
from dashboard.review.charts.answer import Answer

SIZE = Size(500, 350, 14)

# Radii and diameters, in pixels.
_OUTER, _BAND, _HUB = 148, 108, 36
_DOTS = (20, 15, 11, 8, 6, 4)

_CENTRED: dict[str, Any] = {
    "x": {"expr": "width / 2 + datum.x"},
    "y": {"expr": "height / 2 + datum.y"},
}


def one_turn(turn: Turn, setup: Setup, names: Mapping[PlayerId, str], language: Language) -> Answer:
    question = translate("chart.question_turn", language)
    if turn.mood is None:
        return Answer(question, translate("chart.turn_void", language))
    dial, with_points = setup.dial, setup.scoring != "none"
    counts = closeness_counts([turn], with_points=with_points)
    felt, guessed = dial.moods[turn.mood].word, guesses(turn)
    if len(guessed) == 1:
        other = dial.moods[guessed[0]].word
        told = "chart.turn_same_guess" if guessed == [turn.mood] else "chart.turn_one_guess"
        sentence = translate(told, language, mood=felt, guess=other)
    else:
        told = "chart.turn" if with_points else "chart.turn_without_points"
        sentence = translate(
            told if guessed else "chart.turn_unguessed",
            language,
            mood=felt,
            guesses=len(guessed),
            **{kind: counts[kind] for kind in kinds_of_guess(with_points=with_points)},
        )
    labels = style.mood_labels(dial, language)
    rows = [
        {
            "player": scorer(score, names, language),
            "mood": None if score.mood is None else labels[score.mood],
        }
        | ({"steps": score.steps} if with_points else {})
        for score in turn.scores
    ]
    chart = _ring(turn, turn.mood, dial, rows, language)
    if turn.hands:
        rows = _with_hands_counted(turn, rows, names, language)
    basis = translate("chart.basis", language, turns=1, dials=len(set_dials(turn)))
    basis += " " + translate("chart.turn_key", language)
    return Answer(question, sentence, basis, rows, chart)


def _with_hands_counted(
    turn: Turn, rows: Sequence[Datum], names: Mapping[PlayerId, str], language: Language
) -> list[Datum]:
    counts = Counter(turn.scores)
    return [
        row
        | {"player": counted(score, counts[score], names, language)}
        | {"mood": row["mood"] or why_no_mood(score, turn, language)}
        for score, row in dict(zip(turn.scores, rows, strict=True)).items()
    ]


def _ring(
    turn: Turn, felt: int, dial: Dial, rows: Sequence[Datum], language: Language
) -> alt.LayerChart:
    count, guessed = len(dial), Counter(guesses(turn))
    wedge = 2 * math.pi / count
    moods = [
        mood
        | {"start": (n - 0.5) * wedge, "end": (n + 0.5) * wedge, "felt": n == felt}
        | {"guesses": guessed[n], "angle": n * wedge}
        for n, mood in enumerate(style.mood_rows(dial, language))
    ]
    tooltip = style.tooltips(language, "mood", guesses=",")
    wedges = alt.Chart(style.source(moods)).encode(
        theta=alt.Theta("start:Q", scale=None), theta2="end:Q", tooltip=tooltip
    )

    def placed(some: Sequence[Datum], radius: float) -> alt.Chart:
        return alt.Chart(style.source([mood | _point(mood["angle"], radius) for mood in some]))

    face = min(34, _BAND * wedge - 6)
    layers = [
        wedges.mark_arc(radius=_BAND, radius2=_HUB, fill="#FDF8F0", stroke=style.EDGE),
        wedges.mark_arc(radius=_OUTER, radius2=_BAND, stroke="white", fillOpacity=0.55).encode(
            color=alt.Color("colour:N", scale=None)
        ),
        wedges.transform_filter("datum.felt").mark_arc(
            radius=_OUTER, radius2=_HUB, stroke=style.TERRACOTTA, strokeWidth=4, fillOpacity=0
        ),
        placed(moods, (_OUTER + _BAND) / 2)
        .mark_image(width=face, height=face, aria=False, **_CENTRED)
        .encode(url="face:N", tooltip=tooltip),
        placed([moods[felt]], 0)
        .mark_image(width=1.6 * _HUB, height=1.6 * _HUB, aria=False, **_CENTRED)
        .encode(url="face:N", tooltip=tooltip),
        placed(moods, _OUTER + 11)
        .mark_text(
            align={"expr": "abs(datum.x) < 20 ? 'center' : datum.x < 0 ? 'right' : 'left'"},
            fontWeight={"expr": "datum.felt ? 'bold' : 'normal'"},
            limit=SIZE.width / 2 - _OUTER + 8,
            **_CENTRED,
        )
        .encode(text="mood:N"),
    ]
    if guessed:
        layers.append(_dots(turn, rows, wedge, max(guessed.values()), language))
    return style.finish(layers, SIZE, autosize={"type": "pad", "contains": "padding"})


def _dots(
    turn: Turn, rows: Sequence[Datum], wedge: float, most: int, language: Language
) -> alt.Chart:
    """The largest dots of which `most` fit into one wedge."""
    dot = next((dot for dot in _DOTS if len(list(_spots(wedge, dot))) >= most), _DOTS[-1])
    spots = list(_spots(wedge, dot))
    taken: Counter[int] = Counter()
    dots = []
    for score, row in zip(turn.scores, rows, strict=True):
        if score.mood is not None and score.steps is not None:
            aside, radius = spots[taken[score.mood] % len(spots)]
            taken[score.mood] += 1
            dots.append(row | _point(score.mood * wedge + aside, radius))
    chart: alt.Chart = (
        alt.Chart(style.source(dots))
        .mark_circle(size=(dot - 1) ** 2, color=style.TEAL, opacity=1, **_CENTRED)
        .encode(tooltip=style.tooltips(language, *rows[0]))
    )
    return chart


def _spots(wedge: float, dot: int) -> Iterator[tuple[float, float]]:
    """Places within a wedge, as (angle from its middle, radius), from the rim inwards."""
    for radius in range(_BAND - dot // 2 - 3, _HUB + dot // 2, -dot):
        abreast = int((wedge * radius - 3) / dot)
        offsets = sorted((n - (abreast - 1) / 2 for n in range(abreast)), key=abs)
        yield from ((offset * dot / radius, radius) for offset in offsets)


def _point(angle: float, radius: float) -> Datum:
    """Place a point, clockwise from the top like the dial."""
    point = cmath.rect(radius, angle - math.pi / 2)
    return {"x": round(point.real, 1), "y": round(point.imag, 1)}
