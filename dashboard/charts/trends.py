"""Are we reading each other better? Is our vocabulary growing?"""

import json
import math
from collections.abc import Sequence
from itertools import accumulate
from typing import Any

import altair as alt

from core.feeling.dial import Dial
from core.feeling.state import Turn
from core.language import Language, translate
from core.review import intervals, trends
from core.review.history import History
from core.review.moods import set_dials
from core.review.trends import CLOSENESS, MIN_SESSIONS, MIN_TURNS, SAMPLE_DIALS, Sitting
from dashboard.charts import style
from dashboard.charts.answer import Answer, counted
from dashboard.charts.style import Row, Size

_CHANGES = {1: "up", 0: "level", -1: "down"}
_DATE_WIDTH = 7  # in font sizes
_MOST_SESSIONS_WITH_NUMBERS = 14


def accuracy(history: History, dial: Dial, language: Language, size: Size) -> Answer:
    question = translate("chart.question_accuracy", language)
    every = trends.sittings(history.turns)
    enough = [each for each in every if len(each.turns) >= MIN_TURNS]
    luck = trends.chance(dial)["exact"]
    if len(enough) < MIN_SESSIONS:
        counts = trends.closeness_counts(_turns(every))
        sentence = translate(
            "chart.accuracy_too_few",
            language,
            sessions=MIN_SESSIONS,
            turns=MIN_TURNS,
            exact=counts["exact"],
            guesses=counts.total(),
            chance=luck,
        )
        basis = counted(_turns(every), language)
        return Answer(question, sentence, basis, [_accuracy_row(each) for each in every])
    earlier, later = (trends.exact_share(_turns(half)) for half in trends.halves(enough))
    sentence = translate(
        f"chart.accuracy_{_CHANGES[later.change_since(earlier)]}",
        language,
        earlier=earlier.value,
        later=later.value,
        chance=luck,
    )
    rows = [_accuracy_row(each) for each in enough]
    basis = _basis(enough, every, translate("chart.accuracy_key", language), language)
    return Answer(
        question, sentence, basis, rows, _accuracy_chart(rows, enough, dial, language, size)
    )


def vocabulary(history: History, dial: Dial, language: Language, size: Size) -> Answer:
    question = translate("chart.question_vocabulary", language)
    every = trends.sittings(history.turns)
    enough = [s for s in every if len(s.turns) >= MIN_TURNS and s.dial_count >= SAMPLE_DIALS]
    if len(enough) < MIN_SESSIONS:
        sentence = translate(
            "chart.vocabulary_too_few",
            language,
            sessions=MIN_SESSIONS,
            turns=MIN_TURNS,
            dials=SAMPLE_DIALS,
            used=_moods_used(_turns(every)),
            moods=len(dial),
        )
        basis = counted(_turns(every), language)
        return Answer(question, sentence, basis, [_vocabulary_row(each) for each in every])
    estimates = [trends.vocabulary(each.turns) for each in enough]
    earlier, later = map(intervals.mean, trends.halves(estimates))
    sentence = translate(
        f"chart.vocabulary_{_CHANGES[later.change_since(earlier)]}",
        language,
        earlier=earlier.value,
        later=later.value,
        dials=SAMPLE_DIALS,
    )
    rows = [
        _vocabulary_row(each)
        | {"variety": round(found.value, 2), "low": round(found.low, 2)}
        | {"high": round(min(len(dial), found.high), 2)}
        for each, found in zip(enough, estimates, strict=True)
    ]
    key = translate("chart.vocabulary_key", language, dials=SAMPLE_DIALS)
    chart = _vocabulary_chart(rows, enough, dial, language, size)
    return Answer(question, sentence, _basis(enough, every, key, language), rows, chart)


def _turns(sittings: Sequence[Sitting]) -> list[Turn]:
    return [turn for each in sittings for turn in each.turns]


def _moods_used(turns: Sequence[Turn]) -> int:
    return len({mood for turn in turns for mood in set_dials(turn)})


def _basis(shown: Sequence[Sitting], every: Sequence[Sitting], key: str, language: Language) -> str:
    parts = [counted(_turns(shown), language), key]
    if short := len(every) - len(shown):
        parts.append(translate("chart.short_sessions", language, count=short))
    return " ".join(parts)


def _session_row(sitting: Sitting) -> Row:
    return {"day": sitting.day.isoformat(), "turns": len(sitting.turns)}


def _accuracy_row(sitting: Sitting) -> Row:
    counts, exact = trends.closeness_counts(sitting.turns), trends.exact_share(sitting.turns)
    row = _session_row(sitting) | {kind: counts[kind] for kind in CLOSENESS}
    shares = {"exact_share": exact.value, "low": exact.low, "high": exact.high}
    return row | {name: round(share, 3) for name, share in shares.items()}


def _vocabulary_row(sitting: Sitting) -> Row:
    return _session_row(sitting) | {"dials": sitting.dial_count, "used": _moods_used(sitting.turns)}


