"""Save a pack as a file, and open a colleague's."""

from collections.abc import Mapping, Sequence
from functools import partial

import streamlit as st

from core.engine.refusal import Refusal
from core.files.apart import apart
from core.files.limits import MEGABYTE
from core.packs import sharing
from core.packs.archive import MAX_MEGABYTES, read_pack, write_pack
from core.packs.built_in import course_of
from core.packs.deck import Card, PackId
from core.packs.dial import Dial
from core.packs.lesson import Lesson
from core.packs.pack import Pack, PackAndImages
from dashboard.drawing.pictures import card_url
from dashboard.drawing.render import data_url
from dashboard.shell.context import language, store
from dashboard.shell.downloads import download_button
from dashboard.shell.feedback import refusals_shown, toast
from dashboard.shell.navigation import go
from dashboard.shell.text import html, label, literal

_MOST_PICTURES = 40  # of a file, whose images are sent within the page


def offer_saving(key: PackId, pack: Pack) -> None:
    menu = st.popover(
        label("pack.save"), key=f"save_{key}", icon=":material/download:", on_change="rerun"
    )
    if not menu.open:
        return
    with menu, st.container(width=520), refusals_shown():
        with store().read() as db:
            file = sharing.gather(db, key)
            names = sharing.names_in(db, file.pack)
        st.write(label("pack.save_about"))
        if names:
            places = (label("pack.name_at", item=item, text=text) for item, text in names)
            st.warning("\n- ".join([label("pack.has_names"), *places]))
        if file.images:
            st.caption(label("pack.has_photos", count=len(file.images)))
        download_button(
            label("pack.save_anyway" if names else "print.download"),
            lambda: write_pack(file),
            f"catch-my-feeling-pack-{file.pack.id}.zip",
            "application/zip",
            key="download_pack",
            type="secondary" if names else "primary",
        )


def show_contents(
    cards: Sequence[Card],
    dials: Sequence[Dial],
    lessons: Sequence[Lesson] = (),
    pictures: Mapping[str, str] | None = None,
) -> None:
    shown = {card.id: card_url(card) for card in cards} if pictures is None else pictures
    html("library/contents.html", cards=cards, dials=dials, lessons=lessons, pictures=shown)


@st.cache_resource(max_entries=1, ttl="10m", show_spinner=False)
def _read(_content: bytes, upload_id: str) -> PackAndImages:
    return apart(read_pack, [_content], or_else="pack.not_read")


def show_opening() -> None:
    back = partial(go, view="packs")
    st.button(label("play.back"), key="back", icon=":material/arrow_back:", on_click=back)
    upload = st.file_uploader(label("pack.file", limit=MAX_MEGABYTES), key="pack_upload")
    if upload is None:
        return
    with refusals_shown():
        if upload.size > MAX_MEGABYTES * MEGABYTE:
            raise Refusal("pack.too_heavy", limit=MAX_MEGABYTES)
        with st.spinner(label("pack.reading")):
            file = _read(upload.getvalue(), upload.file_id)
        with store().read() as db:
            older = sharing.replaced_by(db, file.pack)
        with st.container(horizontal=True, vertical_alignment="center"):
            st.subheader(literal(file.pack.title[language()]), anchor=False)
            text = label("pack.replace" if older else "pack.add")
            adds = st.button(text, key="add_pack", type="primary")
        if older:
            st.info(label("pack.replaces", pack=older.title))
        _preview(file)
        if adds:
            with store().write() as db:
                added = sharing.add_pack(db, file, language())
            toast(label("pack.added", pack=added.title))
            _read.clear()
            go(view="packs", pack=added.id)
            st.rerun()


def _preview(file: PackAndImages) -> None:
    pack, images = file
    if pack.about:
        st.caption(literal(pack.about[language()]))
    cards = [each.as_card(each.id) for each in pack.cards]
    photos = [card for card in cards if card.picture in images]
    pictures = {card.id: card_url(card) for card in cards if card.picture not in images}
    pictures |= {c.id: data_url(images[c.picture], "image/jpeg") for c in photos[:_MOST_PICTURES]}
    dials = [Dial(each.id, each.moods, each.title[language()]) for each in pack.dials]
    show_contents(cards, dials, list(course_of(pack).values()), pictures)
