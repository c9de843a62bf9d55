"""Set up a session for a saved group."""

from collections.abc import Mapping
from functools import partial

import streamlit as st

from core.engine.names import told_apart
from core.engine.rules import PlayerId
from core.feeling.hosting.plan import Plan, last_plan, plan_for_today, preset_plan
from core.feeling.hosting.start import start_session
from core.feeling.state import MAX_SEATS, PAIR
from core.lessons.taught import is_for_few
from core.lessons.teaching import start_lesson
from core.store.groups import Group, pupils_on_screen
from dashboard.feeling.setup.attendance import choose_present
from dashboard.feeling.setup.begin import begin
from dashboard.feeling.setup.cards import choose_cards
from dashboard.feeling.setup.options import choose_options, more_menu, summary
from dashboard.feeling.setup.questions import ask_who_and_what, forget_answers
from dashboard.feeling.setup.tables import arrange_tables
from dashboard.groups.seats import ask_who_plays
from dashboard.lessons.choice import choose_lesson
from dashboard.shell.context import language, store
from dashboard.shell.feedback import refusals_shown
from dashboard.shell.navigation import go
from dashboard.shell.select import select
from dashboard.shell.set_aside import say_what_is_set_aside
from dashboard.shell.text import label, literal, t


def show_group_setup(group: Group) -> None:
    with store().read() as db:
        names, last = pupils_on_screen(db, group.id), last_plan(group.id).get(db)
    if group.kind == "friends" and last.preset == "classroom":  # as every group's first plan is
        last = Plan()
    elif len(names) == PAIR and last.preset == "classroom":
        last = preset_plan("pair")
    key = f"group_{group.id}"
    top = st.container(horizontal=True, vertical_alignment="center", key="setup_top")
    top.button(label("play.back"), key="back", icon=":material/arrow_back:", on_click=_back)
    top.header(literal(group.name))
    say_what_is_set_aside(group_id=group.id)
    preset, gear = ask_who_and_what(last.preset, last.gear, key)
    with top:
        cards, more = choose_cards(key), more_menu(key)
    with more:
        plan = choose_options(
            plan_for_today(last, preset, gear, len(names)), cards, key, with_ways=True
        )
    st.caption(summary(plan, cards, with_way=plan.way != "tables" or len(names) > MAX_SEATS))
    with st.container(key="lessons"):
        is_taught = preset != "game_night"
        lesson = choose_lesson(group.id, for_few=is_for_few(preset)) if is_taught else None
    plays = top.button(label("setup.start"), key="start", type="secondary" if lesson else "primary")
    teaches = lesson is not None and top.button(
        label("teach.start", number=lesson.number), key="start_lesson", type="primary", width=200
    )
    with st.container(key="people"), refusals_shown():
        seating = None
        if preset == "pair":
            tables, table_names = [_choose_two(names, key)], [""]
        elif group.kind == "friends" and plan.way == "tables" and len(names) <= MAX_SEATS:
            seating = ask_who_plays(
                label("setup.in_their_seats"), "", key, group=group.id, height=220
            )
            names = {each.player: each.name for each in seating.sitters if each.player}
            tables, table_names = [list(names)], [""]
        else:
            here = choose_present(names, names, f"{key}_here")
            tables, table_names = arrange_tables(group.id, names, here, plan)
        first = None
        if plan.way == "tables" and len(tables) == 1:
            with more:
                first = _who_starts(tables[0], names, key)
        if not (plays or teaches):
            return
        with store().unit_of_work() as work:
            tables = [seating.sit_down(work.db)] if seating else tables
            start = (
                partial(start_lesson, work, lesson)
                if lesson and teaches
                else partial(start_session, work.db)
            )
            session_id = start(
                plan,
                tables,
                group_id=group.id,
                first=first,
                table_names=table_names,
                cards=cards,
                language=language(),
            )
        begin(session_id, group.id)


def _back() -> None:
    forget_answers()
    go()


def _choose_two(names: Mapping[PlayerId, str], key: str) -> list[PlayerId]:
    return st.multiselect(
        label("setup.which_two"),
        list(names),
        default=list(names) if len(names) == PAIR else [],
        format_func=names.__getitem__,
        placeholder=t("play.choose"),
        select_all=False,
        key=f"{key}_two",
    )


def _who_starts(table: list[PlayerId], names: Mapping[PlayerId, str], key: str) -> PlayerId | None:
    options = dict(zip(table, told_apart([names[player] for player in table]), strict=True))
    due = t("setup.whoever_is_due")
    return select(label("setup.who_starts"), options, None, f"{key}_first", placeholder=due)
