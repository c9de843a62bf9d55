"""The first screen: say who plays and with what, then type their names or pick a group."""

import random
from collections.abc import Sequence
from functools import partial

import streamlit as st

from core.engine.names import told_apart, typed_names
from core.engine.refusal import Refusal
from core.feeling.hosting.plan import Plan, last_plan, plan_for_today
from core.feeling.hosting.start import start_session
from core.feeling.rules import RULES
from core.feeling.state import MAX_SEATS, PAIR
from core.packs.built_in import usual_deck
from core.packs.deck import CardId
from core.packs.library import allowed_cards
from core.store.groups import Group
from core.store.sessions import Preset, list_sessions
from dashboard.drawing.pictures import card_url
from dashboard.feeling.setup.begin import begin
from dashboard.feeling.setup.cards import choose_cards
from dashboard.feeling.setup.classes import show_class
from dashboard.feeling.setup.first_start import is_first_start, offer_first_steps
from dashboard.feeling.setup.options import choose_options, more_menu, summary
from dashboard.feeling.setup.questions import answer_who, ask_who_and_what
from dashboard.feeling.setup.resume import offer_unfinished
from dashboard.feeling.setup.sheet import offer_sheet_upload
from dashboard.groups.seats import Seating, ask_who_plays
from dashboard.groups.totals import offer_totals
from dashboard.shell.context import language, store
from dashboard.shell.feedback import refusals_noted, refusals_shown
from dashboard.shell.navigation import go, page
from dashboard.shell.select import select
from dashboard.shell.text import html, label, literal, t

_NAMES = "typed_names"


def show_home(groups: Sequence[Group]) -> None:
    with st.container(horizontal=True, vertical_alignment="center", key="home_top"):
        st.header(label("game.title"))
        learn = partial(go, learn=1)
        st.button(label("learn.open"), key="learn", icon=":material/school:", on_click=learn)
    with store().read() as db:
        last = last_plan(None).get(db)
    has_a_class = any(group.kind == "class" for group in groups)
    usual = "classroom" if has_a_class and last.gear is None else last.preset
    preset, gear = ask_who_and_what(usual, last.gear, "typed")
    first_start = preset != "classroom" and is_first_start(groups)
    new_game, aside = st.columns([3, 2], gap="large")
    with new_game:
        with st.container(key="typed_setup"):
            if preset != "classroom":
                _typed_setup(plan_for_today(last, preset, gear, MAX_SEATS))
        if not first_start:
            _offer_groups(groups, preset)
    with aside:
        offer_unfinished(groups)
        if first_start:
            offer_first_steps()
        offer_totals(RULES.kind)
        offer_sheet_upload()
        with store().read() as db:
            shown = allowed_cards(db, usual_deck())[::22]
        html(
            "feeling/setup/welcome.html", pictures=[card_url(usual_deck()[card]) for card in shown]
        )


def _offer_groups(groups: Sequence[Group], preset: Preset) -> None:
    def open_group(group: Group) -> None:
        with store().read() as db:
            is_new = not list_sessions(db, RULES.kind, group_id=group.id, limit=1)
        if is_new and preset != "classroom":
            answer_who(preset)  # it has no habit yet, so what this screen shows holds
        go(group=group.id)

    for_a_class = preset == "classroom"
    with st.container(border=True, key="saved_groups"):
        st.markdown(f"**{label('setup.which_class' if for_a_class else 'setup.with_a_group')}**")
        for group in (each for each in groups if each.kind == "class"):
            show_class(group, partial(open_group, group), is_primary=for_a_class)
        with st.container(horizontal=True, vertical_alignment="center", key="other_groups"):
            for group in (each for each in groups if each.kind != "class"):
                st.button(
                    literal(group.name),
                    key=f"group_{group.id}",
                    on_click=partial(open_group, group),
                )
            st.page_link(
                page("groups"), label=label("setup.import_roster"), icon=":material/upload:"
            )


def _typed_setup(usual: Plan) -> None:
    typing, starting = st.columns(2)
    asked, hint, start = "two_names" if usual.preset == "pair" else "names", "names_hint", "start"
    if usual.lets_guests_gather:
        asked, hint, start = "names_if_any", "names_if_any_hint", "let_them_join"
    with typing:
        seating = ask_who_plays(label(f"setup.{asked}"), t(f"setup.{hint}"), _NAMES, height=200)
    names = seating.names
    with starting:
        with st.container(key="seat_order"):
            html(
                "feeling/setup/seat_order.html",
                names=told_apart(names)[: MAX_SEATS + 1],
                most=MAX_SEATS,
            )
        said = st.empty()
        pressed = st.button(label(f"setup.{start}"), key="start", type="primary", width="stretch")
        with st.container(horizontal=True, key="typed_menus"):
            cards = choose_cards("typed")
            with more_menu("typed"):
                plan, first = (
                    choose_options(usual, cards, "typed", with_ways=False),
                    _who_starts(names),
                )
        said.caption(summary(plan, cards, with_way=False))
        with refusals_shown():
            if pressed:
                _start(seating, first, plan, cards)


def _who_starts(names: list[str]) -> int:
    labels = told_apart(names)
    # By name and not by seat, so that the choice outlasts a change to the list.
    seats = {(name, names[:seat].count(name)): seat for seat, name in enumerate(names)}
    with st.container(horizontal=True, vertical_alignment="bottom"):
        first = select(
            label("setup.who_starts"),
            {player: labels[seat] for player, seat in seats.items()},
            None,
            "first_player",
            placeholder=labels[0] if labels else t("setup.names_first"),
        )
        text = label("setup.shuffle_seats")
        st.button(text, key="shuffle_seats", icon=":material/shuffle:", on_click=_shuffle_seats)
    return seats[first] if first else 0


def _shuffle_seats() -> None:
    with refusals_noted():
        names = typed_names(st.session_state[_NAMES])
        st.session_state[_NAMES] = "\n".join(random.sample(names, len(names)))


def _start(seating: Seating, first: int, plan: Plan, cards: Sequence[CardId]) -> None:
    names = seating.settled()
    if len(names) > MAX_SEATS:
        raise Refusal("setup.too_many_typed", count=len(names), most=MAX_SEATS)
    if len(names) == PAIR and plan.preset != "pair" and not plan.lets_guests_gather:
        raise Refusal("setup.only_two")
    with store().write() as db:
        players = seating.sit_down(db)
        starter = players[first] if players else None
        session_id = start_session(
            db, plan, [players], first=starter, cards=cards, language=language()
        )
    begin(session_id, None)
