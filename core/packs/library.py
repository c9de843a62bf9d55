"""The cards and dials on offer: the built-in ones, the host's own, and those of added packs."""

import secrets
from collections.abc import Iterable, Sequence
from functools import lru_cache

import sqlalchemy as sa

from core.engine.refusal import Refusal
from core.packs.built_in import built_in_deck, built_in_dials
from core.packs.deck import USUAL_THEMES, Card, CardDraft, CardId, CardKey, PackId, key_of
from core.packs.dial import Dial, Mood
from core.packs.homemade import checked_card, make_dial
from core.packs.shelf import lessons_using, pack_of_each
from core.packs.words import from_stored, to_stored
from core.store.erasure import CardPictures, Erasure, drop_pictures
from core.store.schema import events, own_cards
from core.store.settings import Setting

LEFT_OUT_CARDS: Setting[frozenset[str]] = Setting("left_out_cards", frozenset[str], frozenset())
LEFT_OUT_THEMES: Setting[frozenset[str]] = Setting("left_out_themes", frozenset[str], frozenset())
CHOSEN_PACKS: Setting[frozenset[str]] = Setting("chosen_packs", frozenset[str], frozenset())
OWN_DIALS: Setting[tuple[Dial, ...]] = Setting("own_dials", tuple[Dial, ...], ())
# A lesson may still hold the key of a deleted card, so no serial is given twice.
_LAST_SERIAL: Setting[int] = Setting("last_card_serial", int, 0)

_OWN_CARDS = sa.select(own_cards.c.id, own_cards.c.body, own_cards.c.picture.is_not(None))


def all_cards(db: sa.Connection, *, retired_too: bool = False) -> dict[CardId, Card]:
    """Get every card. Played games may hold retired ones, so looking back needs `retired_too`."""
    query = _OWN_CARDS if retired_too else _OWN_CARDS.where(~own_cards.c.retired)
    rows = db.execute(query.order_by(own_cards.c.id)).all()
    packs = pack_of_each(db) if rows else {}
    return built_in_deck() | {row.id: _card(*row, packs.get(key_of(row.id), "")) for row in rows}


def find_card(db: sa.Connection, card_id: CardId | None) -> Card | None:
    """Find a turn's card, retired or not. A turn with a physical card has none."""
    if card_id is None or card_id in built_in_deck():
        return built_in_deck().get(card_id or "")
    row = db.execute(_OWN_CARDS.where(own_cards.c.id == card_id)).first()
    return _card(*row, "") if row else None


def own_draft(db: sa.Connection, card_id: CardId) -> CardDraft:
    body = db.scalar(sa.select(own_cards.c.body).where(own_cards.c.id == card_id))
    if body is None:
        raise Refusal("library.gone")
    return from_stored(body, CardDraft)


def own_picture(db: sa.Connection, card_id: CardId) -> bytes | None:
    """Get a card's JPEG, if it has one."""
    picture: bytes | None = db.scalar(
        sa.select(own_cards.c.picture).where(own_cards.c.id == card_id)
    )
    return picture


def own_pictures(db: sa.Connection, cards: Iterable[Card]) -> dict[CardId, bytes]:
    return {card.id: own_picture(db, card.id) or b"" for card in cards if card.has_photo}


def allowed_deck(db: sa.Connection) -> dict[CardKey, Card]:
    """Get the cards that are not left out. A lesson may use them, even from a pack not in use."""
    cards, shelves = LEFT_OUT_CARDS.get(db), LEFT_OUT_THEMES.get(db)
    every = all_cards(db).values()
    return {card.key: card for card in every if not (card.id in cards or card.shelf in shelves)}


def allowed_cards(db: sa.Connection, wanted: Iterable[CardId | CardKey]) -> tuple[CardId, ...]:
    """Give today's version of each card that was asked for by name, unless it is left out."""
    deck = allowed_deck(db)
    return tuple(deck[key].id for key in dict.fromkeys(map(key_of, wanted)) if key in deck)


def playable_deck(db: sa.Connection) -> tuple[CardId, ...]:
    """List the cards that an ordinary game deals from."""
    shelves = used_shelves(db)
    return tuple(card.id for card in allowed_deck(db).values() if card.shelf in shelves)


def used_shelves(db: sa.Connection) -> frozenset[str]:
    """Get the themes that are not left out, and the packs that are chosen."""
    return CHOSEN_PACKS.get(db) | (frozenset(USUAL_THEMES) - LEFT_OUT_THEMES.get(db))


