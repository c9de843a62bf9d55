"""The questions about a whole history. The one about a single turn is in `ring`."""

from dataclasses import replace
from typing import Literal, get_args

from core.feeling.dial import Dial
from core.language import Language, translate
from core.review.history import History
from dashboard.charts.answer import Answer
from dashboard.charts.mix_ups import mix_ups
from dashboard.charts.moods import moods_used
from dashboard.charts.roles import turn_taking
from dashboard.charts.stories import stories
from dashboard.charts.style import SCREEN, Size
from dashboard.charts.trends import accuracy, vocabulary

Question = Literal["moods", "mix_ups", "stories", "accuracy", "vocabulary", "roles"]
QUESTIONS: tuple[Question, ...] = get_args(Question)
TRENDS: tuple[Question, ...] = ("accuracy", "vocabulary")

_ON_ONE_DIAL = {
    "moods": moods_used,
    "mix_ups": mix_ups,
    "stories": stories,
    "accuracy": accuracy,
    "vocabulary": vocabulary,
}


def answer(
    question: Question,
    history: History,
    language: Language,
    *,
    dial: Dial | None = None,
    size: Size = SCREEN,
) -> Answer:
    """Answer a question about a history.

    Moods are counted on one dial, the most played unless `dial` says which.
    """
    if question == "roles":
        return turn_taking(history, language, size)
    dial = dial or history.main_dial
    on_dial = history.narrowed(dial=dial)
    title = translate(f"chart.question_{question}", language)
    if dial is None or not on_dial.scored:
        return Answer(title, translate("chart.no_turns", language))
    if question in TRENDS and len({each.table.session.group_id for each in on_dial.scored}) > 1:
        return Answer(title, translate("chart.several_groups", language))
    found = _ON_ONE_DIAL[question](on_dial, dial, language, size)
    if others := len(history.scored) - len(on_dial.scored):
        note = translate(
            "chart.other_dials", language, dial=dial_name(dial, language), turns=others
        )
        return replace(found, basis=f"{found.basis} {note}")
    return found


def dial_name(dial: Dial, language: Language) -> str:
    size = translate("chart.dial_size", language, count=len(dial))
    return f"{dial.title[language]}, {size}" if dial.title else size
