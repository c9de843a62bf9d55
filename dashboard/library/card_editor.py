"""Add, change or delete a card of one's own."""

import streamlit as st

from core.engine.refusal import Refusal
from core.feeling.hosting.decks import delete_own_card, save_own_card
from core.files.apart import apart
from core.files.pictures import MAX_MEGABYTES, card_picture
from core.packs import library
from core.packs.deck import THEMES, Card
from core.packs.homemade import MAX_SENTENCE, MAX_TITLE, CardDraft
from dashboard.drawing.pictures import EMBLEM_URL
from dashboard.drawing.render import data_url
from dashboard.shell.buttons import confirmed
from dashboard.shell.context import language, store
from dashboard.shell.feedback import refusals_shown
from dashboard.shell.navigation import go
from dashboard.shell.select import select
from dashboard.shell.text import html, label, literal, t


# A large picture takes seconds to shrink, and the script runs again after every field.
@st.cache_data(max_entries=1, ttl="10m", show_spinner=False)
def _prepared(content: bytes) -> bytes:
    return apart(card_picture, [content])


def edit_card(card: Card | None) -> None:
    """Show the editor for a card of one's own, or with `None` for a new one."""
    theme = next((each for each in THEMES if each == st.query_params.get("theme")), THEMES[0])
    card_id = card.id if card else None
    words, beside = st.columns([3, 2], gap="large")
    with beside:
        picture, picture_refused = _picture(card)
    with words:
        draft = _draft(CardDraft.of(card) if card else CardDraft(theme), f"card_{card_id}")
        with st.container(horizontal=True):
            save = st.button(
                label("library.save"), key="save_card", type="primary", disabled=picture_refused
            )
            st.button(label("library.cancel"), key="cancel_card", on_click=lambda: go(theme=theme))
            delete = card is not None and confirmed(
                label("library.delete"),
                label("library.delete_card"),
                label("library.delete_yes"),
                "delete_card",
            )
        with refusals_shown():
            if save:
                store().run(save_own_card, draft, picture, card_id)
                go(theme=draft.theme)
                st.rerun()
            if delete and card_id:
                store().run(delete_own_card, card_id)
                go(theme=theme)
                st.rerun()


def _draft(before: CardDraft, key: str) -> CardDraft:
    def line(name: str, caption: str, value: str, limit: int, hint: str = "") -> str:
        return st.text_input(caption, value, max_chars=limit, placeholder=hint, key=f"{key}_{name}")

    wide, narrow = st.columns([2, 1])
    with wide:
        title = line("title", label("library.title"), before.title, MAX_TITLE)
    theme_names = {theme: t(f"library.theme_{theme}") for theme in THEMES}
    with narrow:
        theme = select(label("library.theme"), theme_names, before.theme, f"{key}_theme")
    people = []
    for column, side, value in zip(st.columns(2), ("left", "right"), before.people, strict=True):
        with column:
            hint = t(f"library.usual_{side}")
            people.append(line(side, label(f"library.person_{side}"), value, MAX_TITLE, hint))
    starters = tuple(
        line(f"starter_{number}", label("library.starter", number=number), value, MAX_SENTENCE)
        for number, value in zip((1, 2), (*before.starters, "", ""), strict=False)
    )
    hint = t("library.usual_question")
    question = line("question", label("library.question"), before.question, MAX_SENTENCE, hint)
    return CardDraft(theme, title, (people[0], people[1]), starters, question)


def _picture(card: Card | None) -> tuple[bytes | None, bool]:
    """Ask for a picture. Return the one to save, and whether the uploaded file was refused."""
    key = f"card_{card.id if card else None}"
    with store().read() as db:
        picture = library.own_picture(db, card.id) if card else None
    # No `type`: Streamlit would refuse by the file's name, and only in English.
    upload = st.file_uploader(label("library.picture"), key=f"{key}_upload")
    st.caption(label("library.picture_help", limit=MAX_MEGABYTES))
    if upload is not None:
        try:
            picture = _prepared(upload.getvalue())
        except Refusal as refusal:
            st.error(literal(refusal.message(language())))
            return None, True
    elif picture and st.checkbox(label("library.no_picture"), key=f"{key}_no_picture"):
        picture = None
    html("library/picture.html", picture=data_url(picture, "image/jpeg") if picture else EMBLEM_URL)
    return picture, False
