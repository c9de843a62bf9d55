"""Download the parts of the print kit."""

from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager

import streamlit as st

from core.engine.names import told_apart
from core.feeling.wording import dial_names
from core.lessons.unit import unit_lessons
from core.packs.deck import PACKS, built_in_deck
from core.packs.dial import DEFAULT_DIAL, Dial
from core.packs.library import all_dials, allowed_cards
from core.store.card_numbers import free_cards
from core.store.groups import list_groups
from dashboard.camera import paper
from dashboard.lessons.paper import unit_html
from dashboard.library import paper as kit
from dashboard.shell.context import language, store
from dashboard.shell.downloads import download_button
from dashboard.shell.feedback import refusals_shown
from dashboard.shell.number import check_within, number_field
from dashboard.shell.select import select
from dashboard.shell.text import label, t

_ANYONE = 0  # in place of a group


def show_printing() -> None:
    with store().read() as db:
        decks = {"deck": kit.PaperDeck.in_play(db)}
        decks |= {pack: kit.PaperDeck.of_pack(db, pack) for pack in sorted(PACKS)}
        dials, allowed = all_dials(db), allowed_cards(db, built_in_deck())
    tongue = language()  # a page is made on the click, outside this script run
    st.write(label("print.intro"))
    with st.container(border=True), _part("unit"):
        lesson = _choose_lesson()
        _download("unit", lambda: unit_html(tongue, only=lesson, allowed=allowed))
    top, middle = st.columns(2, border=True), st.container(border=True)
    bottom = st.columns(2, border=True)
    with top[0], _part("cards"):
        deck = _choose_deck(decks)
        backs = st.toggle(label("print.backs"), key="print_backs")
        _download("cards", lambda: kit.cards_html(deck, tongue, backs=backs), bool(deck.cards))
    with top[1], _part("dials"):
        dial = _choose_dial(dials, "print_dials_dial")
        count = number_field(label("print.count"), kit.USUAL_DIALS, "print_count", width=140)
        with refusals_shown():
            check_within(count, range(1, kit.MAX_DIALS + 1))
            _download("dials", lambda: kit.dials_html(dial, tongue, count))
    with middle, _part("camera-dials"):
        _camera_dials(dials)
    with bottom[0], _part("sheets"):
        sheet_dial = _choose_dial(dials, "print_sheets_dial")
        _download("sheets", lambda: kit.sheets_html(sheet_dial, tongue))
    with bottom[1], _part("rules"):
        _download("rules", lambda: kit.rules_html(tongue))


def _camera_dials(dials: Mapping[str, Dial]) -> None:
    shown, tongue = _choose_what_cards_show(dials), language()
    with store().read() as db:
        groups = {_ANYONE: t("print.anyone")} | {each.id: each.name for each in list_groups(db)}
        labels = dict(zip(groups, told_apart(list(groups.values())), strict=True))
        group = select(label("print.whose"), labels, _ANYONE, "print_camera_group", width=240)
        named = {} if group == _ANYONE else paper.named_cards(db, group)
    free = len(free_cards(named))
    what, usual = (
        ("spares", min(paper.USUAL_SPARES, free)) if named else ("count", paper.USUAL_CARDS)
    )
    count = number_field(label(f"print.{what}"), usual, f"print_camera_{what}_{group}", width=140)
    with refusals_shown():
        check_within(count, range(0 if named else 1, free + 1))
        cards = paper.with_spares(named, count)
        _download("camera-dials", lambda: paper.camera_dials_html(shown, tongue, cards))


def _choose_what_cards_show(dials: Mapping[str, Dial]) -> paper.Shown:
    numbers = {f"numbers-{last}": last for last in paper.NUMBERS_UP_TO}
    names = {key: t("print.numbers_from_to", first=1, last=last) for key, last in numbers.items()}
    names |= dial_names(dials, language())
    labels, usual = dict(zip(names, told_apart([*names.values()]), strict=True)), next(iter(names))
    key = select(label("print.cards_show"), labels, usual, "print_camera_shown", width=190)
    return numbers.get(key) or dials[key]


@contextmanager
def _part(part: kit.Part) -> Iterator[None]:
    """Show a heading and a line about the part, and open a row for its controls."""
    name = part.replace("-", "_")
    st.subheader(label(f"print.part_{name}"), anchor=False)
    st.write(label(f"print.about_{name}"))
    st.space("stretch")
    with st.container(horizontal=True, vertical_alignment="bottom"):
        yield


def _choose_lesson() -> int | None:
    names = {0: t("unit.all_lessons")} | {
        each.number: t("unit.numbered", number=each.number, title=each.title)
        for each in unit_lessons().values()
    }
    return select(label("print.lessons"), names, 0, "print_unit_lesson", width=340) or None


def _choose_deck(decks: Mapping[str, kit.PaperDeck]) -> kit.PaperDeck:
    def name(key: str) -> str:
        title = t(f"library.theme_{key}") if key in PACKS else t("print.your_deck")
        return t("print.deck_size", deck=title, count=len(decks[key].cards))

    names = {key: name(key) for key in decks}
    return decks[select(label("library.view_cards"), names, "deck", "print_cards_deck", width=230)]


def _choose_dial(dials: Mapping[str, Dial], key: str) -> Dial:
    names = dial_names(dials, language())
    return dials[select(label("library.dial"), names, DEFAULT_DIAL, key, width=190)]


def _download(part: kit.Part, page: Callable[[], str], possible: bool = True) -> None:
    download_button(
        label("print.download"),
        page,
        file_name=f"catch-my-feeling-{part}-{language()}.html",
        mime="text/html",
        key=f"print_{part}",
        type="primary",
        icon=":material/download:",
        disabled=not possible,
    )
