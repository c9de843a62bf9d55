"""Download the parts of the print kit."""

from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager

import streamlit as st

from core.feeling.dial import DEFAULT_DIAL, Dial
from core.feeling.wording import dial_names
from core.library import all_dials
from dashboard.printables import kit
from dashboard.ui.context import language, store
from dashboard.ui.feedback import refusals_shown
from dashboard.ui.number import check_within, number_field
from dashboard.ui.select import select
from dashboard.ui.text import label


def show_printing() -> None:
    with store().read() as db:
        deck, dials = kit.PaperDeck.in_play(db), all_dials(db)
    tongue = language()  # a page is made on the click, outside this script run
    st.write(label("print.intro"))
    top, bottom = st.columns(2, border=True), st.columns(2, border=True)
    with top[0], _part("cards", count=len(deck.cards)):
        backs = st.toggle(label("print.backs"), key="print_backs")
        _download("cards", lambda: kit.cards_html(deck, tongue, backs=backs), bool(deck.cards))
    with top[1], _part("dials"):
        dial = _choose_dial(dials, "print_dials_dial")
        count = number_field(label("print.count"), kit.USUAL_DIALS, "print_count", width=140)
        with refusals_shown():
            check_within(count, range(1, kit.MAX_DIALS + 1))
            _download("dials", lambda: kit.dials_html(dial, tongue, count))
    with bottom[0], _part("sheets"):
        sheet_dial = _choose_dial(dials, "print_sheets_dial")
        _download("sheets", lambda: kit.sheets_html(sheet_dial, tongue))
    with bottom[1], _part("rules"):
        _download("rules", lambda: kit.rules_html(tongue))


@contextmanager
def _part(part: kit.Part, **values: object) -> Iterator[None]:
    """Show a heading and a line about the part, and open a row for its controls."""
    st.subheader(label(f"print.part_{part}"), anchor=False)
    st.write(label(f"print.about_{part}", **values))
    st.space("stretch")
    with st.container(horizontal=True, vertical_alignment="bottom"):
        yield


def _choose_dial(dials: Mapping[str, Dial], key: str) -> Dial:
    names = dial_names(dials, language())
    return dials[select(label("library.dial"), names, DEFAULT_DIAL, key, width=190)]


def _download(part: kit.Part, page: Callable[[], str], possible: bool = True) -> None:
    st.download_button(
        label("print.download"),
        page,
        file_name=f"catch-my-feeling-{part}-{language()}.html",
        mime="text/html",
        key=f"print_{part}",
        on_click="ignore",
        type="primary",
        icon=":material/download:",
        disabled=not possible,
    )