def _sessions_axis(sittings: Sequence[Sitting], language: Language, size: Size) -> dict[str, Any]:
    """Build the axis of dates.

    Sessions stand at 0, 1, 2 and so on, so that two on one day stay apart.
    """
    days = [each.day for each in sittings]
    key = "chart.day" if (days[-1] - days[0]).days < 365 else "chart.day_with_year"
    labels = [translate(key, language, day=day) for day in days]
    every = math.ceil(len(days) * _DATE_WIDTH * size.font / size.width)
    return {
        "type": "quantitative",
        "scale": {"domain": [-0.5, len(days) - 0.5], "nice": False, "zero": False},
        "axis": {
            "values": list(range(len(days) - 1, -1, -every))[::-1],
            "labelExpr": f"{json.dumps(labels)}[datum.value]",
            "labelFontSize": size.font - 1,
            "labelFlush": False,
            "grid": False,
            "title": None,
        },
    }


def _accuracy_chart(
    rows: Sequence[Row], sittings: Sequence[Sitting], dial: Dial, language: Language, size: Size
) -> alt.LayerChart:
    x = _sessions_axis(sittings, language, size)
    kinds = [style.column_title(kind, language) for kind in CLOSENESS]
    parts = []
    for at, row in enumerate(rows):
        counts = [row[kind] for kind in CLOSENESS]
        edges = [upto / sum(counts) for upto in accumulate(counts, initial=0)]
        parts += [
            row
            | {"at": at, "left": at - 0.42, "right": at + 0.42, "kind": kinds[n], "count": count}
            | {"bottom": edges[n], "top": edges[n + 1], "first": n == 0}
            for n, count in enumerate(counts)
        ]
    tooltip = style.tooltips(
        language, "day", "turns", *CLOSENESS, exact_share=".0%", low=".0%", high=".0%"
    )
    each = alt.Chart(style.source(parts)).encode(tooltip=tooltip)
    middle = x | {"field": "at"}
    colours = {"domain": kinds, "range": [style.MID_TEAL, style.PALE_TEAL, style.SAND]}
    shares = {"format": "%", "values": [0, 0.25, 0.5, 0.75, 1], "title": None, "grid": False}
    layers = [
        each.mark_rect().encode(
            x=x | {"field": "left"},
            x2="right:Q",
            y=alt.Y("bottom:Q", scale={"domain": [0, 1]}, axis=shares),
            y2="top:Q",
            color=alt.Color("kind:N", scale=colours, title=None),
        ),
        each.transform_filter("datum.first")
        .mark_rule(color=style.INK, strokeWidth=2 if len(rows) < 50 else 0.5)
        .encode(x=middle, y="low:Q", y2="high:Q"),
        *_chance_lines(dial, language, size),
    ]
    if len(rows) <= _MOST_SESSIONS_WITH_NUMBERS:  # above the bars, where no line runs
        exact = each.transform_filter("datum.first")
        layers.append(
            exact.mark_text(fontSize=size.font - 2, y=0, dy=-3, baseline="bottom").encode(
                x=middle, text=alt.Text("exact_share:Q", format=".0%")
            )
        )
    return style.finish(layers, size)


def _chance_lines(dial: Dial, language: Language, size: Size) -> list[alt.Chart]:
    luck = trends.chance(dial)
    levels = {
        translate("chart.chance_exact", language): luck["exact"],
        translate("chart.chance_near", language): luck["exact"] + luck["near"],
    }
    lines = alt.Chart(style.source([{"label": text, "level": at} for text, at in levels.items()]))
    return [
        lines.mark_rule(color=style.TERRACOTTA, strokeDash=[6, 4], strokeWidth=1.5).encode(
            y="level:Q"
        ),
        lines.mark_text(
            color=style.TERRACOTTA,
            x="width",
            dx=6,
            align="left",
            lineBreak="\n",
            dy=-size.font / 2,
            fontSize=size.font - 2,
        ).encode(y="level:Q", text="label:N"),
    ]


def _vocabulary_chart(
    rows: Sequence[Row], sittings: Sequence[Sitting], dial: Dial, language: Language, size: Size
) -> alt.LayerChart:
    each = alt.Chart(style.source([row | {"at": at} for at, row in enumerate(rows)])).encode(
        x=_sessions_axis(sittings, language, size) | {"field": "at"},
        tooltip=style.tooltips(
            language, "day", "turns", "dials", "used", variety=".1f", low=".1f", high=".1f"
        ),
    )
    y = alt.Y(
        "variety:Q",
        scale={"domain": [0, len(dial)], "nice": False},
        axis={"tickMinStep": 1, "title": style.column_title("variety", language)},
    )
    few = len(rows) <= _MOST_SESSIONS_WITH_NUMBERS
    layers = [
        each.mark_area(color=style.PALE_TEAL, opacity=0.7).encode(y="low:Q", y2="high:Q"),
        each.mark_line(color=style.TEAL, strokeWidth=2.5 if few else 1.5).encode(y=y),
        each.mark_circle(color=style.TEAL, opacity=1, size=size.font * (6 if few else 2)).encode(
            y=y
        ),
    ]
    if few:
        numbers = each.mark_text(dy=size.font + 2, fontSize=size.font - 1)
        layers.append(numbers.encode(y=y, text=alt.Text("variety:Q", format=".1f")))
    return style.finish(layers, size)
