"""Step through the played turns: card, roles, dials, points and the race."""

from collections import Counter
from collections.abc import Sequence

import streamlit as st

from core.engine.names import Names
from core.feeling.rules import RULES
from core.feeling.scoring import Score
from core.feeling.wording import counted, reason, scorer, why_no_mood
from core.review.highlights import best_guessers, boldest_miss
from core.review.history import History, PlayedTurn
from core.review.roles import PAIR_ROLES, ROLES, holders
from dashboard.drawing.chart_style import column_title
from dashboard.drawing.pictures import card_alt, card_url, face_url
from dashboard.review.answers import show_figures
from dashboard.review.charts.answer import listed
from dashboard.review.charts.race import race
from dashboard.review.charts.ring import one_turn
from dashboard.review.chooser import AddressPart, chooser
from dashboard.review.note import note_input
from dashboard.review.scope import Scope
from dashboard.shell.context import language, store
from dashboard.shell.navigation import go, query_id
from dashboard.shell.text import html, label, literal, t

_READINGS_NAMED = 3


def show_replay(scope: Scope) -> None:
    history = scope.history(store())
    if not history.turns:
        st.info(label("chart.no_turns"))
        return
    played = _choose_turn(history, scope)
    table, turn = played.table, played.turn
    names = history.screen_names(table.session.id, language())
    found = one_turn(turn, table.setup, names, language())
    html("review/answer.html", answer=found)
    with st.container(horizontal=True, key="review_turn"):
        _show_card_and_dials(history, played, names)
        if found.chart is not None:
            st.altair_chart(found.chart, theme=None, width="content", alt=found.sentence)
    st.caption(literal(found.basis))
    _note_field(played, history.note(played) or "")
    brought = store().game(RULES, table.game_id).moves.points if table.session.games[1:] else {}
    if (chart := race(table, turn.number, names, language(), brought)) is not None:
        target = table.setup.ending.target if table.setup.scoring == "each" else None
        title = t("review.race_to", target=target) if target else t("review.race")
        st.subheader(literal(title))
        st.altair_chart(chart, theme=None, width="stretch", alt=title)
    _show_highlights(history.of_sessions([table.session]), names)
    show_figures(found, "turn", scope)


def _choose_turn(history: History, scope: Scope) -> PlayedTurn:
    """Offer the turns, and return the address's or else the first of the latest session.

    The list has one session's turns, and the first turn of each other session.
    """
    turns, wanted = history.turns, (query_id("game"), query_id("turn"))
    firsts = {turns[n].table.session.id: n for n in reversed(range(len(turns)))}
    found = (n for n, each in enumerate(turns) if (each.table.game_id, each.turn.number) == wanted)
    now = next(found, max(firsts.values()))
    session, keep = turns[now].table.session.id, scope.query | {"ask": "turn"}
    theirs = {n for n, each in enumerate(turns) if each.table.session.id == session}

    def place(n: int) -> AddressPart:
        return ("game", turns[n].table.game_id), ("turn", turns[n].turn.number)

    def step_button(text: str, name: str, to: int) -> None:
        there = 0 <= to < len(turns)
        query = keep | dict(place(to if there else now))
        st.button(label(text), key=f"review_{name}", disabled=not there, on_click=go, kwargs=query)

    with st.container(horizontal=True):
        step_button("review.previous", "previous", now - 1)
        options = {
            place(n): _turn_called(history, turns[n]) for n in sorted({*theirs, *firsts.values()})
        }
        chooser(label("chart.column_turn"), options, place(now), keep)
        step_button("review.next", "next", now + 1)
    return turns[now]


def _turn_called(history: History, played: PlayedTurn) -> str:
    table, card = played.table, history.card(played.turn)
    parts = [
        table.session.when(played.turn.at)
        if len(history.sessions) > 1 or table.session.resumed_at
        else "",
        t("game.table", number=table.number) if len(table.session.games) > 1 else "",
        t("game.turn", number=played.turn.number),
        card.title[language()] if card else "",
        "✎" if history.note(played) else "",
    ]
    return " · ".join(filter(None, parts))


def _show_card_and_dials(history: History, played: PlayedTurn, names: Names) -> None:
    turn, card, setup = played.turn, history.card(played.turn), played.table.setup
    shown = PAIR_ROLES if setup.pair else ROLES
    roles = [(role, who) for role, who in holders(turn).items() if role in shown]
    lines = [
        {
            "name": counted(score, count, names, language()),
            "roles": [column_title(role, language()) for role, who in roles if who == score.player],
            "mood": None if score.mood is None else played.dial.moods[score.mood],
            "no_mood": why_no_mood(score, turn, language()),
            "points": score.points if setup.scoring == "each" else None,
            "why": reason(score, True, language()),
        }
        for score, count in Counter(turn.scores).items()  # equal hands share a line
    ]
    html(
        "review/turn.html",
        picture=card and card_url(card, turn.character),
        alt=card_alt(card, language()),
        lines=lines,
        shared=sum(score.points for score in turn.scores) if setup.scoring == "shared" else None,
        face=face_url,
    )


def _note_field(played: PlayedTurn, saved: str) -> None:
    if not (played.turn.scores or saved):  # nothing is made of a void turn
        return
    game_id, deal = played.table.game_id, played.turn.deal
    note_input(game_id, deal, saved, f"review_note_{game_id}_{deal}_{hash(saved)}")


def _show_highlights(history: History, names: Names) -> None:
    readings = [
        t("review.reading", reader=names[each.reader], protagonist=names[each.protagonist])
        for each in best_guessers(history)
    ]
    highlights: list[Sequence[str]] = []
    if readings:
        pairs = listed(readings, _READINGS_NAMED, "review.more_readings", language())
        highlights.append((t("review.best_reading"), pairs))
    if (miss := boldest_miss(history)) is not None:
        highlights.append((t("review.boldest_miss"), _miss_told(*miss, names)))
    if highlights:
        html("review/highlights.html", highlights=highlights)


def _miss_told(played: PlayedTurn, score: Score, names: Names) -> str:
    moods, turn = played.dial.moods, played.turn
    return t(
        "review.miss",
        name=scorer(score, names, language()),
        guessed=moods[score.mood or 0].word,
        protagonist=names[turn.protagonist],
        felt=moods[turn.mood or 0].word,
        steps=score.steps,
        turn=turn.number,
    )
