"""The addresses of pictures on the dashboard."""

from core.language import Language
from core.packs.deck import Card

EMBLEM_URL = "/room/art/emblem.svg"


def face_url(face: str) -> str:
    return f"/room/art/face/{face}.svg"


def illustration_url(name: str) -> str:
    return f"/room/art/illustration/{name}.svg"


def picture_url(name: str) -> str:
    return f"/room/art/card/{name}.svg"


def card_url(card: Card | None, marked: int | None = None) -> str:
    """Give a card's address. `marked` is which of the two people is the protagonist."""
    if card is None:
        return EMBLEM_URL
    if card.has_photo:
        return f"/own-picture/{card.id}"
    return picture_url(card.picture) + ("" if marked is None else f"?marked={marked}")


def card_alt(card: Card | None, language: Language) -> str:
    return "" if card is None else card.alt[language]


def card_image(card: Card | None, marked: int | None, language: Language) -> dict[str, str]:
    """Give the `src` and `alt` of a card's picture."""
    return {"src": card_url(card, marked), "alt": card_alt(card, language)}
