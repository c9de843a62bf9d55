"""Which stories should we talk about?"""

from collections.abc import Sequence

import altair as alt

from core.feeling.debrief import DebriefTurn
from core.language import Language, translate
from core.review.history import History
from core.review.pooling import Pool
from core.review.stories import widest_turns
from dashboard.drawing import chart_style as style
from dashboard.drawing.chart_style import Datum, Size
from dashboard.feeling.markup.debrief import story_title
from dashboard.review.charts.answer import Answer, counted

STORIES_CHARTED = 6


def stories(history: History, language: Language, size: Size) -> Answer:
    question = translate("chart.question_stories", language)
    basis = counted(history.turns, language)
    turns = widest_turns(history, STORIES_CHARTED)
    if not turns:
        return Answer(question, translate("chart.no_guesses", language), basis)
    pool = Pool([turn.dial for turn in turns])
    labels = style.mood_labels(pool.dial, language)
    rows = [
        {
            "story": story_title(turn, history.cards.get(turn.card or ""), language),
            "day": turn.day.isoformat(),
            "table": turn.table,
            "turn": turn.number,
            "chosen": labels[pool.places(turn.dial)[turn.mood]],
            "guesses": turn.guess_count,
            "spread": round(turn.spread, 2),
        }
        for turn in turns
    ]
    sentence = translate(
        "chart.stories" if turns[0].spread else "chart.stories_agreed",
        language,
        story=rows[0]["story"],
        dials=turns[0].guess_count + 1,
        moods=len({turns[0].mood, *dict(turns[0].guesses)}),
    )
    key = translate("chart.stories_key", language)
    chart = _dots(turns, rows, pool, language, size)
    distances = () if history.with_points else ("spread",)
    said, width = f"{basis} {key}", size.width_for(len(pool.dial))
    return Answer(question, sentence, said, rows, chart, distances, turns, least_width=width)


def _dots(
    turns: Sequence[DebriefTurn], rows: Sequence[Datum], pool: Pool, language: Language, size: Size
) -> alt.LayerChart:
    moods = style.mood_rows(pool.dial, language)
    lines = [row | {"line": f"{n}. {row['story']}"} for n, row in enumerate(rows, start=1)]
    guessed = [
        line | {"mood": mood["mood"], "colour": mood["colour"], "count": count}
        for line, turn in zip(lines, turns, strict=True)
        for position, count in turn.guesses
        for mood in [moods[pool.places(turn.dial)[position]]]
    ]
    dot = size.font * (1.9 if len(moods) <= 12 else 1.35)
    x, faces = style.mood_axis("mood", moods, "x", dot, **style.SLANTED)
    y = alt.Y(
        "line:N",
        scale={"domain": [line["line"] for line in lines]},
        axis={"title": None, "grid": True, "labelLimit": 13 * size.font},
    )
    about = style.tooltips(language, "story", "day", "table", "turn", "chosen")
    each_line = alt.Chart(style.source([line | {"mood": line["chosen"]} for line in lines]))
    frames = each_line.mark_point(
        shape="square", size=(1.22 * dot) ** 2, color=style.TERRACOTTA, strokeWidth=3, opacity=1
    ).encode(x=x, y=y, tooltip=about)
    each_mood = alt.Chart(style.source(guessed)).encode(
        x=x, y=y, tooltip=[*about, *style.tooltips(language, "mood", count=",")]
    )
    dots = each_mood.mark_circle(size=dot**2, stroke=style.INK, strokeWidth=0.8, opacity=1).encode(
        color=alt.Color("colour:N", scale=None)
    )
    counts = each_mood.mark_text(fontWeight="bold", dy=1).encode(text="count:Q")
    height = round(size.font * (7 + 2.8 * len(lines)))
    return style.finish([frames, dots, counts, faces], size, height=height)
