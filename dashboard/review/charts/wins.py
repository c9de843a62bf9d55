"""The race over the months: each person's wins so far."""

from collections.abc import Mapping
from datetime import timedelta
from itertools import accumulate

import altair as alt

from core.engine.rules import PlayerId
from core.language import Language, translate
from core.review.standings import Standings
from dashboard.drawing import chart_style as style

_SIZE = style.Size(760, 340, 15)
_MOST_POINTS = 40  # along each line


def wins_chart(
    found: Standings, names: Mapping[PlayerId, str], language: Language
) -> alt.LayerChart:
    """Chart the first of `names`, as many as there are colours."""
    leaders, days = [*names][: len(style.LINE_COLOURS)], found.days
    shown = set(days[:: -(len(days) // _MOST_POINTS + 1)])
    eve = days[0] - max(timedelta(days=1), (days[-1] - days[0]) / 20)
    legend, rows = [], []
    for player in leaders:
        tally = found.tallies[player]
        legend.append(line := f"{names[player]}: {tally.wins.total()}")
        so_far = zip(days, accumulate(tally.wins_on[day] for day in days), strict=True)
        for day, wins in [(eve, 0), *(each for each in so_far if each[0] in shown)]:
            is_marked = day == days[-1] or tally.wins_on[day] > 0
            row = {"day": day.isoformat(), "wins": wins, "is_marked": is_marked}
            rows.append(row | {"line": line, "player": names[player]})
    is_long = days[-1] - eve > timedelta(days=100)
    ticks = translate("standings.months" if is_long else "standings.days", language)
    key = alt.Legend(orient="top", columns=3, symbolSize=120, labelLimit=150)
    each = alt.Chart(style.source(rows)).encode(
        x=alt.X("day:T", title=None, scale={"type": "utc"}).axis(
            grid=False,
            labelOverlap=True,
            labelSeparation=12,
            tickCount="day" if days[-1] - eve < timedelta(days=7) else 5,
            format=ticks,
        ),
        y=alt.Y("wins:Q", title=translate("standings.wins", language)).axis(
            tickMinStep=1, format="d"
        ),
        color=alt.Color("line:N", legend=key).scale(domain=legend, range=style.LINE_COLOURS),
    )
    marks = each.mark_point(filled=True, size=90, opacity=1).encode(
        shape=alt.Shape("line:N", legend=key).scale(domain=legend, range=style.LINE_SHAPES),
        tooltip=[
            *style.tooltips(language, "player"),
            alt.Tooltip(
                "day:T",
                timeUnit="utcyearmonthdate",
                format="%Y-%m-%d",
                title=translate("filing.day", language),
            ),
            alt.Tooltip("wins:Q", title=translate("standings.wins", language)),
        ],
    )
    return style.finish(
        [each.mark_line(strokeWidth=2.5), marks.transform_filter("datum.is_marked")], _SIZE
    )
