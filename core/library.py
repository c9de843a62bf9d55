"""The cards and dials on offer: the built-in ones and the host's own."""

import secrets
from collections.abc import Sequence

import msgspec
import sqlalchemy as sa

from core.feeling.deck import Card, CardId, Theme, built_in_deck
from core.feeling.dial import Dial, Mood, built_in_dials
from core.feeling.homemade import CardDraft, make_card, make_dial
from core.refusal import Refusal
from core.store.schema import events, own_cards
from core.store.settings import Setting

LEFT_OUT_CARDS: Setting[frozenset[str]] = Setting("left_out_cards", frozenset[str], frozenset())
LEFT_OUT_THEMES: Setting[frozenset[str]] = Setting("left_out_themes", frozenset[str], frozenset())
OWN_DIALS: Setting[tuple[Dial, ...]] = Setting("own_dials", tuple[Dial, ...], ())


def all_cards(db: sa.Connection, *, retired_too: bool = False) -> dict[CardId, Card]:
    """Get the built-in cards and the host's own.

    Played games may hold retired cards, so looking back needs `retired_too`.
    """
    query = sa.select(own_cards.c.id, own_cards.c.body).order_by(own_cards.c.id)
    rows = db.execute(query if retired_too else query.where(~own_cards.c.retired))
    own = {id_: msgspec.json.decode(body, type=CardDraft).as_card(id_) for id_, body in rows}
    return built_in_deck() | own


def find_card(db: sa.Connection, card_id: CardId | None) -> Card | None:
    """Find a turn's card, retired or not. A turn with a physical card has none."""
    if card_id is None:
        return None
    return built_in_deck().get(card_id) or all_cards(db, retired_too=True).get(card_id)


def own_picture(db: sa.Connection, card_id: CardId) -> bytes | None:
    """Get a card's JPEG, if it is the host's own and has one."""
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


def use_card(db: sa.Connection, card_id: CardId, used: bool) -> None:
    _leave_out(db, LEFT_OUT_CARDS, card_id, not used)


def use_theme(db: sa.Connection, theme: Theme, used: bool) -> None:
    """Put a theme in the deck, or leave it out.

    Cards that were left out one by one stay out when their theme comes back.
    """
    _leave_out(db, LEFT_OUT_THEMES, theme, not used)


def save_card(
    db: sa.Connection, draft: CardDraft, picture: bytes | None, replacing: CardId | None = None
) -> Card:
    """Add a card of the host's own, or replace one.

    An edit is a new card, so that games keep the one that they were played with. An id is
    `own-<serial>-<version>`. Versions of a card share the serial, which orders the cards.
    """
    if replacing is None:
        latest = db.scalar(sa.select(sa.func.max(own_cards.c.id)))
        stem = f"own-{int(latest.split('-')[1]) + 1 if latest else 1:05}-"
    else:
        stem = _stem(replacing)
    card = make_card(stem + secrets.token_hex(6), draft)
    if replacing is not None:
        use_card(db, card.id, replacing not in LEFT_OUT_CARDS.get(db))
        _retire(db, replacing)
    body = msgspec.json.encode(CardDraft.of(card)).decode()
    db.execute(
        own_cards.insert(), {"id": card.id, "body": body, "picture": picture, "retired": False}
    )
    return card


def delete_card(db: sa.Connection, card_id: CardId) -> None:
    """Delete a card of the host's own. Games keep its words, but no picture."""
    _retire(db, card_id)
    erase_pictures(db, card_id)


def erase_pictures(db: sa.Connection, card_id: CardId) -> None:
    """Erase the picture of every version of a card: any may be a photo of children."""
    versions = own_cards.c.id.startswith(_stem(card_id))
    db.execute(own_cards.update().where(versions).values(picture=None))


def save_dial(
    db: sa.Connection, name: str, moods: Sequence[Mood], replacing: str | None = None
) -> Dial:
    """Add a dial of the host's own, or replace one.

    Games hold a copy of their dial. An edit keeps the key, which remembered set-ups name.
    """
    dial = make_dial(replacing or f"own-{secrets.token_hex(6)}", name, moods)
    dials = {each.key: each for each in OWN_DIALS.get(db)}
    taken = {each.name.casefold() for each in dials.values() if each.key != dial.key}
    if dial.name.casefold() in taken | set(built_in_dials()):
        raise Refusal("library.dial_name_taken", name=dial.name)
    OWN_DIALS.set(db, tuple((dials | {dial.key: dial}).values()))
    return dial


def delete_dial(db: sa.Connection, key: str) -> None:
    OWN_DIALS.set(db, tuple(dial for dial in OWN_DIALS.get(db) if dial.key != key))


def _leave_out(db: sa.Connection, left_out: Setting[frozenset[str]], item: str, out: bool) -> None:
    before = left_out.get(db)
    left_out.set(db, before | {item} if out else before - {item})


def _stem(card_id: CardId) -> str:
    return card_id[: card_id.rfind("-") + 1]


def _retire(db: sa.Connection, card_id: CardId) -> None:
    """Take a card off the shelf. It is kept only if a game was dealt from it."""
    this = own_cards.c.id == card_id
    retire = own_cards.update().where(this, ~own_cards.c.retired).values(retired=True)
    if not db.execute(retire).rowcount:
        raise Refusal("library.gone")
    db.execute(own_cards.delete().where(this, ~sa.exists().where(events.c.body.contains(card_id))))
    use_card(db, card_id, True)
