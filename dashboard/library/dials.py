"""Look at the dials, and make one's own."""

from collections.abc import Sequence

import streamlit as st

from core.feeling.wording import dial_names
from core.packs import homemade, library
from core.packs.dial import MAX_MOODS, MIN_MOODS, Dial, Mood, built_in_moods
from core.packs.shelf import pack_of_each
from dashboard.drawing.dial import draw_dial
from dashboard.drawing.pictures import EMBLEM_URL, face_url
from dashboard.library.widgets import chosen_in_address
from dashboard.shell.buttons import confirmed
from dashboard.shell.context import language, store
from dashboard.shell.feedback import refusals_shown
from dashboard.shell.navigation import go
from dashboard.shell.select import select
from dashboard.shell.text import html, label, t


def show_dials() -> None:
    with store().read() as db:
        dials, brought = library.all_dials(db), pack_of_each(db)
    hers = {key for key, dial in dials.items() if dial.name and key not in brought}
    start = dials.get(st.query_params.get("dial", ""))
    if start is not None and (edit := st.query_params.get("edit")):
        _editor(start, replacing=start.key if edit == "this" and start.key in hers else None)
        return

    names = dial_names(dials, language())
    with st.container(horizontal=True, vertical_alignment="center"):
        key = chosen_in_address("dial", label("library.dial"), names, st.pills, view="dials")
        st.space("stretch")
        if key in hers:
            st.button(
                label("library.edit"),
                key="edit_dial",
                icon=":material/edit:",
                on_click=lambda: go(view="dials", dial=key, edit="this"),
            )
        st.button(
            label("library.add_dial"),
            key="add_dial",
            icon=":material/add:",
            on_click=lambda: go(view="dials", dial=key, edit="new"),
        )
    _draw(dials[key], with_definitions=True)


def _editor(start: Dial, replacing: str | None) -> None:
    key = f"dial_{start.key}_{replacing}"
    form, preview = st.columns(2, gap="large")
    with form:
        name = st.text_input(
            label("library.dial_name"),
            start.name if replacing else "",
            max_chars=homemade.MAX_TITLE,
            key=f"{key}_name",
        )
        typed = st.text_area(
            label("library.moods", least=MIN_MOODS, most=MAX_MOODS),
            homemade.write_moods(start.moods, language()),
            height=250,
            key=f"{key}_moods",
        )
        st.caption(label("library.moods_help"))
        moods: Sequence[Mood] = ()
        with refusals_shown():
            moods = _choose_faces(homemade.read_moods(typed), start, key)
        _buttons(name, moods, start, replacing)
    if moods:
        with preview, st.container(key="dial_preview"):
            _draw(Dial(key, tuple(moods)), with_definitions=False)


def _choose_faces(moods: Sequence[Mood], start: Dial, key: str) -> tuple[Mood, ...]:
    """Ask for a face for each word that is not one of ours."""
    names = {mood.face: mood.word[language()] for mood in built_in_moods().values()}
    earlier = {mood.key: mood.face for mood in start.moods}
    with st.container(horizontal=True):
        faces = {
            mood.key: select(
                label("library.face_for", word=mood.word),
                names,
                earlier.get(mood.key),
                placeholder=t("library.choose_face"),
                key=f"{key}_face_{mood.key}",
                width=230,
            )
            for mood in moods
            if not mood.face
        }
    return homemade.with_faces(moods, faces)


def _buttons(name: str, moods: Sequence[Mood], start: Dial, replacing: str | None) -> None:
    with st.container(horizontal=True):
        save = st.button(label("library.save"), key="save_dial", type="primary")
        st.button(
            label("library.cancel"),
            key="cancel_dial",
            on_click=lambda: go(view="dials", dial=start.key),
        )
        delete = replacing is not None and confirmed(
            label("library.delete"),
            label("library.delete_dial"),
            label("library.delete_yes"),
            "delete_dial",
        )
    with refusals_shown():
        if save and moods:
            with store().write() as db:
                saved = library.save_dial(db, name, moods, replacing)
            go(view="dials", dial=saved.key)
            st.rerun()
        if delete:
            with store().write() as db:
                library.delete_dial(db, start.key)
            go(view="dials")
            st.rerun()


def _draw(dial: Dial, *, with_definitions: bool) -> None:
    drawing = draw_dial(
        dial, language(), face_source=lambda face: face_url(face) if face else EMBLEM_URL
    )
    html("library/dial.html", dial=dial, drawing=drawing, with_definitions=with_definitions)
