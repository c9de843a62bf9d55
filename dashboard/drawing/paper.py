"""Pages that stand alone. Their styles and pictures are in them, so they need no server."""

from collections.abc import Mapping

from core.language import Language
from core.packs.art.icons import emblem_svg, face_svg, outline_svg
from core.packs.art.pictures import card_svg
from core.packs.deck import Card, CardId
from dashboard.drawing.render import data_url, render, styles


def page(template: str, language: Language, *sheets: str, **context: object) -> str:
    """Fill in a template that extends `drawing/page.html`, with these style sheets."""
    emblem = data_url(emblem_svg())
    return str(render(template, language, css=styles(*sheets), emblem=emblem, **context))


def printable(template: str, language: Language, *sheets: str, part: str, **context: object) -> str:
    """Fill in a part of the print kit. Its template extends `drawing/paper.html`."""
    return page(template, language, "drawing/paper", *sheets, part=part, **context)


def face_source(face: str) -> str:
    return data_url(face_svg(face))


def outline_source(name: str) -> str:
    return data_url(outline_svg(name))


def card_source(card: Card | None, own_pictures: Mapping[CardId, bytes] | None = None) -> str:
    """Give a card's picture, or the emblem for a physical card."""
    if card and own_pictures and card.id in own_pictures:
        return data_url(own_pictures[card.id], "image/jpeg")
    return data_url(card_svg(card.picture) if card else emblem_svg())
