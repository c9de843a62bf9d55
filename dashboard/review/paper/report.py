"""One printable page on a session or a term."""

from collections.abc import Mapping
from dataclasses import replace
from functools import partial

import altair as alt
from markupsafe import Markup

from core.language import Language, translate
from core.packs.deck import CardId
from core.review.history import History
from core.review.nameless import without_own_words
from core.review.pooling import Pool
from core.review.stories import widest_turns
from dashboard.drawing.chart_style import Size, face_data
from dashboard.drawing.paper import card_source, page
from dashboard.feeling.markup.debrief import draw_debrief
from dashboard.review.charts.answer import Answer
from dashboard.review.charts.questions import TRENDS, answer, dial_name
from dashboard.review.charts.roles import turn_taking
from dashboard.review.charts.static import as_svg

_COLUMN = 350  # pixels; a wider chart is scaled down to it
_FEW_MOODS = Size(_COLUMN, 240, 10)
_MANY_MOODS = Size(480, 350, 10)
_LOW = Size(_COLUMN, 185, 10)
_WIDE = Size(715, 150, 8)
_NOTES_SHOWN = 4


def report_html(
    history: History,
    language: Language,
    *,
    names: bool = False,
    trend: History | None = None,
    narrowed_to: str = "",
    own_pictures: Mapping[CardId, bytes] | None = None,
) -> str:
    """Lay out the report.

    `trend` is the longer history that the two trends rest on, if there is one. Only `names` lets in
    what may show who a child is: roles, own pictures and what the host has typed.
    """
    if not names:
        history = without_own_words(history, language)
        trend = trend and without_own_words(trend, language)
    tall, low = _MANY_MOODS if len(Pool(history.dials()).dial) > 8 else _FEW_MOODS, _LOW
    if names:  # the roles and the notes need room
        tall, low = (replace(size, height=size.height - 40) for size in (tall, low))
    answers = {
        "moods": answer("moods", history, language, tall),
        "mix_ups": answer("mix_ups", history, language, tall),
        "accuracy": answer("accuracy", trend or history, language, low),
        "vocabulary": answer("vocabulary", trend or history, language, low),
        "stories": replace(answer("stories", history, language), chart=None, basis=""),
        "roles": turn_taking(history, language, _WIDE, names=names, always_across=True),
    }
    if trend and len(trend.sessions) > 1:
        earlier = translate("review.trend_sessions", language, count=len(trend.sessions) - 1)
        for key in TRENDS:
            answers[key] = replace(answers[key], basis=f"{earlier} {answers[key].basis}")
    dials = history.dials()
    one_dial = dial_name(dials[0], language) if len(dials) == 1 else ""
    picture = partial(card_source, own_pictures=own_pictures if names else None)
    turns = widest_turns(history)
    notes = _notes(history)
    return page(
        "review/paper/report.html",
        language,
        "feeling/debrief",
        "review/report",
        heading=_heading(history, language),
        period=" · ".join(filter(None, (_period(history, language), narrowed_to, one_dial))),
        answers=answers,
        drawings=_drawings(answers),
        stories=draw_debrief(
            turns, history.cards, language, card_source=picture, face_source=face_data
        )
        if turns
        else "",
        notes=notes[-_NOTES_SHOWN:],
        earlier_notes=max(0, len(notes) - _NOTES_SHOWN),
    )


def _drawings(answers: Mapping[str, Answer]) -> dict[str, tuple[Markup, int]]:
    """Each chart's SVG, in which Vega has escaped the text, and its height."""
    charts = {key: each.chart for key, each in answers.items() if each.chart is not None}
    drawn = zip(charts.items(), as_svg(list(charts.values())), strict=True)
    return {key: (Markup(svg), _printed_height(chart)) for (key, chart), svg in drawn}


def _printed_height(chart: alt.LayerChart) -> int:
    scale = _COLUMN / _MANY_MOODS.width if chart["width"] == _MANY_MOODS.width else 1
    return round(int(chart["height"]) * scale)


def _heading(history: History, language: Language) -> str:
    group_ids = {session.group_id for session in history.sessions}
    parts = [history.groups.get(group_ids.pop() or 0)] if len(group_ids) == 1 else []
    if len(history.sessions) == 1:
        parts.append(history.sessions[0].title)
    return " · ".join(filter(None, parts)) or translate("game.title", language)


def _period(history: History, language: Language) -> str:
    """Date the report by its turns. A session that went on another day counts as two."""
    sittings = {(each.day, each.table.session.started_at) for each in history.turns}
    sittings = sittings or {(t.session.first_day, t.session.started_at) for t in history.tables}
    days = sorted(day for day, _ in sittings)
    if len(set(days)) < 2:
        return "".join(day.isoformat() for day in set(days))
    return translate("report.period", language, first=days[0], last=days[-1], count=len(days))


def _notes(history: History) -> list[dict[str, object]]:
    return [
        {"day": each.day, "table": each.table.number, "turn": each.turn.number, "text": text}
        for each in sorted(history.turns, key=lambda each: each.day)
        if (text := history.note(each))
    ]
