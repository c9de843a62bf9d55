"""The first screen: go on with a game, pick a group, or type some names."""

import random
from collections.abc import Sequence
from functools import partial

import streamlit as st

from core.feeling.decide import check_seat_count
from core.feeling.deck import usual_deck
from core.feeling.rules import RULES
from core.feeling.state import MAX_SEATS
from core.lesson.plan import Plan, last_plan
from core.lesson.start import start_session
from core.names import told_apart, typed_names
from core.refusal import Refusal
from core.store.groups import Group
from core.store.people import players_named
from dashboard.markup.pictures import card_url
from dashboard.tabs.play.setup.first_start import is_first_start, offer_first_steps
from dashboard.tabs.play.setup.options import choose_options, choose_preset, show_summary
from dashboard.tabs.play.setup.resume import offer_unfinished
from dashboard.tabs.play.setup.sheet import offer_sheet_upload
from dashboard.ui.context import language, store
from dashboard.ui.feedback import refusals_noted, refusals_shown
from dashboard.ui.navigation import go, page
from dashboard.ui.select import select
from dashboard.ui.text import html, label, literal, t

_NAMES = "typed_names"


def show_home(groups: Sequence[Group]) -> None:
    new_game, aside = st.columns([3, 2], gap="large")
    with new_game:
        st.title(label("game.title"))
        _typed_setup()
    with aside:
        offer_unfinished(groups)
        if is_first_start(groups):
            offer_first_steps()
        else:
            _offer_groups(groups)
        offer_sheet_upload()
        html("play/welcome.html", pictures=[card_url(c) for c in [*usual_deck().values()][::22]])


def _offer_groups(groups: Sequence[Group]) -> None:
    with st.container(border=True, key="saved_groups"):
        st.subheader(label("setup.with_a_group"))
        with st.container(horizontal=True, vertical_alignment="center"):
            for group in groups:
                open_it = partial(go, group=group.id)
                st.button(literal(group.name), key=f"group_{group.id}", on_click=open_it)
            st.page_link(
                page("groups"), label=label("setup.import_roster"), icon=":material/upload:"
            )


def _typed_setup() -> None:
    typing, seating = st.columns(2)
    typed = typing.text_area(
        label("setup.names"), key=_NAMES, placeholder=t("setup.names_hint"), height=285
    )
    try:
        names = typed_names(typed)
    except Refusal:
        names = []  # said at Start, not while a name is being typed
    labels = told_apart(names)
    with seating:
        # By name and not by seat, so that the choice outlasts a change to the list.
        seats = {(name, names[:seat].count(name)): seat for seat, name in enumerate(names)}
        first = select(
            label("setup.who_starts"),
            {player: labels[seat] for player, seat in seats.items()},
            None,
            "first_player",
            placeholder=labels[0] if labels else t("setup.names_first"),
        )
        html("play/seat_order.html", names=labels[: MAX_SEATS + 1], most=MAX_SEATS)
        if len(labels) > 1:
            st.button(
                label("setup.shuffle_seats"),
                key="shuffle_seats",
                icon=":material/shuffle:",
                type="tertiary",
                on_click=_shuffle_seats,
            )
    start = st.container()
    with store().read() as db:
        last = last_plan(None).get(db)
    with st.expander(label("setup.options"), key="typed_options"):
        plan = choose_options(last, choose_preset(last, "typed"), "tables", "typed")
    with start, refusals_shown():
        show_summary(plan)
        if st.button(label("setup.start"), key="start", type="primary", width="stretch"):
            _start(typed_names(typed), seats[first] if first else 0, plan)


def _shuffle_seats() -> None:
    with refusals_noted():
        names = typed_names(st.session_state[_NAMES])
        st.session_state[_NAMES] = "\n".join(random.sample(names, len(names)))


def _start(names: list[str], first: int, plan: Plan) -> None:
    if len(names) > MAX_SEATS:
        raise Refusal("setup.too_many_typed", count=len(names), most=MAX_SEATS)
    check_seat_count(len(names), MAX_SEATS)
    with store().write() as db:
        players = players_named(db, names, RULES.kind)
        session_id = start_session(db, plan, [players], first=players[first], language=language())
    go(session=session_id)
    st.rerun()
