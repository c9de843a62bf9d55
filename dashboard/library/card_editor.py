"""Add, change or delete a card of one's own."""

import streamlit as st
from msgspec.structs import replace

from core.engine.refusal import Refusal
from core.feeling.hosting.decks import delete_own_card, save_own_card
from core.files.apart import apart
from core.files.pictures import MAX_MEGABYTES, card_picture
from core.language import Text
from core.language.text import NOTHING, typed
from core.packs import library
from core.packs.built_in import built_in_deck
from core.packs.deck import ANY_PICTURE, THEMES, Card, CardDraft
from core.packs.words import longest
from dashboard.drawing.pictures import picture_url
from dashboard.drawing.render import data_url
from dashboard.feeling.setup.cards import cards_on_offer
from dashboard.shell.buttons import confirmed
from dashboard.shell.context import language, store
from dashboard.shell.feedback import refusals_shown
from dashboard.shell.navigation import go
from dashboard.shell.select import select
from dashboard.shell.text import html, label, literal, t

_OURS = "picture_of_ours"  # that was chosen for the card being edited


# A large picture takes seconds to shrink, and the script runs again after every field.
@st.cache_data(max_entries=1, ttl="10m", show_spinner=False)
def _prepared(content: bytes) -> bytes:
    return apart(card_picture, [content])


def edit_card(card: Card | None) -> None:
    """Show the editor for a card of one's own, or with `None` for a new one."""
    theme = next((each for each in THEMES if each == st.query_params.get("theme")), THEMES[0])
    card_id = card.id if card else None
    with store().read() as db:
        before = library.own_draft(db, card.id) if card else CardDraft(NOTHING, theme)
        photo = library.own_picture(db, card.id) if card else None
    words, beside = st.columns([3, 2], gap="large")
    with beside:
        ours, picture, picture_refused = _picture(before.picture, photo, f"card_{card_id}")
    with words:
        draft = _draft(replace(before, picture=ours), f"card_{card_id}")
        with st.container(horizontal=True):
            save = st.button(
                label("library.save"), key="save_card", type="primary", disabled=picture_refused
            )
            st.button(label("library.cancel"), key="cancel_card", on_click=_leave, args=(theme,))
            delete = card is not None and confirmed(
                label("library.delete"),
                label("library.delete_card"),
                label("library.delete_yes"),
                "delete_card",
            )
        with refusals_shown():
            if save:
                store().run(save_own_card, draft, picture, card_id)
                _leave(draft.theme)
                st.rerun()
            if delete and card_id:
                store().run(delete_own_card, card_id)
                _leave(theme)
                st.rerun()


def _draft(before: CardDraft, key: str) -> CardDraft:
    def line(name: str, caption: str, text: Text, field: str, hint: str = "") -> Text:
        shown = text[language()]
        written = st.text_input(
            caption, shown, max_chars=longest(field), placeholder=hint, key=f"{key}_{name}"
        )
        return text if written == shown else typed(written)

    wide, narrow = st.columns([2, 1])
    with wide:
        title = line("title", label("library.title"), before.title, "title")
    theme_names = {theme: t(f"library.theme_{theme}") for theme in THEMES}
    with narrow:
        theme = select(label("library.theme"), theme_names, before.theme, f"{key}_theme")
    people = []
    for column, side, text in zip(st.columns(2), ("left", "right"), before.people, strict=True):
        with column:
            hint = t(f"library.usual_{side}")
            people.append(line(side, label(f"library.person_{side}"), text, "people", hint))
    starters = tuple(
        line(f"starter_{number}", label("library.starter", number=number), text, "starters")
        for number, text in enumerate((*before.starters, NOTHING, NOTHING), start=1)
        if number <= max(2, len(before.starters))
    )
    hint = t("library.usual_question")
    question = line("question", label("library.question"), before.question, "question", hint)
    made_up = st.checkbox(label("library.made_up"), before.made_up, key=f"{key}_made_up", wrap=True)
    words = {"title": title, "people": tuple(people), "starters": starters, "question": question}
    return replace(before, theme=theme, made_up=made_up, **words)


def _picture(ours: str, photo: bytes | None, key: str) -> tuple[str, bytes | None, bool]:
    """Ask for a picture of ours or a photo. Return both, and whether an upload was refused."""
    chosen = st.session_state.get(_OURS, {}).get(key)
    _offer_ours(key, chosen)
    shown = st.container()
    # No `type`: Streamlit would refuse by the file's name, and only in English.
    upload = st.file_uploader(label("library.photo"), key=f"{key}_upload{chosen or ''}")
    st.caption(label("library.picture_help", limit=MAX_MEGABYTES))
    ours, photo = (chosen, None) if chosen else (ours, photo)
    if upload is not None:
        try:
            photo = _prepared(upload.getvalue())
        except Refusal as refusal:
            st.error(literal(refusal.message(language())))
            return ours, None, True
    elif photo and st.checkbox(label("library.no_picture"), key=f"{key}_no_picture"):
        photo = None
    with shown:
        source = data_url(photo, "image/jpeg") if photo else picture_url(ours or ANY_PICTURE)
        html("library/picture.html", picture=source)
    return ours, photo, False


def _offer_ours(key: str, chosen: str | None) -> None:
    def take() -> None:
        st.session_state[_OURS] = {key: st.session_state[f"{key}_ours"]}

    text, icon = label("library.our_pictures"), ":material/image:"
    menu = st.popover(text, key=f"{key}_ours_menu{chosen}", icon=icon, on_change="rerun")
    if not menu.open:
        return
    with menu, st.container(width=660):
        cards = (card for card in cards_on_offer("picture") if card.id in built_in_deck())
        tiles = {
            card.picture: f"![]({picture_url(card.picture)}){literal(card.title[language()])}"
            for card in cards
        }
        with st.container(height=300, border=False, key="card_tiles"):
            st.pills(
                text,
                tiles,
                format_func=tiles.__getitem__,
                key=f"{key}_ours",
                on_change=take,
                label_visibility="collapsed",
                wrap=True,
            )


def _leave(theme: str) -> None:
    st.session_state.pop(_OURS, None)
    go(theme=theme)
