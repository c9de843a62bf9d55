"""The cards and dials on offer: the built-in ones and the host's own."""

import msgspec
import sqlalchemy as sa

from core.feeling.deck import Card, CardId, built_in_deck
from core.feeling.dial import Dial, built_in_dials
from core.store.schema import own_cards
from core.store.settings import Setting

LEFT_OUT_CARDS: Setting[frozenset[str]] = Setting("left_out_cards", frozenset[str], frozenset())
LEFT_OUT_THEMES: Setting[frozenset[str]] = Setting("left_out_themes", frozenset[str], frozenset())
OWN_DIALS: Setting[tuple[Dial, ...]] = Setting("own_dials", tuple[Dial, ...], ())


def all_cards(db: sa.Connection, *, retired_too: bool = False) -> dict[CardId, Card]:
    """Played games may hold retired cards, so looking back needs `retired_too`."""
    query = sa.select(own_cards.c.body).order_by(own_cards.c.id)
    bodies = db.scalars(query if retired_too else query.where(~own_cards.c.retired))
    own = (msgspec.json.decode(body, type=Card) for body in bodies)
    return built_in_deck() | {card.id: card for card in own}


def find_card(db: sa.Connection, card_id: CardId) -> Card | None:
    return built_in_deck().get(card_id) or all_cards(db, retired_too=True).get(card_id)


def own_picture(db: sa.Connection, card_id: CardId) -> bytes | None:
    """A JPEG, if the card is the host's own and has one."""
    picture: bytes | None = db.scalar(
        sa.select(own_cards.c.picture).where(own_cards.c.id == card_id)
    )
    return picture


def playable_deck(db: sa.Connection) -> tuple[CardId, ...]:
    cards, themes = LEFT_OUT_CARDS.get(db), LEFT_OUT_THEMES.get(db)
    return tuple(
        card.id for card in all_cards(db).values() if not (card.id in cards or card.theme in themes)
    )


def all_dials(db: sa.Connection) -> dict[str, Dial]:
    return built_in_dials() | {dial.key: dial for dial in OWN_DIALS.get(db)}
