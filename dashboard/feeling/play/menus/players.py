"""Seat a latecomer; rename, move or remove a player."""

from functools import partial

import streamlit as st

from core.engine.names import Names
from core.engine.rules import PlayerId
from core.feeling.hosting.actions import seat, seat_new, unseat
from core.feeling.hosting.session import HostedSession
from core.store.players import full_name, rename_player
from dashboard.feeling.play.table import HostedTable
from dashboard.shell.context import language, names_in, store
from dashboard.shell.feedback import toast
from dashboard.shell.menu import Menu
from dashboard.shell.text import label, t

_KNOWN = "known_player_offered"  # who is away under the name that was just typed, and that name


def players_menu(tables: list[HostedTable], table: HostedTable | None) -> None:
    hosted, names = tables[0].hosted, tables[0].names
    menu = Menu(label("play.players"), "players", "group", names)
    if not menu.body.open:
        st.session_state.pop(_KNOWN, None)
        return
    in_play = [each for each in tables if not each.is_over]
    if hosted.session.way == "teams":
        places = {team: names[team] for team in hosted.teams()}
        seated = [*sorted(hosted.here(), key=names.__getitem__), *sorted(hosted.seated())]
        place = None
    else:
        places = {each.id: each.name for each in in_play}
        seated = [player for each in ([table] if table else tables) for player in each.view.present]
        place = table.id if table and table in in_play else None
    with menu.body, st.container(width=340):
        _arrivals(menu, hosted, names, place)
        if seated:
            _changes(menu, hosted, {player: names[player] for player in seated}, places)


def _arrivals(menu: Menu, hosted: HostedSession, names: Names, place: int | None) -> None:
    taken_out = [team for team, members in hosted.teams().items() if members]
    away = {p: names[p] for p in [*hosted.away(), *taken_out] if p not in hosted.seated()}

    def bring_back(player: PlayerId) -> None:
        store().run(seat, hosted.session.id, player, place)
        _say_where(hosted, player)

    def add(name: str) -> None:
        _say_where(hosted, store().run(seat_new, hosted.session.id, name, place))

    def add_unless_known() -> None:
        name = st.session_state["new_player_name"]
        if (known := hosted.away_under(name)) is None:
            menu.closing(partial(add, name))()
        else:
            st.session_state[_KNOWN] = (known, name)

    with st.container(key="arrivals"):
        if away:
            menu.choice(label("play.seat_absent"), "arrival", away, bring_back)
    with st.form("new_player", border=False):
        st.text_input(label("play.new_player"), key="new_player_name")
        st.form_submit_button(
            label("play.add"), key="add_player", on_click=add_unless_known, width="stretch"
        )
    with st.container(key="known_player"):
        known, typed = st.session_state.get(_KNOWN, (None, ""))
        if known in away:
            st.info(label("play.known", name=away[known]))
            text = label("play.bring_back", name=away[known])
            menu.action(text, "bring_back", partial(bring_back, known))
            menu.action(label("play.add_namesake"), "add_namesake", partial(add, typed))


def _say_where(hosted: HostedSession, player: PlayerId) -> None:
    st.session_state.pop(_KNOWN, None)
    names, table = names_in(hosted.session.id), hosted.table_of(player)
    places = [names[team] for team, members in hosted.teams().items() if player in members]
    if table is not None and len(hosted.session.games) > 1:
        places.append(hosted.session.table_name(hosted.session.games.index(table) + 1, language()))
    key = "play.seated_at" if places else "play.seated"
    toast(label(key, name=names[player], place="".join(places)))


def _changes(menu: Menu, hosted: HostedSession, seated: Names, places: dict[int, str]) -> None:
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
    is_team = hosted.session.way == "teams" and player in places
    if not is_team and places.keys() - {hosted.table_of(player)}:
        move = partial(store().run, seat, hosted.session.id, player)
        menu.choice(label("play.move_to"), "move", places, move)
    if not is_team:
        remove = partial(store().run, unseat, hosted.session.id, player)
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
