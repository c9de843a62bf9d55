"""Seat a latecomer; rename, move or remove a player."""

from functools import partial

import streamlit as st

from core.feeling.wording import Names
from core.lesson.actions import seat, seat_new, unseat
from core.lesson.lesson import Lesson
from core.rules import PlayerId
from core.store.groups import pupils
from core.store.players import full_name, rename_player
from core.store.sessions import enrolled
from dashboard.tabs.play.menus.menu import Menu
from dashboard.tabs.play.table import HostedTable
from dashboard.ui.context import store
from dashboard.ui.text import label, t


def players_menu(tables: list[HostedTable], table: HostedTable | None) -> None:
    lesson, names = tables[0].lesson, tables[0].names
    menu = Menu(label("play.players"), "players", "group", names)
    if not menu.body.open:
        return
    in_play = [each for each in tables if not each.is_over]
    if lesson.session.way == "teams":
        places = {team: names[team] for team in lesson.teams()}
        seated = [*sorted(lesson.here(), key=names.__getitem__), *sorted(lesson.seated())]
        place = None
    else:
        places = {each.id: t("game.table", number=each.number) for each in in_play}
        seated = [player for each in ([table] if table else tables) for player in each.view.present]
        place = table.id if table and table in in_play else None
    with menu.body, st.container(width=340):
        _arrivals(menu, lesson, names, place)
        if seated:
            _changes(menu, lesson, {player: names[player] for player in seated}, places)


def _arrivals(menu: Menu, lesson: Lesson, names: Names, place: int | None) -> None:
    session = lesson.session
    with store().read() as db:
        on_the_list = {} if session.group_id is None else pupils(db, session.group_id)
        earlier = [player for player in enrolled(db, session.id) if full_name(db, player)]
    empty_teams = {team for team, members in lesson.teams().items() if not members}
    not_offered = lesson.here() | lesson.seated() | empty_teams
    away = {p: names[p] for p in [*on_the_list, *earlier] if p not in not_offered}
    if away:
        text = label("play.seat_absent")
        menu.choice(text, "arrival", away, lambda who: store().run(seat, session.id, who, place))
    with st.form("new_player", border=False):
        st.text_input(label("play.new_player"), key="new_player_name")
        add = menu.closing(
            lambda: store().run(seat_new, session.id, st.session_state["new_player_name"], place)
        )
        st.form_submit_button(label("play.add"), key="add_player", on_click=add, width="stretch")


def _changes(menu: Menu, lesson: Lesson, seated: Names, places: dict[int, str]) -> None:
    player = st.selectbox(
        label("play.change_player"),
        list(seated),
        index=None,
        format_func=seated.__getitem__,
        placeholder=t("play.choose"),
        key="changed_player",
    )
    if player is None:
        return
    _rename(menu, player)
    is_team = lesson.session.way == "teams" and player in places
    if not is_team and places.keys() - {lesson.table_of(player)}:
        move = partial(store().run, seat, lesson.session.id, player)
        menu.choice(label("play.move_to"), "move", places, move)
    if not is_team:
        remove = partial(store().run, unseat, lesson.session.id, player)
        menu.action(label("play.remove", name=seated[player]), "remove", remove)


def _rename(menu: Menu, player: PlayerId) -> None:
    key = f"name_{player}"
    with store().read() as db:
        name = full_name(db, player)

    def rename() -> None:
        with store().write() as db:
            rename_player(db, player, st.session_state[key])

    with (
        st.form(f"rename_{player}", border=False),
        st.container(horizontal=True, vertical_alignment="bottom"),
    ):
        st.text_input(label("play.name"), name or "", key=key)
        st.form_submit_button(label("play.rename"), key="rename", on_click=menu.closing(rename))
