"""The cards and dials on offer: the built-in ones and the host's own."""

import secrets
from collections.abc import Iterable, Sequence

import msgspec
import sqlalchemy as sa

from core.engine.refusal import Refusal
from core.packs.deck import PACKS, Card, CardId, Theme, built_in_deck
from core.packs.dial import Dial, Mood, built_in_dials
from core.packs.homemade import CardDraft, make_card, make_dial
from core.store.erasure import CardPictures, Erasure, drop_pictures
from core.store.schema import events, own_cards
from core.store.settings import Setting

LEFT_OUT_CARDS: Setting[frozenset[str]] = Setting("left_out_cards", frozenset[str], frozenset())
LEFT_OUT_THEMES: Setting[frozenset[str]] = Setting("left_out_themes", frozenset[str], frozenset())
CHOSEN_PACKS: Setting[frozenset[str]] = Setting("chosen_packs", frozenset[str], frozenset())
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
    """List the cards that an ordinary game deals from."""
    return _without(all_cards(db).values(), LEFT_OUT_CARDS.get(db), unused_themes(db))


def allowed_cards(db: sa.Connection, wanted: Iterable[CardId]) -> tuple[CardId, ...]:
    """Drop from cards that were asked for by name, as a lesson's are, those that are left out.

    Asking for a pack's card is choosing it, so the pack itself need not be in use.
    """
    cards = all_cards(db)
    found = (cards[card_id] for card_id in wanted if card_id in cards)
    return _without(found, LEFT_OUT_CARDS.get(db), LEFT_OUT_THEMES.get(db))


def unused_themes(db: sa.Connection) -> frozenset[str]:
    """Get the themes that are left out, and the packs that are not chosen."""
    return LEFT_OUT_THEMES.get(db) | (PACKS - CHOSEN_PACKS.get(db))


def all_dials(db: sa.Connection) -> dict[str, Dial]:
    return built_in_dials() | {dial.key: dial for dial in OWN_DIALS.get(db)}


def use_card(db: sa.Connection, card_id: CardId, used: bool) -> None:
    _set_member(db, LEFT_OUT_CARDS, card_id, not used)


def use_theme(db: sa.Connection, theme: Theme, used: bool) -> None:
    """Put a theme in the deck, or leave it out.

    Cards that were left out one by one stay out when their theme comes back.
    """
    if theme in PACKS:
        _set_member(db, CHOSEN_PACKS, theme, used)
    else:
        _set_member(db, LEFT_OUT_THEMES, theme, not used)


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


def delete_card(db: sa.Connection, card_id: CardId) -> Erasure:
    """Delete a card of the host's own. Games keep its words, but no picture."""
    erased = erase_pictures(db, card_id)
    _retire(db, card_id)
    return erased


def erase_pictures(db: sa.Connection, card_id: CardId) -> Erasure:
    """Erase the picture of every version of a card: any may be a photo of children."""
    erased = Erasure(pictures=CardPictures.of(db, _stem(card_id)))
    drop_pictures(db, _stem(card_id))
    return erased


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


def _without(
    cards: Iterable[Card], card_ids: frozenset[str], themes: frozenset[str]
) -> tuple[CardId, ...]:
    return tuple(card.id for card in cards if not (card.id in card_ids or card.theme in themes))


def _set_member(db: sa.Connection, items: Setting[frozenset[str]], item: str, member: bool) -> None:
    before = items.get(db)
    items.set(db, before | {item} if member else before - {item})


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
