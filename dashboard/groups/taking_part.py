"""What lets every child take part: a second word under each feeling, and a pupil's marks."""

import streamlit as st

from core.engine.rules import PlayerId
from core.groups.marks import mark
from core.packs.library import all_dials
from core.packs.second_words import (
    second_languages,
    second_words_of,
    set_second_words,
    words_by_key,
)
from core.store.groups import Group
from core.store.players import MARKS, PupilMark, marked
from dashboard.shell.context import language, store
from dashboard.shell.feedback import refusals_noted
from dashboard.shell.navigation import open_tab
from dashboard.shell.select import select
from dashboard.shell.text import label, t

_TYPED = "TYPED"  # in place of a language's code


def choose_second_words(group: Group) -> None:
    with store().read() as db:
        stored, dials = second_words_of(db, group.id), all_dials(db).values()
    options = {"": t("groups.no_second_word"), **second_languages(), _TYPED: t("groups.own_words")}
    key = f"second_words_{group.id}"

    def keep(widget: str) -> None:
        if (chosen := st.session_state[widget]) != _TYPED:
            with refusals_noted(), store().write() as db:
                set_second_words(db, group.id, chosen)

    usual = stored if stored in options else _TYPED
    text = label("groups.second_language")
    if select(text, options, usual, key, on_change=keep, args=(key,)) != _TYPED:
        st.caption(label("groups.second_words_about"))
        return
    words = words_by_key(stored)
    moods = {mood.key: mood for dial in dials for mood in dial.moods}
    lines = "\n".join(
        f"{mood.word[language()]}: {words.get(name, '')}" for name, mood in moods.items()
    )
    box = f"{key}_{hash(lines):x}"
    st.text_area(
        label("groups.own_words_hint"), lines, height=300, key=box, on_change=keep, args=(box,)
    )


def show_marks(group: Group, player: PlayerId) -> None:
    """Offer the marks, folded away and with no sign of them outside: the screen may be mirrored."""

    def change(kind: PupilMark, key: str) -> None:
        with refusals_noted():
            store().run(mark, group.id, player, kind, st.session_state[key])

    menu = st.popover(label("groups.taking_part"), key=f"marks_{player}", on_change="rerun")
    if menu.open:
        with menu, store().read() as db:
            for kind in MARKS:
                key = f"mark_{kind}_{player}"
                st.session_state[key] = player in marked(db, kind)
                st.checkbox(
                    label(f"groups.mark_{kind}"),
                    key=key,
                    on_change=change,
                    args=(kind, key),
                    wrap=True,
                )
    if st.button(label("record.pupil_open"), key=f"meetings_{player}"):
        open_tab("review", group=group.id, pupil=player)
