"""A teacher's question with its answer."""

import textwrap
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from decimal import ROUND_HALF_UP, Decimal, localcontext

import altair as alt

from core.feeling.debrief import DebriefTurn
from core.language import Language, translate
from core.language.text import printed_width
from core.packs.dial import Mood
from core.review.history import PlayedTurn
from dashboard.drawing.chart_style import INK, SCREEN, Datum, blank

_LINE_WIDTH = 100  # in Latin letters


@dataclass(frozen=True)
class Answer:
    question: str
    sentence: str
    basis: str = ""  # what was counted, and how to read the chart
    rows: Sequence[Datum] = ()  # the same figures as a table
    chart: alt.LayerChart | None = None  # None when there is too little to draw
    notebook_only: Sequence[str] = ()  # columns of `rows` that tell how far off guesses were
    stories: Sequence[DebriefTurn] = ()  # the turns to show with their cards
    formats: Mapping[str, str] = field(default_factory=dict)  # by column, such as ".0%"
    least_width: int = 700  # in pixels; on a narrower screen the chart scrolls sideways

    @property
    def shown_rows(self) -> list[Datum]:
        return [
            {name: value for name, value in row.items() if name not in self.notebook_only}
            for row in self.rows
        ]

    @property
    def written_rows(self) -> list[dict[str, str]]:
        """The shown rows, with their figures written as in the chart."""
        return [
            {name: _written(value, self.formats.get(name, "")) for name, value in row.items()}
            for row in self.shown_rows
        ]

    def titled_chart(self) -> alt.LayerChart:
        """The chart with all the words in its title, for where no page surrounds it."""
        lines = [line for text in (self.sentence, self.basis) for line in _wrapped(text)]
        title = alt.Title(
            self.question,
            subtitle=lines,
            anchor="start",
            color=INK,
            fontSize=20,
            subtitleColor=INK,
            subtitleFontSize=14,
            offset=14,
        )
        chart = blank() if self.chart is None else self.chart
        titled: alt.LayerChart = chart.properties(
            title=title,
            width=max(SCREEN.width, self.least_width),
            height=chart["height"] + 40 + 16 * len(lines),
        )
        return titled


def _written(value: float | str | None, spec: str) -> str:
    if value is None or isinstance(value, str) or not spec:
        return "" if value is None else str(value)
    with localcontext(rounding=ROUND_HALF_UP):  # as Vega rounds: 12.5% is 13%
        return format(Decimal(100 * value) / 100 if "%" in spec else Decimal(value), spec)


def _wrapped(text: str) -> list[str]:
    return textwrap.wrap(text, _LINE_WIDTH * len(text) // printed_width(text)) if text else []


def counted(turns: Iterable[PlayedTurn], language: Language) -> str:
    """What a chart rests on."""
    dials = [len(each.dials) for each in turns if each.dials]
    return translate("chart.basis", language, turns=len(dials), dials=sum(dials))


def quoted(mood: Mood, language: Language) -> str:
    return translate("chart.mood", language, mood=mood.word)


def listed(
    items: Sequence[str], most: int, more_key: str, language: Language, between: str = ", "
) -> str:
    """Join a list's first items. `more_key` is the message for one that was cut short."""
    shown = between.join(items[:most])
    if len(items) <= most:
        return shown
    return translate(more_key, language, items=shown, count=len(items) - most)
