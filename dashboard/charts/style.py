"""What the charts share: colours, sizes, tooltips and the way a mood is drawn."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cache
from typing import Any

import altair as alt

from core.art.icons import face_svg, mood_colour
from core.feeling.dial import Dial
from core.language import Language, translate
from dashboard.markup.render import data_url

INK = "#33281F"
SOFT_INK = "#66574A"
SAND = "#F7ECDC"
EDGE = "#D9C7AE"
TEAL = "#1D6A6B"
PALE_TEAL = "#A9CFCB"
TERRACOTTA = "#B4491F"

Row = dict[str, Any]


@dataclass(frozen=True)
class Size:
    """Of the whole chart with its labels, in pixels. The dashboard stretches the width."""

    width: int
    height: int
    font: int


SCREEN = Size(760, 380, 16)


def source(rows: Sequence[Row]) -> Any:
    """Inline data. As a plain dict it is not checked row by row, which is slow."""
    return {"values": list(rows)}


def column_title(column: str, language: Language) -> str:
    return translate(f"chart.column_{column}", language)


def tooltips(language: Language, *columns: str, **formats: str) -> list[alt.Tooltip]:
    """`formats` maps the columns that hold numbers to how they are written."""
    plain = [alt.Tooltip(f"{name}:N", title=column_title(name, language)) for name in columns]
    return plain + [
        alt.Tooltip(f"{name}:Q", title=column_title(name, language), format=spec)
        for name, spec in formats.items()
    ]


def mood_labels(dial: Dial, language: Language) -> list[str]:
    """Number and word. The number also keeps two moods with one word apart."""
    return [f"{number} {mood.word[language]}" for number, mood in enumerate(dial.moods, start=1)]


def mood_rows(dial: Dial, language: Language) -> list[Row]:
    return [
        {"mood": label, "colour": mood_colour(mood.face), "face": face_data(mood.face)}
        for label, mood in zip(mood_labels(dial, language), dial.moods, strict=True)
    ]


@cache
def face_data(face: str) -> str:
    # Some browsers draw an SVG onto a canvas only if it has a size of its own.
    return data_url(face_svg(face).replace("<svg ", '<svg width="64" height="64" ', 1))


def finish(
    layers: Sequence[alt.Chart], size: Size, data: Any = alt.Undefined, **more: Any
) -> alt.LayerChart:
    """Layers as one chart, which looks the same in the dashboard, a notebook and the report."""
    text: Mapping[str, Any] = {
        "labelColor": INK,
        "labelFontSize": size.font,
        "titleColor": SOFT_INK,
        "titleFontSize": size.font,
        "titleFontWeight": "normal",
        "labelLimit": 12 * size.font,
    }
    config = {
        "font": "sans-serif",
        "view": {"stroke": None},
        "axis": {**text, "domain": False, "ticks": False, "gridColor": SAND, "labelPadding": 6},
        "legend": {**text, "orient": "top", "title": None, "labelLimit": 0},
        "text": {"color": INK, "fontSize": size.font},
    }
    properties = {
        "width": size.width,
        "height": size.height,
        "autosize": {"type": "fit", "contains": "padding"},
        "background": "white",
        "padding": 6,
        "config": config,
    }
    return alt.LayerChart(data=data, layer=list(layers), **properties | more)
