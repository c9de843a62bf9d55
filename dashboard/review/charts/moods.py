"""Which feelings do we use, and which never?"""

from collections import Counter
from fractions import Fraction

from core.language import Language, translate
from core.packs.dial import Dial
from core.review.history import History
from core.review.pooling import Pool
from dashboard.drawing.chart_style import Size, mood_labels, source
from dashboard.review.charts.answer import Answer, counted, listed, quoted
from dashboard.review.charts.counts import count_bars, count_rows

_MOODS_NAMED = 4

_WIDTH_WITH_OFFERS = 600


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
        _sentence(dial, chosen + guessed, offered, language),
        f"{counted(turns, language)} {key}",
        rows,
        count_bars(
            dial,
            source(count_rows(dial, chosen, guessed, language)),
            language,
            size.at_least(len(dial) + 2),
            offers=rows if pooled else (),
        ),
        least_width=_WIDTH_WITH_OFFERS if pooled else 0,
    )


def _sentence(dial: Dial, counts: Counter[int], offered: Counter[int], language: Language) -> str:
    """Name the feelings used most and least, for the turns in which each was on offer."""
    rates = {n: Fraction(counts[n], offered[n]) for n in range(len(dial))}
    most, least = max(rates.values()), min(rates.values())
    alike = len(set(offered.values())) == 1

    def moods_at(rate: Fraction) -> str:
        places = sorted((n for n in rates if rates[n] == rate), key=lambda n: -offered[n])
        words = [quoted(dial.moods[n], language) for n in places]
        if rate and not alike:
            words = [
                translate(
                    "chart.mood_on_offer", language, mood=w, count=counts[n], turns=offered[n]
                )
                for w, n in zip(words, places, strict=True)
            ]
        return listed(words, _MOODS_NAMED, "chart.more_moods", language)

    shape = "even" if most == least else "all_used" if least else "some_unused"
    return translate(
        f"chart.moods_{shape}" if alike else f"chart.moods_pooled_{shape}",
        language,
        most=moods_at(most),
        most_count=max(counts.values()),
        least=moods_at(least),
        least_count=min(counts[n] for n in rates),
    )
