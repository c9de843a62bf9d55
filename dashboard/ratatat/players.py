"""Changes to a match's players: a latecomer, another seat order, a corrected name."""

from collections.abc import Callable

import streamlit as st

from core.engine.names import MAX_LENGTH, tidy
from core.engine.refusal import Refusal
from core.engine.rules import PlayerId
from core.ratatat import commands as do
from core.ratatat import hosting
from core.ratatat.sheet import MAX_PLAYERS
from core.store.groups import pupils_on_screen
from core.store.people import may_be_another, respell, with_merged
from dashboard.groups.seats import Seating, settle_names
from dashboard.ratatat.open_match import OpenMatch
from dashboard.shell.context import store
from dashboard.shell.feedback import refusals_shown
from dashboard.shell.select import select
from dashboard.shell.text import label, t


def offer_changes_of_players(match: OpenMatch) -> None:
    sheet, changes = match.state.sheet, dict[str, Callable[[OpenMatch], None]]()
    if not sheet.is_over and len(sheet.players) < MAX_PLAYERS:
        changes["latecomer"] = _seat_a_latecomer
    if not (sheet.is_over or match.state.in_play):
        changes["reseat"] = _reseat
    changes["correct_name"] = _correct_a_name
    for name, show in changes.items():
        key = f"match_{name}_{match.state.revision}"
        folded = st.expander(label(f"ratatat_tab.{name}"), key=key, on_change="rerun")
        if folded.open:
            with folded, refusals_shown(match.names):
                show(match)


def _seat_a_latecomer(match: OpenMatch) -> None:
    revision = match.state.revision
    name = _ask_name(label("play.new_player"), f"match_late_name_{revision}")
    seating = _who_is(match, name)
    st.caption(label("ratatat_tab.missed_note"))
    if st.button(label("play.add"), key="match_seat_late", type="primary"):
        _send(match, seating, lambda player: do.Join(revision, player))


def _reseat(match: OpenMatch) -> None:
    order = st.multiselect(
        label("ratatat_tab.new_order"),
        match.state.sheet.playing,
        format_func=match.names.__getitem__,
        placeholder=t("groups.choose"),
        select_all=False,
        key=f"match_order_{match.state.revision}",
    )
    if st.button(label("ratatat_tab.take_order"), key="match_take_order", type="primary"):
        match.send(do.Reseat(match.state.revision, tuple(order)))
        st.rerun()


def _correct_a_name(match: OpenMatch) -> None:
    names = {p: match.names[p] for p in match.state.sheet.players if p not in match.erased}
    player = select(
        label("play.player"), names, None, "match_whose", placeholder=t("groups.choose")
    )
    name = _ask_name(label("ratatat_tab.right_name"), f"match_name_{hash(tuple(names.items())):x}")
    with store().read() as db:
        is_open = bool(player and name and may_be_another(db, player, name, match.session.id))
    if player is None or not is_open:
        if st.button(label("play.rename"), key="match_rename", disabled=player is None) and player:
            _rename(player, name)
        return
    st.write(label("names.spelling_or_other", old=names[player], name=name))
    if st.button(label("names.is_spelling", name=name), key="match_is_spelling", wrap=True):
        _rename(player, name)
    seating = _who_is(match, name)
    if st.button(label("names.was_other", name=name), key="match_is_other", wrap=True):
        _send(match, seating, lambda other: do.Substitute(match.state.revision, player, other))


def _ask_name(text: str, key: str) -> str:
    return tidy(st.text_input(text, key=key, max_chars=MAX_LENGTH, autocomplete="off"))


def _who_is(match: OpenMatch, name: str) -> Seating:
    seated, group = match.state.sheet.players, match.session.group_id
    with store().read() as db:
        members, here = pupils_on_screen(db, group) if group else {}, with_merged(db, seated)
    away = {theirs: player for player, theirs in members.items() if player not in here}
    if not name:
        return Seating(refusal=Refusal("names.empty"))
    return settle_names([name], "match_newcomer", away, seated)


def _send(
    match: OpenMatch, seating: Seating, command: Callable[[PlayerId], do.HostCommand]
) -> None:
    with store().unit_of_work() as work:
        hosting.send(work, match.session, command(*seating.sit_down(work.db)))
    st.rerun()


def _rename(player: PlayerId, name: str) -> None:
    with store().write() as db:
        respell(db, player, name)
    st.rerun()
