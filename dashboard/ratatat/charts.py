"""The running totals of a Rat-a-Tat Cat match."""

from collections.abc import Mapping

import altair as alt
import pandas as pd

from core.engine.rules import PlayerId
from core.language import Language, translate
from core.ratatat.sheet import ScoreSheet
from dashboard.drawing.chart_style import (
    INK,
    LINE_COLOURS,
    LINE_SHAPES,
    SCREEN,
    SOFT_INK,
    Size,
    finish,
    source,
)

_MOST_TICKS = 12


def totals_chart(
    sheet: ScoreSheet, names: Mapping[PlayerId, str], language: Language, size: Size = SCREEN
) -> alt.LayerChart:
    """Chart a match's running totals.

    Zero is at the top, because people take the highest line for the leader.
    """

    def t(key: str, /, **values: object) -> str:
        return translate(key, language, **values)

    seats = [names[player] for player in sheet.players]
    rows = [(0, name, 0, 0) for name in seats] + [
        (line.number, names[player], hand, line.totals[player])
        for line in sheet.lines
        for player, hand in line.points.items()
    ]
    rounds = len(sheet.lines)
    legend = alt.Legend(orient="right", symbolSize=140, labelLimit=10 * size.font)
    base = alt.Chart(pd.DataFrame(rows, columns=["round", "player", "hand", "total"])).encode(
        x=alt.X("round:Q", title=t("ratatat_tab.round_column"))
        .scale(nice=False)
        .axis(values=list(range(0, rounds + 1, rounds // _MOST_TICKS + 1)), format="d", grid=False),
        y=alt.Y("total:Q", title=t("ratatat_tab.total")).scale(reverse=True).axis(tickMinStep=1),
        color=alt.Color("player:N", legend=legend).scale(domain=seats, range=LINE_COLOURS),
    )
    points = base.mark_point(filled=True, size=110, opacity=1).encode(
        shape=alt.Shape("player:N", legend=legend).scale(domain=seats, range=LINE_SHAPES),
        tooltip=[
            alt.Tooltip("player:N", title=t("ratatat_tab.player")),
            alt.Tooltip("round:Q", title=t("ratatat_tab.round_column")),
            alt.Tooltip("hand:Q", title=t("ratatat_tab.hand")),
            alt.Tooltip("total:Q", title=t("ratatat_tab.total")),
        ],
    )
    layers = [base.mark_line(strokeWidth=3), points.transform_filter("datum.round > 0")]
    if sheet.ending.kind == "out_at":
        limit = alt.Chart(source([{"total": sheet.ending.limit}])).encode(y="total:Q")
        out_at = t("ratatat_tab.ends_out_at", limit=sheet.ending.limit)
        layers += [
            limit.mark_rule(strokeDash=[6, 4], color=SOFT_INK),
            limit.mark_text(text=out_at, x=6, dy=-12, align="left"),
        ]
    title = alt.Title(
        t("ratatat_tab.chart_title"),
        subtitle=t("ratatat_tab.chart_subtitle").splitlines(),
        anchor="start",
        color=INK,
        fontSize=size.font + 4,
        subtitleColor=SOFT_INK,
        subtitleFontSize=size.font,
        offset=12,
    )
    return finish(layers, size, title=title)
