"""Which do we mix up?"""

from collections.abc import Sequence

import altair as alt

from core.language import Language, translate
from core.packs.dial import Dial
from core.review.history import History
from core.review.pooling import Pool
from dashboard.drawing import chart_style as style
from dashboard.drawing.chart_style import Datum, Size
from dashboard.review.charts.answer import Answer, counted, quoted

_PAIRS_NAMED = 3


def mix_ups(history: History, language: Language, size: Size) -> Answer:
    question = translate("chart.question_mix_ups", language)
    turns = history.scored
    pool = Pool(history.dials())
    dial, counts = pool.dial, pool.pair_counts(turns)
    if not counts:
        return Answer(question, translate("chart.no_guesses", language), counted(turns, language))
    pairs = sorted(counts, key=lambda pair: (pair[0] == pair[1], -counts[pair], pair))
    commonest = [
        translate(
            "chart.mix_up",
            language,
            chosen=quoted(dial.moods[chosen], language),
            guessed=quoted(dial.moods[guessed], language),
            count=counts[chosen, guessed],
        )
        for chosen, guessed in pairs[:_PAIRS_NAMED]
        if chosen != guessed
    ]
    labels = style.mood_labels(dial, language)
    rows = [
        {"chosen": labels[chosen], "guessed": labels[guessed], "guesses": counts[chosen, guessed]}
        for chosen, guessed in pairs
    ]
    key = "chart.mix_ups" if commonest else "chart.no_mix_ups"
    sentence = translate(key, language, pairs=", ".join(commonest))
    least_named = counts[pairs[:_PAIRS_NAMED][-1]]
    if tied := sum(a != b and counts[a, b] == least_named for a, b in pairs[_PAIRS_NAMED:]):
        sentence += " " + translate("chart.mix_ups_tied", language, count=tied, times=least_named)
    return Answer(
        question,
        sentence,
        f"{counted(turns, language)} {translate('chart.mix_ups_key', language)}",
        rows,
        _grid(rows, dial, language, size.at_least(len(dial) + 7)),
        least_width=size.width_for(len(dial)),
    )


def _grid(rows: Sequence[Datum], dial: Dial, language: Language, size: Size) -> alt.LayerChart:
    moods = style.mood_rows(dial, language)
    counts = {(row["chosen"], row["guessed"]): row["guesses"] for row in rows}
    # Right guesses would outshine every mix-up, so they stay off the colour scale.
    most = max((count for (one, other), count in counts.items() if one != other), default=1)
    cells = [
        {"chosen": one, "guessed": other, "guesses": (count := counts.get((one, other), 0))}
        | {"same": one == other, "strength": 0 if one == other else count / max(most, 3)}
        for one in style.mood_labels(dial, language)
        for other in style.mood_labels(dial, language)
    ]
    face = min(2 * size.font, (size.height - 7 * size.font) // len(dial) - 1)
    top = style.SLANTED | {"title": style.column_title("guessed", language)}
    if size.width < size.width_for(len(dial)):
        top["labelAngle"] = -55
    x, top_faces = style.mood_axis("guessed", moods, "x", face, **top)
    y, side_faces = style.mood_axis(
        "chosen", moods, "y", face, title=style.column_title("chosen", language)
    )
    grid = alt.Chart(style.source(cells)).encode(
        x=x, y=y, tooltip=style.tooltips(language, "chosen", "guessed", guesses=",")
    )
    shades = alt.Scale(domain=[0, 1], range=["#F6F8F7", style.MID_TEAL], interpolate="rgb")
    boxes = grid.mark_rect(cornerRadius=3).encode(
        color=alt.when("datum.same")
        .then(alt.value(style.GOLD))
        .otherwise(alt.Color("strength:Q", scale=shades, legend=None))
    )
    numbers = grid.mark_text(fontSize=size.font - (len(dial) > 12)).encode(text="guesses:Q")
    return style.finish(
        [boxes, numbers.transform_filter("datum.guesses > 0"), top_faces, side_faces], size
    )
