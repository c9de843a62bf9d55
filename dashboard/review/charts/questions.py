"""The questions about a whole history. The one about a single turn is in `ring`."""

from dataclasses import replace
from typing import Literal, get_args

from core.language import Language, translate
from core.packs.dial import Dial
from core.review.history import History
from dashboard.drawing.chart_style import SCREEN, Size
from dashboard.review.charts.accuracy import accuracy
from dashboard.review.charts.answer import Answer
from dashboard.review.charts.mix_ups import mix_ups
from dashboard.review.charts.moods import moods_used
from dashboard.review.charts.roles import turn_taking
from dashboard.review.charts.stories import stories
from dashboard.review.charts.then_and_now import then_and_now
from dashboard.review.charts.vocabulary import vocabulary

QuestionKey = Literal[
    "moods", "mix_ups", "stories", "accuracy", "vocabulary", "roles", "then_and_now"
]
QUESTIONS: tuple[QuestionKey, ...] = get_args(QuestionKey)
TRENDS: tuple[QuestionKey, ...] = ("accuracy", "vocabulary")

_ABOUT_FEELINGS = {
    "moods": moods_used,
    "mix_ups": mix_ups,
    "stories": stories,
    "accuracy": accuracy,
    "vocabulary": vocabulary,
    "then_and_now": then_and_now,
}


def answer(
    question: QuestionKey, history: History, language: Language, size: Size = SCREEN
) -> Answer:
    """Answer a question about every turn of a history. It says so if that pools dials."""
    if question == "roles":
        return turn_taking(history, language, size)
    title, dials = translate(f"chart.question_{question}", language), history.dials()
    if not dials:
        return Answer(title, translate("chart.no_turns", language))
    if (
        question in (*TRENDS, "then_and_now")
        and len({each.table.session.group_id for each in history.scored}) > 1
    ):
        return Answer(title, translate("chart.several_groups", language))
    found = _ABOUT_FEELINGS[question](history, language, size)
    if len(dials) == 1 or question == "then_and_now":
        return found
    names = "; ".join(dial_name(dial, language) for dial in sorted(dials, key=len))
    note = translate("chart.pooled", language, count=len(dials), dials=names)
    return replace(found, basis=f"{found.basis} {note}")


def dial_name(dial: Dial, language: Language) -> str:
    size = translate("chart.dial_size", language, count=len(dial))
    return f"{dial.title[language]}, {size}" if dial.title else size
