"""What the two charts that go session by session share."""

import json
import math
from collections.abc import Mapping, Sequence
from dataclasses import asdict
from datetime import date
from itertools import groupby
from typing import Any, Literal

import altair as alt

from core.language import Language, translate
from core.review.intervals import Estimate
from core.review.trends import Sitting
from dashboard.drawing import chart_style as style
from dashboard.drawing.chart_style import Datum, Size
from dashboard.review.charts.answer import counted

# In font sizes
_DATE_WIDTH, _SLANTED_DATE_WIDTH, _NUMBER_WIDTH = 6, 1.8, 2.2
_MARGINS = 9


def basis(sittings: Sequence[Sitting], language: Language, *keys: str) -> str:
    """Say what a chart rests on, and then how to read it."""
    return " ".join([counted((turn for each in sittings for turn in each.played), language), *keys])


def signed(difference: Estimate, scale: int = 1, digits: int = 0) -> dict[str, str]:
    """Write a difference as the `value`, `low` and `high` of a message."""

    def written(figure: float) -> str:
        rounded = round(scale * figure, digits)
        return f"{rounded:+.{digits}f}".replace("-", "\N{MINUS SIGN}") if rounded else "0"

    return {name: written(figure) for name, figure in asdict(difference).items()}


def direction(written: Mapping[str, str]) -> Literal["up", "down", "level"]:
    """Judge a `signed` difference as it is printed, so that no claim has a 0 in its interval."""
    if written["low"].startswith("+"):
        return "up"
    return "down" if written["high"].startswith("\N{MINUS SIGN}") else "level"


def session_row(sitting: Sitting) -> Datum:
    return {"day": sitting.day.isoformat(), "turns": len(sitting.played)}


def has_room_for_numbers(sessions: int, size: Size) -> bool:
    return (_MARGINS + sessions * _NUMBER_WIDTH) * size.font <= size.width


def least_width(sessions: int, size: Size) -> int:
    """Find the width at which the dates and numbers that were chosen for `size` still fit."""
    return min(size.width, round((_MARGINS + sessions * _DATE_WIDTH) * size.font))


def sessions_axis(
    days: Sequence[date], language: Language, size: Size, *, slanted: bool = False
) -> dict[str, Any]:
    """Build the axis of dates, which are slanted before any is left out.

    Sessions stand at 0, 1, 2 and so on, so that two on one day stay apart.
    """
    key = "chart.day" if (days[-1] - days[0]).days < 365 else "chart.day_with_year"
    slanted = slanted or len(days) * _DATE_WIDTH * size.font > size.width
    every = math.ceil(len(days) * _SLANTED_DATE_WIDTH * size.font / size.width)
    ticks = list(range(len(days) - 1, -1, -every))[::-1]
    labels = {at: translate(key, language, day=days[at]) for at in ticks}
    return {
        "type": "quantitative",
        "scale": {"domain": [-0.5, len(days) - 0.5], "nice": False, "zero": False},
        "axis": {
            "values": ticks,
            "labelExpr": f"({json.dumps(labels)})[datum.value]",
            "labelFontSize": size.font - 1,
            "labelOverlap": False,
            "labelFlush": False,
            "labelAngle": -45 if slanted else 0,
            "grid": False,
            "title": None,
        },
    }


def dashed_level(
    levels: Sequence[float | None], label: str, x: dict[str, Any], size: Size
) -> list[alt.Chart]:
    """Draw a level that steps from session to session, and label it at its end. None is a gap."""
    corners = [
        {"at": at + side, "level": level, "order": 2 * at + (side > 0)}
        for level, run in groupby(range(len(levels)), key=levels.__getitem__)
        for places in [list(run)]
        for at, side in ((places[0], -0.5), (places[-1], 0.5))
    ]
    line = alt.Chart(style.source(corners)).mark_line(
        color=style.TERRACOTTA, strokeDash=[6, 4], strokeWidth=1.5
    )
    last = [{"level": level, "label": label} for level in levels if level is not None][-1:]
    end = alt.Chart(style.source(last)).mark_text(
        color=style.TERRACOTTA,
        x="width",
        dx=6,
        align="left",
        lineBreak="\n",
        dy=-size.font / 2,
        fontSize=size.font - 2,
    )
    return [
        line.encode(x=x | {"field": "at"}, y="level:Q", order="order:Q"),
        end.encode(y="level:Q", text="label:N"),
    ]