def all_dials(db: sa.Connection) -> dict[str, Dial]:
    return built_in_dials() | {dial.key: dial for dial in OWN_DIALS.get(db)}


def use_card(db: sa.Connection, card_id: CardId, used: bool) -> None:
    _set_member(db, LEFT_OUT_CARDS, card_id, not used)


def use_shelf(db: sa.Connection, shelf: str, used: bool) -> None:
    """Put a theme or a pack in the deck, or leave it out.

    Cards that were left out one by one stay out when their shelf comes back.
    """
    if shelf in USUAL_THEMES:
        _set_member(db, LEFT_OUT_THEMES, shelf, not used)
    else:
        _set_member(db, CHOSEN_PACKS, shelf, used)


def save_card(
    db: sa.Connection, draft: CardDraft, picture: bytes | None, replacing: CardId | None = None
) -> Card:
    """Add a card, or replace one. An edit gets a new id, so games keep what they were dealt."""
    draft = checked_card(draft)
    card_id = (key_of(replacing) if replacing else _new_key(db)) + secrets.token_hex(6)
    if replacing is not None:
        use_card(db, card_id, replacing not in LEFT_OUT_CARDS.get(db))
        retire_card(db, replacing)
    row = {"id": card_id, "body": to_stored(draft), "picture": picture, "retired": False}
    db.execute(own_cards.insert(), row)
    return draft.as_card(card_id, has_photo=picture is not None)


def delete_card(db: sa.Connection, card_id: CardId) -> Erasure:
    """Delete a card of the host's own. Games keep its words, but no picture."""
    erased = erase_pictures(db, card_id)
    retire_card(db, card_id)
    return erased


def erase_pictures(db: sa.Connection, card_id: CardId) -> Erasure:
    """Erase the picture of every version of a card: any may be a photo of children."""
    erased = Erasure(pictures=CardPictures.of(db, key_of(card_id)))
    drop_pictures(db, key_of(card_id))
    return erased


def retire_card(db: sa.Connection, card_id: CardId) -> None:
    """Take a card off the shelf. It is kept only if a game was dealt from it."""
    this = own_cards.c.id == card_id
    retire = own_cards.update().where(this, ~own_cards.c.retired).values(retired=True)
    if not db.execute(retire).rowcount:
        raise Refusal("library.gone")
    _LAST_SERIAL.set(db, _last_serial(db))
    db.execute(own_cards.delete().where(this, ~sa.exists().where(events.c.body.contains(card_id))))
    use_card(db, card_id, True)


def save_dial(
    db: sa.Connection, name: str, moods: Sequence[Mood], replacing: str | None = None
) -> Dial:
    """Add a dial, or replace one.

    Games hold a copy of their dial. An edit keeps the key, which lessons and set-ups name.
    """
    dial = make_dial(replacing or f"own-{secrets.token_hex(6)}", name, moods)
    if dial.name.casefold() in dial_names_taken(db, besides=dial.key):
        raise Refusal("library.dial_name_taken", name=dial.name)
    dials = {each.key: each for each in OWN_DIALS.get(db)}
    OWN_DIALS.set(db, tuple((dials | {dial.key: dial}).values()))
    return dial


def dial_names_taken(db: sa.Connection, *, besides: str | None) -> set[str]:
    return {(each.name or key).casefold() for key, each in all_dials(db).items() if key != besides}


def delete_dial(db: sa.Connection, key: str) -> None:
    if lesson := lessons_using(db).get(key):
        raise Refusal("library.dial_in_use", lesson=lesson.title)
    OWN_DIALS.set(db, tuple(dial for dial in OWN_DIALS.get(db) if dial.key != key))


@lru_cache(maxsize=2048)
def _card(card_id: CardId, body: str, has_photo: bool, pack: PackId) -> Card:
    return from_stored(body, CardDraft).as_card(card_id, pack, has_photo=has_photo)


def _new_key(db: sa.Connection) -> CardKey:
    return f"own-{_last_serial(db) + 1:05}-"


def _last_serial(db: sa.Connection) -> int:
    latest = db.scalar(sa.select(sa.func.max(own_cards.c.id)))
    return max(int(latest.split("-")[1]) if latest else 0, _LAST_SERIAL.get(db))


def _set_member(db: sa.Connection, items: Setting[frozenset[str]], item: str, member: bool) -> None:
    before = items.get(db)
    items.set(db, before | {item} if member else before - {item})
