"""Every table at a glance. A table's feelings stay at that table."""

import math
from dataclasses import replace

from core.engine.audience import OVERVIEW
from core.feeling import commands as c
from core.feeling.views import view
from core.feeling.wording import step_name
from core.lessons.taught import is_time_up, phase_of
from dashboard.feeling.stage.tables import StagedTable, hosted_session, staged_tables, tell_all
from dashboard.lessons.stage import back_a_phase, on_a_phase
from dashboard.stage.look import Look
from dashboard.stage.orders import order
from dashboard.stage.screen import Confirmation, Control, Screen

_MOST_WITH_TURNS = 6  # more tables have room only for a turn's number
_WAIT_SHOWN_FROM = 30  # seconds


def overview_screen(look: Look) -> Screen:
    games = look.once(hosted_session).tables()
    tables = [
        replace(each, view=view(games[each.id], OVERVIEW, look.now))
        for each in look.once(staged_tables)
    ]
    phase = phase_of(look.session)
    body = look.render(
        "feeling/stage/overview.html",
        tiles=[
            (table, _progress(table, briefly=len(tables) > _MOST_WITH_TURNS), _wait(table))
            for table in tables
        ],
        across=_across(len(tables)),
        names=look.names,
        headline=phase.for_class[look.language] if phase else "",
    )
    has_begun = any(table.view.begun or table.view.turn > 1 for table in tables)
    return Screen(
        "overview", body, _onward(look, tables), None if has_begun else back_a_phase(look)
    )


def _onward(look: Look, tables: list[StagedTable]) -> Control:
    """Lead to a lesson's talk, or else by way of a last turn to the end."""
    t, in_play = look.t, [table for table in tables if not table.is_over]
    if talk := on_a_phase(look):
        if is_time_up(look.session, look.now) or not in_play:
            return talk
        asking = Confirmation(t("stage.still_playing"), talk.label, t("stage.play_on"))
        return talk._replace(confirmation=asking)
    if not all(table.view.clock.last_turn for table in in_play):
        return Control(t("play.call_last_turn"), order(tell_all, command=c.CallLastTurn()))
    question = t("play.end_all_question", count=len(in_play))
    asking = Confirmation(question, t("play.end_all"), t("stage.play_on"))
    return Control(t("play.end_now"), order(tell_all, command=c.End()), confirmation=asking)


def _progress(table: StagedTable, *, briefly: bool) -> str:
    seen, look = table.view, table.look
    if seen.status != "playing":
        return look.t("play.finished") if table.is_over else table.instruction
    turn = seen.turn if briefly else look.t("game.turn", number=seen.turn)
    return f"{turn} · {step_name(seen.step, look.language)}"


def _wait(table: StagedTable) -> str:
    """Say how long a table has waited, in steps that do not keep the screen changing."""
    seconds = int(table.look.now - table.view.since)
    if table.view.status != "playing" or seconds < _WAIT_SHOWN_FROM:
        return ""
    if seconds < 60:
        return table.look.t("play.seconds", count=_WAIT_SHOWN_FROM)
    return table.look.t("play.minutes", count=seconds // 60)


def _across(tables: int) -> int:
    """Choose how many tables stand in a row, so that the rows are few and about as full."""
    rows = 1 if tables <= 3 else 2 if tables <= 8 else 3 if tables <= 12 else 0
    return math.ceil(tables / rows) if rows else 4 if tables <= 24 else 5
