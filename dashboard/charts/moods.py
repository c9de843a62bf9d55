"""Which feelings do we use, and which never?"""

from collections import Counter

from core.feeling.dial import Dial
from core.language import Language, translate
from core.review.history import History
from core.review.pooling import Pool
from dashboard.charts.answer import Answer, counted, listed, quoted
from dashboard.charts.counts import count_bars, count_rows
from dashboard.charts.style import Size, mood_labels, source

_MOODS_NAMED = 4


def moods_used(history: History, language: Language, size: Size) -> Answer:
    pool, turns = Pool(history.dials()), history.scored
    dial, (chosen, guessed), offered = pool.dial, pool.mood_counts(turns), pool.on_offer(turns)
    rows = [
        {"mood": label, "protagonists": chosen[n], "guesses": guessed[n], "offered": offered[n]}
        for n, label in enumerate(mood_labels(dial, language))
    ]
    pooled = len(pool.dials) > 1
    key = translate("chart.moods_pooled_key" if pooled else "chart.moods_key", language)
    return Answer(
        translate("chart.question_moods", language),
        _sentence(dial, chosen + guessed, language),
        f"{counted(turns, language)} {key}",
        rows,
        count_bars(
            dial,
            source(count_rows(dial, chosen, guessed, language)),
            language,
            size.at_least(len(dial) + 2),
            offers=rows if pooled else (),
        ),
    )


def _sentence(dial: Dial, counts: Counter[int], language: Language) -> str:
    def moods_with(count: int) -> str:
        words = [
            quoted(mood, language)
            for position, mood in enumerate(dial.moods)
            if counts[position] == count
        ]
        return listed(words, _MOODS_NAMED, "chart.more_moods", language)

    most, least = max(counts.values()), min(counts[position] for position in range(len(dial)))
    if most == least:
        return translate("chart.moods_even", language, count=most)
    return translate(
        "chart.moods_all_used" if least else "chart.moods_some_unused",
        language,
        most=moods_with(most),
        most_count=most,
        least=moods_with(least),
        least_count=least,
    )
