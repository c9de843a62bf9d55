"""Steps 6 to 8: the dials, the points and why, and on to the next protagonist."""

from dataclasses import dataclass
from itertools import groupby

import streamlit as st

from core.feeling.commands import NextTurn
from core.feeling.scoring import Score
from core.feeling.wording import reason
from dashboard.charts.live import mood_distribution
from dashboard.markup.dial import draw_dial
from dashboard.markup.pictures import face_url
from dashboard.tabs.play.table import Table
from dashboard.ui.buttons import move_on
from dashboard.ui.context import language
from dashboard.ui.text import html, label, t


@dataclass(frozen=True)
class _Line:
    who: str
    face: str
    word: str
    why: str
    points: int
    protagonist: bool


def show_reveal(table: Table) -> None:
    view = table.view
    with_points = view.scoring != "none"
    ring, reasons, standing = st.columns([37, 37, 26], gap="medium")
    with ring:
        if view.scores:
            dial = draw_dial(
                table.game.setup.dial,
                language(),
                scores=view.scores,
                names=None if _nameless(table) else table.names,
                with_points=with_points,
            )
            html("play/ring.html", table=table, dial=dial)
        else:
            html("play/card.html", table=table)
    with reasons:
        html("play/reasons.html", table=table, lines=_lines(table), with_points=with_points)
    with standing:
        following = view.next_protagonist
        move_on(
            label("play.finish")
            if following is None
            else label("play.next_turn", name=table.names[following]),
            f"{table.position}_turn",
            table.sends(NextTurn(view.deal, table.straight_to_dials)),
        )
        html("play/scores.html", table=table)
        show_distribution(table)


def show_distribution(table: Table) -> None:
    if any(turn.scores for turn in table.game.played):
        with st.container(key="distribution", gap=None):
            html("play/caption.html", text=t("play.so_far"))
            st.vega_lite_chart(
                mood_distribution(table.game, language()), width="stretch", theme=None
            )


def _nameless(table: Table) -> bool:
    """A whole class's guesses, closest first, would rank its pupils on a mirrored screen."""
    return table.game.setup.whole_class and table.game.setup.classroom


def _lines(table: Table) -> list[_Line]:
    """The protagonist, then the closest guesses. In a class, equal guesses share a line."""
    view, moods = table.view, table.game.setup.dial.moods
    crowded = table.game.setup.whole_class

    def order(score: Score) -> tuple[bool, bool, int, int, str, int]:
        alone = 0 if crowded else view.players.index(score.player)
        guess = (score.steps or 0, score.mood or 0, score.reason, alone)
        return score.reason != "protagonist", score.mood is None, *guess

    lines = []
    for _, alike in groupby(sorted(view.scores, key=order), key=order):
        score, *_ = scores = list(alike)
        who = ", ".join(table.names[each.player] for each in scores)
        if _nameless(table) and score.reason != "protagonist":
            who = t("play.pupils", count=len(scores))
        lines.append(
            _Line(
                who,
                "" if score.mood is None else face_url(moods[score.mood].face),
                "" if score.mood is None else moods[score.mood].word[language()],
                reason(score, view.scoring != "none", language()),
                score.points,
                score.reason == "protagonist",
            )
        )
    return lines
