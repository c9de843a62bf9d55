"""Do our guesses match more than luck would?"""

import math
from collections.abc import Sequence
from functools import partial
from itertools import accumulate
from typing import Any

import altair as alt

from core.language import Language, translate
from core.review import trends
from core.review.chance import CHANCE_TURNS
from core.review.history import History
from core.review.trends import CLOSENESS, MIN_SESSIONS, MIN_TURNS, Closeness, Sitting
from dashboard.drawing import chart_style as style
from dashboard.drawing.chart_style import Datum, Size
from dashboard.review.charts.answer import Answer
from dashboard.review.charts.trends import (
    basis,
    dashed_level,
    direction,
    has_room_for_numbers,
    least_width,
    session_row,
    sessions_axis,
    signed,
)

_MOST_BARS = 40
_PERCENT = 100
_FORMATS = dict.fromkeys(("exact_share", "low", "high", "chance"), ".0%")
_COLOURS = {
    "exact": style.MID_TEAL,
    "near": style.PALE_TEAL,
    "far": style.SAND,
    "other": style.SAND,
}


def accuracy(history: History, language: Language, size: Size) -> Answer:
    question = translate("chart.question_accuracy", language)
    kinds = trends.kinds_of_guess(with_points=history.with_points)
    distances = [kind for kind in CLOSENESS if kind not in kinds]
    every = trends.sittings(history.turns)
    if not every:
        return Answer(question, translate("chart.no_guesses", language))
    rows = [_row([each], kinds) for each in every]
    answer = partial(Answer, question, rows=rows, notebook_only=distances, formats=_FORMATS)
    if history.of_a_pair:  # a pair's trend would be a mark for one child
        sentence = translate("chart.accuracy_pair", language, **_counts(every))
        return answer(sentence, basis(every, language))
    sentence, judged = sentence_on(every, language), trends.with_chance(every)
    keys = [translate("chart.accuracy_chance_key", language)] * bool(judged)
    if judged and (short := len(every) - len(judged)):
        keys.append(translate("chart.accuracy_short", language, count=short, turns=CHANCE_TURNS))
    if not _has_trend(judged):
        return answer(sentence, basis(every, language, *keys))
    together = math.ceil(len(every) / _MOST_BARS)
    bars = [every[start : start + together] for start in range(0, len(every), together)]
    keys += [translate("chart.accuracy_bars", language, count=together)] * (together > 1)
    keys.append(translate("chart.accuracy_key", language))
    if "near" in kinds:
        keys.append(translate("chart.accuracy_near_key", language))
    chart = _chart(bars, kinds, language, size)
    width = least_width(len(bars), size)
    return answer(sentence, basis(every, language, *keys), chart=chart, least_width=width)


def sentence_on(sittings: Sequence[Sitting], language: Language) -> str:
    """Say what was counted, what chance gives, and how sure the difference is."""
    judged = trends.with_chance(sittings)
    if not judged:
        counts = _counts(sittings)
        return translate("chart.accuracy_no_chance", language, turns=CHANCE_TURNS, **counts)
    if not _has_trend(judged):
        return translate(
            "chart.accuracy_so_far",
            language,
            **_counts(judged),
            chance=trends.by_chance(judged),
            **signed(trends.beyond_chance(judged), _PERCENT),
            sessions=MIN_SESSIONS,
            turns=MIN_TURNS,
        )
    first, second = trends.halves(judged)
    change = signed(trends.beyond_chance(second).minus(trends.beyond_chance(first)), _PERCENT)
    counted = translate(
        "chart.accuracy_halves",
        language,
        earlier=_counts(first)["share"],
        later=_counts(second)["share"],
        earlier_chance=trends.by_chance(first),
        later_chance=trends.by_chance(second),
    )
    return f"{counted} {translate(f'chart.accuracy_{direction(change)}', language, **change)}"


def _has_trend(judged: Sequence[Sitting]) -> bool:
    fewest_turns = min(sum(len(each.played) for each in half) for half in trends.halves(judged))
    return len(judged) >= MIN_SESSIONS and fewest_turns >= MIN_TURNS


def _counts(some: Sequence[Sitting]) -> dict[str, float]:
    exact = sum(hits for each in some for hits, _ in each.exact)
    guesses = sum(each.guess_count for each in some)
    return {"exact": exact, "guesses": guesses, "share": exact / guesses}


def _row(some: Sequence[Sitting], kinds: Sequence[Closeness]) -> Datum:
    """Count some sittings as one, under the date of the first."""
    turns = [each.counted for sitting in some for each in sitting.played]
    counts, exact = trends.closeness_counts(turns), trends.exact_share(some)
    counts["other"] = counts["near"] + counts["far"]
    luck = trends.by_chance(some)
    shares = {"exact_share": exact.value, "low": exact.low, "high": exact.high, "chance": luck}
    row = session_row(some[0]) | {"turns": len(turns)} | {kind: counts[kind] for kind in CLOSENESS}
    row |= {name: share and round(share, 3) for name, share in shares.items()}
    return row | {kind: counts[kind] for kind in kinds}


def _chart(
    bars: Sequence[Sequence[Sitting]], kinds: Sequence[Closeness], language: Language, size: Size
) -> alt.LayerChart:
    rows = [_row(bar, kinds) for bar in bars]
    x = sessions_axis([bar[0].day for bar in bars], language, size)
    titles = [style.column_title(kind, language) for kind in kinds]
    places = [{"at": at, "left": at - 0.42, "right": at + 0.42} for at in range(len(rows))]
    parts = []
    for place, row in zip(places, rows, strict=True):
        counts = [row[kind] for kind in kinds]
        edges = [upto / sum(counts) for upto in accumulate(counts, initial=0)]
        parts += [
            place | {"kind": title, "bottom": edges[n], "top": edges[n + 1]}
            for n, title in enumerate(titles)
        ]
    tooltip = style.tooltips(language, "day", "turns", *kinds, **_FORMATS)
    each = alt.Chart(style.source([row | place for row, place in zip(rows, places, strict=True)]))
    middle = x | {"field": "at"}
    width: dict[str, Any] = {"x": x | {"field": "left"}, "x2": "right:Q"}
    colours = {"domain": titles, "range": [_COLOURS[kind] for kind in kinds]}
    shares = {"format": "%", "values": [0, 0.25, 0.5, 0.75, 1], "title": None, "grid": False}
    luck = [trends.by_chance(bar) for bar in bars]
    layers = [
        alt.Chart(style.source(parts))
        .mark_rect()
        .encode(
            **width,
            y=alt.Y("bottom:Q", scale={"domain": [0, 1]}, axis=shares),
            y2="top:Q",
            color=alt.Color(
                "kind:N", scale=colours, title=None, legend={"offset": 1.6 * size.font}
            ),
        ),
        each.mark_rule(color=style.INK, strokeWidth=2).encode(x=middle, y="low:Q", y2="high:Q"),
        *dashed_level(luck, translate("chart.chance_exact", language), x, size),
    ]
    if "near" in kinds:
        levels = [trends.by_chance(bar, ("exact", "near")) for bar in bars]
        layers += dashed_level(levels, translate("chart.chance_near", language), x, size)
    if has_room_for_numbers(len(rows), size):  # above the bars, where no line runs
        layers.append(
            each.mark_text(fontSize=size.font - 2, y=0, dy=-3, baseline="bottom").encode(
                x=middle, text=alt.Text("exact_share:Q", format=".0%")
            )
        )
    layers.append(each.mark_rect(opacity=0).encode(**width, tooltip=tooltip))
    return style.finish(layers, size)
