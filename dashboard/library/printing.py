"""Download the parts of the print kit."""

from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager

import streamlit as st

from core.engine.names import told_apart
from core.feeling.wording import dial_names
from core.packs.built_in import DECK, UNIT
from core.packs.deck import PackId
from core.packs.dial import DEFAULT_DIAL, Dial
from core.packs.library import all_dials
from core.packs.pack import Pack
from core.packs.second_words import second_words_of, with_second_words
from core.packs.sharing import contents, pack_ids
from core.packs.shelf import get_course
from core.store.card_numbers import free_cards
from core.store.groups import open_groups
from dashboard.camera import paper
from dashboard.lessons.choice import course_titles
from dashboard.lessons.paper import stored_course_html
from dashboard.library import paper as kit
from dashboard.shell.context import language, store
from dashboard.shell.downloads import download_button
from dashboard.shell.feedback import refusals_shown
from dashboard.shell.number import check_within, number_field
from dashboard.shell.select import select
from dashboard.shell.text import label, t

_ANYONE = 0  # in place of a group
_IN_PLAY, _BLANK = "IN_PLAY", "BLANK"  # in place of a pack


def show_printing() -> None:
    with store().read() as db:
        dials, packs = all_dials(db), {key: contents(db, key).pack for key in pack_ids(db)}
    tongue, data = language(), store()  # a page is made on the click, outside this script run
    st.write(label("print.intro"))
    with st.container(border=True), _part("unit"):
        course, lesson = _choose_lessons()
        few = st.toggle(label("print.for_few"), key="print_for_few")
        _download("unit", lambda: stored_course_html(data, course, tongue, only=lesson, few=few))
    top, middle = st.columns(2, border=True), st.container(border=True)
    bottom = st.columns(2, border=True)
    with top[0], _part("cards"):
        _cards(packs)
    with top[1], _part("dials"):
        dial = _for_a_group(_choose_dial(dials, "print_dials_dial"))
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
        groups = {_ANYONE: t("print.anyone")} | {each.id: each.name for each in open_groups(db)}
        labels = dict(zip(groups, told_apart(list(groups.values())), strict=True))
        group = select(label("print.whose"), labels, _ANYONE, "print_camera_group", width=240)
        if isinstance(shown, Dial):
            shown = with_second_words(shown, second_words_of(db, group), tongue)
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


def _for_a_group(dial: Dial) -> Dial:
    """Offer the groups that have a second word under each feeling, if there are any."""
    with store().read() as db:
        words = {each: second_words_of(db, each.id) for each in open_groups(db)}
    chosen = {group.id: words[group] for group in words if words[group]}
    if not chosen:
        return dial
    names = {_ANYONE: t("print.anyone")} | {each.id: each.name for each in words if words[each]}
    labels = dict(zip(names, told_apart(list(names.values())), strict=True))
    group = select(label("print.whose"), labels, next(iter(chosen)), "print_dials_group", width=190)
    return with_second_words(dial, chosen.get(group, ""), language())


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


def _choose_lessons() -> tuple[PackId, int | None]:
    course = select(label("pack.course"), course_titles(), UNIT, "print_unit_course", width=280)
    with store().read() as db:
        lessons = get_course(db, course).values()
    names = {0: t("unit.all_lessons")} | {
        each.number: each.numbered[language()] for each in lessons
    }
    return course, select(label("print.lessons"), names, 0, "print_unit_lesson", width=340) or None


def _cards(packs: Mapping[PackId, Pack]) -> None:
    names = {_IN_PLAY: t("print.your_deck"), _BLANK: t("print.part_blank_cards")}
    names |= {key: pack.title[language()] for key, pack in packs.items() if key != DECK}
    labels = dict(zip(names, told_apart(list(names.values())), strict=True))
    which = select(label("library.view_cards"), labels, _IN_PLAY, "print_cards_deck", width=230)
    tongue, data = language(), store()
    if which == _BLANK:
        _download("blank-cards", lambda: kit.blank_cards_html(tongue))
        return
    backs = st.toggle(label("print.backs"), key="print_backs")

    def page() -> str:
        with data.read() as db:
            deck = kit.PaperDeck.of_pack(db, which) if which in packs else kit.PaperDeck.in_play(db)
        return kit.cards_html(deck, tongue, backs=backs)

    _download("cards", page)


def _choose_dial(dials: Mapping[str, Dial], key: str) -> Dial:
    names = dial_names(dials, language())
    return dials[select(label("library.dial"), names, DEFAULT_DIAL, key, width=190)]


def _download(part: kit.Part, page: Callable[[], str]) -> None:
    download_button(
        label("print.download"),
        page,
        file_name=f"catch-my-feeling-{part}-{language()}.html",
        mime="text/html",
        key=f"print_{part}",
        type="primary",
        icon=":material/download:",
    )
