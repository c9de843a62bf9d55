"""An open match: the stage if it is played on devices, the round to enter, and the sheet."""

from functools import partial

import streamlit as st

from core.engine.audience import HOST
from core.groups.friends import is_among_friends
from core.ratatat.commands import DeleteRound, Extend
from core.ratatat.hosting import play_again
from core.ratatat.statistics import feats
from core.ratatat.views import view
from core.ratatat.wording import headline
from dashboard.groups.friends import keep_or_standings
from dashboard.ratatat.charts import totals_chart
from dashboard.ratatat.controls import show_controls
from dashboard.ratatat.hands_form import CORRECTING, show_hands_form
from dashboard.ratatat.markup import match_result, playing_card_url
from dashboard.ratatat.open_match import OpenMatch
from dashboard.share.embed import embed_result
from dashboard.shell.buttons import move_on
from dashboard.shell.context import language, store
from dashboard.shell.feedback import refusals_noted
from dashboard.shell.navigation import go, query_id
from dashboard.shell.select import select
from dashboard.shell.text import html, label, t
from dashboard.stage.embed import embed_stage


def show_match(match: OpenMatch) -> None:
    sheet = match.state.sheet
    show_controls(match)
    with st.container(key="match_stage"):
        if match.on_devices:
            embed_stage(covering=False)
    now, scores = st.container(key="match_columns").columns([5, 6], gap="medium")
    with now, st.container(border=True, key="match_now"):
        if sheet.is_over:
            _show_result(match)
        elif match.state.in_play:
            st.caption(label("ratatat.round_in_play"))
        elif line := sheet.incomplete:
            name = match.names[line.missing[0]]
            st.warning(label("ratatat.hand_needed", player=name, round=line.number))
            show_hands_form(match, line)
        else:
            _show_next_round(match)
    with scores:
        html("ratatat/sheet.html", sheet=sheet, names=match.names)
        if sheet.lines:
            _show_correction(match)
    if sheet.lines:
        chart = totals_chart(sheet, match.names, language())
        with st.container(border=True, key="match_chart"):
            st.altair_chart(chart, theme=None, width="stretch", alt=t("ratatat_tab.chart_title"))


def _show_next_round(match: OpenMatch) -> None:
    if match.on_devices and not st.toggle(label("ratatat_tab.real_cards"), key="match_real_cards"):
        return
    dealer = match.state.sheet.dealer
    assert dealer is not None
    html("ratatat/deal.html", dealer=match.names[dealer])
    show_hands_form(match)


def _show_result(match: OpenMatch) -> None:
    session, sheet, seen = match.session, match.state.sheet, view(match.state, HOST)
    with store().read() as db:
        may_share = bool(seen.winners) and is_among_friends(db, session)
    with st.container(key="match_result"):
        if may_share:
            card = match_result(seen, feats(sheet), match.names, session.last_day, language())
            embed_result(card, "match")
        elif not match.on_devices:  # or else the stage has it
            result = headline(seen, match.names, language())
            html("ratatat/result.html", headline=result, cat=playing_card_url(0))
    with st.container(horizontal=True, horizontal_alignment="center", key="match_next"):
        if not match.on_devices:
            move_on(label("ratatat_tab.again"), f"again_{session.id}", lambda: _play_again(match))
        if sheet.may_extend:
            extend, key = Extend(match.state.revision), f"extend_{match.state.revision}"
            move_on(label("ratatat_tab.one_more"), key, partial(match.press, extend), primary=False)
        keep_or_standings(session)


def _play_again(match: OpenMatch) -> None:
    if query_id("session") != match.session.id:  # the second half of a double click
        return
    with refusals_noted():
        go(session=store().run(play_again, match.session))


def _show_correction(match: OpenMatch) -> None:
    sheet, revision = match.state.sheet, match.state.revision
    number = select(
        label("ratatat_tab.correct"),
        {line.number: t("ratatat_tab.round", number=line.number) for line in sheet.lines},
        None,
        placeholder=t("ratatat_tab.correct"),
        label_visibility="collapsed",
        filter_mode=None,
        key=CORRECTING,
    )
    if number is None:
        return

    def close() -> None:
        st.session_state[CORRECTING] = None

    def delete() -> None:
        match.press(DeleteRound(revision, number))
        close()

    with st.container(border=True):
        line = sheet.lines[number - 1]
        if line is not sheet.incomplete or match.state.in_play:  # else it is on screen already
            show_hands_form(match, line)
        with st.container(horizontal=True):
            st.button(
                label("ratatat_tab.delete_round", number=number),
                key="round_delete",
                on_click=delete,
            )
            st.button(
                label("ratatat_tab.cancel"), key="round_cancel", type="tertiary", on_click=close
            )
