"""The record's charts. They hold only counts, for readers who never saw the game."""

from collections.abc import Sequence

import altair as alt
from msgspec.structs import replace

from core.language import Language, translate
from core.review.history import History
from core.review.meetings import Meeting
from core.review.pooling import POOLED, Pool, words_used
from dashboard.drawing import chart_style as style
from dashboard.drawing.chart_style import Size
from dashboard.review.charts.answer import Answer, listed, quoted
from dashboard.review.charts.then_and_now import then_and_now
from dashboard.review.charts.trends import sessions_axis

SIZE = Size(340, 250, 11)

_WIDE = Size(2 * SIZE.width, 210, SIZE.font)
_MOODS_NAMED = 3
_MOST_BARS_WITH_NUMBERS = 18


def plain_charts(history: History, meetings: Sequence[Meeting], language: Language) -> list[Answer]:
    """Chart the feelings chosen, the words used so far, and any story that was played twice."""
    if not history.scored:
        return []
    pool = Pool(history.dials())
    size = SIZE.at_least(len(pool.dial) + 1)
    told = [each for each in meetings if each.stories]
    retold = then_and_now(history, language, _WIDE)
    charts = [_feelings(history, pool, language, size), _words(told, language, size), retold]
    return [each for each in charts if each.chart is not None]


def _feelings(history: History, pool: Pool, language: Language, size: Size) -> Answer:
    """Chart what the protagonists chose. A guess is nobody's feeling."""
    (counts, _), moods = pool.mood_counts(history.scored), pool.dial.moods
    order = sorted(range(len(moods)), key=lambda place: -counts[place])
    looks = style.mood_rows(replace(pool.dial, key=POOLED), language)  # without numbers
    rows = [looks[place] | {"count": counts[place]} for place in order]
    y, faces = style.mood_axis("mood", rows, "y", min(22, size.height // len(rows) - 2))
    longest = {"domain": [0, 1.15 * rows[0]["count"]], "nice": False}
    each = alt.Chart(style.source(rows)).encode(x=alt.X("count:Q", axis=None, scale=longest), y=y)
    bars = each.mark_bar(stroke=style.INK, strokeWidth=0.6, height={"band": 0.8}).encode(
        color=alt.Color("colour:N", scale=None)
    )
    numbers = each.mark_text(align="left", dx=4).encode(text=alt.Text("count:Q", format=","))
    top = counts[order[0]]
    most = [quoted(moods[place], language) for place in order if counts[place] == top]
    key = "record.feelings_key" if len(pool.dials) == 1 else "record.feelings_pooled_key"
    return Answer(
        translate("record.feelings", language),
        translate(
            "record.feelings_most",
            language,
            moods=listed(most, _MOODS_NAMED, "chart.more_moods", language),
            count=top,
        ),
        translate(key, language),
        [{"mood": row["mood"], "count": row["count"]} for row in rows],
        style.finish([bars, numbers, faces], size),
    )


def _words(meetings: Sequence[Meeting], language: Language, size: Size) -> Answer:
    rows, so_far = [], set[str]()
    for at, meeting in enumerate(meetings):
        before = len(so_far)
        so_far |= words_used(meeting.stories)
        rows.append({"at": at, "before": before, "so_far": len(so_far)})
    old, new = translate("record.words_old", language), translate("record.words_new", language)
    parts = [
        {"left": row["at"] - 0.38, "right": row["at"] + 0.38, "kind": kind}
        | {"bottom": bottom, "top": top}
        for row in rows
        for kind, bottom, top in ((old, 0, row["before"]), (new, row["before"], row["so_far"]))
    ]
    x = sessions_axis([each.day for each in meetings], language, size, slanted=True)
    few = len(rows) <= _MOST_BARS_WITH_NUMBERS
    height = {"domain": [0, 1.08 * len(so_far)], "nice": False}
    axis = None if few else {"title": None, "tickMinStep": 1}
    colours = {"domain": [new, old], "range": [style.TEAL, style.PALE_TEAL]}
    bars = alt.Chart(style.source(parts)).mark_rect()
    layers = [
        bars.encode(
            x=x | {"field": "left"},
            x2="right:Q",
            y=alt.Y("bottom:Q", scale=height, axis=axis),
            y2="top:Q",
            color=alt.Color("kind:N", scale=colours, title=None),
        )
    ]
    if few:
        numbers = alt.Chart(style.source(rows)).mark_text(baseline="bottom", dy=-2)
        layers.append(numbers.encode(x=x | {"field": "at"}, y="so_far:Q", text="so_far:Q"))
    first = rows[0]["so_far"]
    key = "record.words_in_all" if len(so_far) > first else "record.words_used"
    return Answer(
        translate("record.words", language),
        translate(key, language, first=first, count=len(so_far)),
        translate("record.words_key", language),
        rows,
        style.finish(layers, size),
    )
