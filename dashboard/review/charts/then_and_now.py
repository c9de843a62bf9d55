"""The same story, then and now."""

import textwrap
from collections import Counter
from collections.abc import Sequence

import altair as alt

from core.language import Language, translate
from core.language.text import printed_width
from core.review.history import History
from core.review.pooling import Pool
from core.review.then_and_now import Retold, retold_stories
from dashboard.drawing import chart_style as style
from dashboard.drawing.chart_style import Datum, Size
from dashboard.review.charts.answer import Answer, listed

_STORIES_CHARTED = 3
_GAP, _LONGEST_BAR = 0.25, 0.68  # in widths of a column, of which a story has two


def then_and_now(history: History, language: Language, size: Size) -> Answer:
    """Set two counts side by side. Chance and the stories told move them, so judge neither."""
    question, stories = translate("chart.question_then_and_now", language), retold_stories(history)
    if not stories:
        return Answer(question, translate("chart.nothing_retold", language))
    titles = [
        card.title[language] if (card := history.cards.get(each.card)) else each.card
        for each in stories
    ]
    pool = _pool(stories)
    rows = [
        row for story in zip(stories, titles, strict=True) for row in _rows(*story, pool, language)
    ]
    named = listed(
        [f"“{title}”" for title in titles], _STORIES_CHARTED, "chart.more_stories", language
    )
    sentence = translate("chart.retold", language, stories=named)
    chart = _chart(stories[:_STORIES_CHARTED], titles, language, size)
    return Answer(question, sentence, translate("chart.retold_key", language), rows, chart)


def _pool(stories: Sequence[Retold]) -> Pool:
    return Pool([turn.dial for each in stories for turn in (*each.then.turns, *each.now.turns)])


def _rows(story: Retold, title: str, pool: Pool, language: Language) -> list[Datum]:
    """Count each feeling that was on offer on either day. Where it was not, it has no count."""
    labels, sides = style.mood_labels(pool.dial, language), []
    for telling in (story.then, story.now):
        counts = Counter(dict.fromkeys(pool.on_offer(telling.turns), 0))
        counts.update(pool.places(turn.dial)[mood] for turn in telling.turns for mood in turn.dials)
        sides.append(dict(counts))
    days = {"first_day": story.then.day.isoformat(), "last_day": story.now.day.isoformat()}
    return [
        {"story": title, "mood": labels[at], "then": sides[0].get(at), "now": sides[1].get(at)}
        | days
        for at in sorted({*sides[0], *sides[1]})
    ]


def _chart(
    stories: Sequence[Retold], titles: Sequence[str], language: Language, size: Size
) -> alt.LayerChart:
    pool, bars, headings = _pool(stories), list[Datum](), list[Datum]()
    moods = style.mood_rows(pool.dial, language)
    colours = {mood["mood"]: mood["colour"] for mood in moods}
    letters = round(2.7 * size.width / size.font / (2 * len(stories)))
    for place, (story, title) in enumerate(zip(stories, titles, strict=False)):
        rows = _rows(story, title, pool, language)
        largest = max(row[side] or 0 for row in rows for side in ("then", "now"))
        short = textwrap.shorten(
            title, letters * len(title) // printed_width(title), placeholder="…"
        )
        for column, (side, telling) in enumerate((("then", story.then), ("now", story.now))):
            start, counted = (
                place * (2 + _GAP) + column,
                [row for row in rows if row[side] is not None],
            )
            bars += [
                {"story": title, "mood": row["mood"], "day": telling.day.isoformat()}
                | {"count": row[side], "colour": colours[row["mood"]], "start": start}
                | {"end": start + _LONGEST_BAR * row[side] / largest}
                for row in counted
            ]
            day = translate("chart.day", language, day=telling.day)
            dials = translate(
                "chart.retold_dials", language, count=sum(row[side] for row in counted)
            )
            headings.append(
                {"start": start, "title": "" if column else short, "day": f"{day}\n{dials}"}
            )
    size = size.at_least(len(moods) + 5)
    y, faces = style.mood_axis(
        "mood", moods, "y", min(30, (size.height - 5 * size.font) // len(moods) - 2)
    )
    x = alt.X(
        "start:Q", scale={"domain": [0, len(stories) * (2 + _GAP) - _GAP], "nice": False}, axis=None
    )
    each = alt.Chart(style.source(bars)).encode(
        y=y, tooltip=style.tooltips(language, "story", "day", "mood", count=",")
    )
    above = alt.Chart(style.source(headings)).encode(x=x, y=alt.value(0))
    return style.finish(
        [
            each.mark_bar(stroke=style.INK, strokeWidth=0.8, height={"band": 0.8}).encode(
                x=x, x2="end:Q", color=alt.Color("colour:N", scale=None)
            ),
            each.mark_text(align="left", dx=4).encode(x=alt.X("end:Q", axis=None), text="count:Q"),
            above.mark_text(align="left", dy=-3.4 * size.font, fontWeight="bold").encode(
                text="title:N"
            ),
            above.mark_text(
                align="left",
                dy=-2 * size.font,
                lineBreak="\n",
                fontSize=size.font - 2,
                color=style.SOFT_INK,
            ).encode(text="day:N"),
            faces,
        ],
        size,
    )
