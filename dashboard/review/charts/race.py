"""A table's points, turn by turn."""

from collections import Counter
from collections.abc import Mapping

import altair as alt

from core.engine.rules import PlayerId
from core.feeling.state import MAX_SEATS
from core.language import Language, translate
from core.review.history import PlayedTable
from dashboard.drawing import chart_style as style
from dashboard.drawing.chart_style import Datum, Size

_SIZE = Size(760, 280, 15)


def running_totals(
    table: PlayedTable,
    upto: int,
    names: Mapping[PlayerId, str],
    language: Language,
    brought: Mapping[PlayerId, int] | None = None,
) -> list[Datum]:
    """Add up points as the game showed them: each player's, a shared score, or none.

    A player's own start from those that they `brought` from other tables.
    """
    if table.setup.scoring == "none":
        return []
    totals: Counter[PlayerId | None] = Counter()  # None has the points of shows of hands
    if table.setup.scoring == "each":
        totals.update(brought)
    after = [totals.copy()]
    for turn in table.played[:upto]:
        for score in turn.scores:
            totals[score.player] += score.points
        after.append(totals.copy())
    if table.setup.scoring == "shared":
        everyone = translate("chart.together", language)
        return [{"turn": n, "player": everyone, "points": t.total()} for n, t in enumerate(after)]
    leaders = sorted(table.seats, key=lambda player: -totals[player])[:MAX_SEATS]
    return [
        {"turn": number, "player": names[player], "points": points[player]}
        for player in table.seats
        if player in leaders
        for number, points in enumerate(after)
    ]


def race(
    table: PlayedTable,
    upto: int,
    names: Mapping[PlayerId, str],
    language: Language,
    brought: Mapping[PlayerId, int] | None = None,
) -> alt.LayerChart | None:
    rows = running_totals(table, upto, names, language, brought)
    if not rows:
        return None
    totals = {row["player"]: row["points"] for row in rows if row["turn"] == upto}
    lines = [row | {"line": f"{row['player']}: {totals[row['player']]}"} for row in rows]
    legend = [f"{player}: {points}" for player, points in totals.items()]
    last = len(table.played)
    each = alt.Chart(style.source(lines)).encode(
        x=alt.X(
            "turn:Q",
            scale={"domain": [0, last], "nice": False},
            axis={"values": list(range(0, last + 1, last // 12 + 1)), "format": "d", "grid": False},
            title=style.column_title("turn", language),
        ),
        y=alt.Y(
            "points:Q",
            axis={"tickMinStep": 1, "format": "d"},
            title=style.column_title("points", language),
        ),
        color=alt.Color(
            "line:N", scale={"domain": legend, "range": style.LINE_COLOURS}, title=None
        ).legend(orient="right", direction="vertical", labelLimit=220),
        tooltip=style.tooltips(language, "player", "turn", points=","),
    )
    marks = each.transform_filter(f"datum.turn > {0 if upto <= 30 else upto - 1}")
    layers = [
        each.mark_line(strokeWidth=2.5),
        marks.mark_point(filled=True, size=110, opacity=1).encode(
            shape=alt.Shape(
                "line:N", scale={"domain": legend, "range": style.LINE_SHAPES}, title=None
            )
        ),
    ]
    target = table.setup.ending.target
    if target is not None and table.setup.scoring == "each":
        goal = alt.Chart(style.source([{"points": target}]))
        layers.append(goal.mark_rule(color=style.SOFT_INK, strokeDash=[6, 4]).encode(y="points:Q"))
    return style.finish(layers, _SIZE)
