"""What the charts share: colours, sizes, tooltips and the way a mood is drawn."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cache
from typing import Any, Literal

import altair as alt

from core.engine.names import told_apart
from core.language import Language, translate
from core.packs.art.icons import face_svg, mood_colour
from core.packs.dial import Dial
from core.review.pooling import POOLED
from dashboard.drawing.render import data_url

INK = "#33281F"
SOFT_INK = "#66574A"
SAND = "#F7ECDC"
EDGE = "#D9C7AE"
TEAL = "#1D6A6B"
MID_TEAL = "#5FB0AB"
PALE_TEAL = "#CFE6E3"
GOLD = "#FBE6BC"
TERRACOTTA = "#B4491F"

# One line a seat, darker than any mood. The shapes tell them apart where the colours do not.
LINE_COLOURS = [TERRACOTTA, TEAL, "#9A6A00", "#5B4BA8", INK, "#1F6FB5", "#A8327D", "#56711F"]
LINE_SHAPES = [
    *("circle", "square", "triangle-up", "diamond"),
    *("cross", "triangle-down", "triangle-left", "triangle-right"),
]

SLANTED: dict[str, Any] = {"labelAngle": -35, "labelAlign": "left", "labelBaseline": "bottom"}

Datum = dict[str, Any]


@dataclass(frozen=True)
class Size:
    """A whole chart's size with its labels, in pixels. The dashboard stretches the width."""

    width: int
    height: int
    font: int

    def at_least(self, lines: float) -> "Size":
        """Make a size taller, if need be, for so many lines of text."""
        return replace(self, height=max(self.height, round(1.35 * self.font * lines)))

    def width_for(self, moods: int) -> int:
        """Find the width that holds a slanted word for each mood, and a column of words beside."""
        return round(self.font * (15 + 1.9 * moods))


SCREEN = Size(760, 350, 16)


def source(rows: Sequence[Datum]) -> Any:
    """Wrap rows as inline data. A plain dict escapes Altair's slow check of each row."""
    return {"values": list(rows)}


def column_title(column: str, language: Language) -> str:
    return translate(f"chart.column_{column}", language)


def tooltips(language: Language, *columns: str, **formats: str) -> list[alt.Tooltip]:
    """Build tooltips for columns.

    `formats` maps the columns that hold numbers to how they are written.
    """
    plain = [alt.Tooltip(f"{name}:N", title=column_title(name, language)) for name in columns]
    return plain + [
        alt.Tooltip(f"{name}:Q", title=column_title(name, language), format=spec)
        for name, spec in formats.items()
    ]


def mood_labels(dial: Dial, language: Language) -> list[str]:
    """Label moods by number and word. The number keeps two moods with one word apart."""
    if dial.key == POOLED:  # each dial numbers them differently
        return told_apart([mood.word[language] for mood in dial.moods])
    return [f"{number} {mood.word[language]}" for number, mood in enumerate(dial.moods, start=1)]


def mood_rows(dial: Dial, language: Language) -> list[Datum]:
    return [
        {"mood": label, "colour": mood_colour(mood.face), "face": face_data(mood.face)}
        for label, mood in zip(mood_labels(dial, language), dial.moods, strict=True)
    ]


def mood_axis(
    field: str, moods: Sequence[Datum], along: Literal["x", "y"], face: float, **axis: Any
) -> tuple[dict[str, Any], alt.Chart]:
    """The encoding that lists the moods in dial order, and a layer with their faces."""
    labels = [mood["mood"] for mood in moods]
    encoding = {
        "field": field,
        "type": "nominal",
        "scale": {"domain": labels, "paddingInner": 0.06, "paddingOuter": 0.03},
        "axis": {
            "title": None,
            "labelPadding": face + 8,
            "orient": "left" if along == "y" else "top",
        }
        | axis,
    }
    rows = [{field: mood["mood"], "face": mood["face"]} for mood in moods]
    faces = alt.Chart(source(rows)).mark_image(width=face, height=face)
    beside: dict[str, Any] = {
        along: encoding,
        "x" if along == "y" else "y": {"value": -face / 2 - 4},
    }
    return encoding, faces.encode(url="face:N", **beside)


@cache
def face_data(face: str) -> str:
    # Some browsers draw an SVG onto a canvas only if it has a size of its own.
    return data_url(face_svg(face).replace("<svg ", '<svg width="64" height="64" ', 1))


def finish(layers: Sequence[alt.Chart], size: Size, **more: Any) -> alt.LayerChart:
    """Join layers into a chart that looks the same in the dashboard, a notebook and a report."""
    text: Mapping[str, Any] = {
        "labelColor": INK,
        "labelFontSize": size.font,
        "titleColor": SOFT_INK,
        "titleFontSize": size.font,
        "titleFontWeight": "normal",
        "labelLimit": 12 * size.font,
    }
    config = {
        "aria": False,  # Vega describes each mark in English; a chart's sentence is its description
        "mark": {"aria": False},
        "font": "sans-serif",
        "view": {"stroke": None},
        "axis": {**text, "domain": False, "ticks": False, "gridColor": SAND, "labelPadding": 6},
        "legend": {**text, "orient": "top", "title": None, "labelLimit": 0},
        "text": {"color": INK, "fontSize": size.font},
    }
    properties: dict[str, Any] = {
        "width": size.width,
        "height": size.height,
        "autosize": {"type": "fit", "contains": "padding"},
        "background": "white",
        "padding": dict.fromkeys(("left", "top", "right", "bottom"), 8),  # Streamlit needs all four
        "config": config,
    }
    return alt.LayerChart(layer=list(layers), **properties | more)


def blank() -> alt.LayerChart:
    return finish([alt.Chart(source([]), mark="text")], replace(SCREEN, height=20))
