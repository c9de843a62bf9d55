"""Handing a pack to a colleague, and taking one in."""

from collections.abc import Iterator, Mapping
from functools import cache
from itertools import count
from typing import NamedTuple

import sqlalchemy as sa
from msgspec.structs import replace

from core.engine.calling import NameFinder
from core.engine.refusal import Refusal
from core.language import ENGLISH, Language, Text, translate
from core.language.text import message
from core.packs import library
from core.packs.built_in import built_in_deck, built_in_packs
from core.packs.deck import THEMES, Card, CardDraft, CardKey, PackId, is_own
from core.packs.dial import Dial
from core.packs.homemade import MAX_TITLE
from core.packs.pack import (
    FORMAT,
    DialDraft,
    Item,
    Pack,
    PackAndImages,
    lessons_renamed,
    local_id,
    with_ids,
)
from core.packs.shelf import (
    Brought,
    StoredPack,
    all_packs,
    drop_pack,
    get_pack,
    lessons_using,
    pack_of_each,
    put_pack,
    stored_packs,
)
from core.packs.words import FieldPath, field_of, texts_in, values_in, wordings
from core.store.erasure import everybody
from core.store.schema import history_mark

OWN: PackId = "own"  # the cards and dials that the host has made


class Contents(NamedTuple):
    """A pack with the cards and dials that go with it, whatever their keys."""

    pack: Pack
    cards: list[Card]
    dials: list[Dial]


class NameInPack(NamedTuple):
    item: Text  # the title of the card, dial or lesson
    text: str


def pack_ids(db: sa.Connection) -> list[PackId]:
    own = contents(db, OWN)
    return [*all_packs(db), *([OWN] if own.cards or own.dials else [])]


def contents(db: sa.Connection, pack_id: PackId) -> Contents:
    """Gather a pack. A stored one brings its lessons' cards and dials, unless they are ours."""
    cards = {card.key: card for card in library.all_cards(db).values()}
    dials, brought_by = library.all_dials(db), pack_of_each(db)
    if pack_id == OWN:
        # Its file must not pass for a colleague's own, and a later one must count as newer.
        line, commits = db.execute(sa.select(history_mark.c.line, history_mark.c.step)).one()
        pack = Pack(FORMAT, f"cards-{line[:8]}", message("pack.own"), version=commits + 1)
        keys = {key for key in (*cards, *dials) if is_own(key) and key not in brought_by}
    elif (pack := get_pack(db, pack_id)).id in built_in_packs():
        keys = {each.id for each in pack.cards} | {each.id for each in pack.dials}
    else:
        used = (key for each in pack.lessons for key in (each.dial, *each.every_card, *each.spares))
        keys = {*filter(is_own, used), *(key for key, by in brought_by.items() if by == pack_id)}
    return Contents(
        pack,
        [card for key, card in cards.items() if key in keys],
        [dial for key, dial in dials.items() if key in keys],
    )


def gather(db: sa.Connection, pack_id: PackId) -> PackAndImages:
    """Make a pack stand alone, as its file holds it. Nothing of any group or game is read."""
    pack, cards, dials = contents(db, pack_id)
    stored = stored_packs(db).get(pack_id)
    brought = stored.brought if stored else Brought()
    ids: dict[Item, Mapping[str, str]] = {
        "cards": _ids_in_file("card", [card.key for card in cards], brought.cards),
        "dials": _ids_in_file("dial", [dial.key for dial in dials], brought.dials),
        "lessons": {each.id: local_id(each.id) for each in pack.lessons},
    }
    photos = library.own_pictures(db, cards)
    paths = {card.id: f"pictures/{ids['cards'][card.key]}.jpg" for card in cards if card.has_photo}
    if pack_id not in built_in_packs():
        drafts = (_draft(db, card, paths.get(card.id)) for card in cards)
        here = {*built_in_deck(), *(card.key for card in cards)}
        pack = replace(
            pack,
            cards=tuple(drafts),
            lessons=tuple(
                replace(each.using(here, ()), spares=tuple(filter(here.__contains__, each.spares)))
                for each in pack.lessons
            ),
        )
    pack = with_ids(replace(pack, dials=tuple(map(DialDraft.of, dials))), ids)
    return PackAndImages(pack, {paths[card]: photo for card, photo in photos.items()})


def names_in(db: sa.Connection, pack: Pack) -> list[NameInPack]:
    """Find where a pack's text names someone whom this computer knows. Our own words never do."""
    names = NameFinder({player: each.names for player, each in everybody(db).items()})
    return list(
        dict.fromkeys(
            NameInPack(getattr(pack, str(at[0]))[at[1]].title if at[1:] else pack.title, text)
            for at, text in _wordings_in(pack)
            if names.may_be_in(text) and names.are_in(text) and text not in _our_wordings()
        )
    )


def id_here(pack: Pack) -> PackId:
    """Give the id that a pack's file gets here. Nothing takes the place of what is built in."""
    return f"{pack.id}-copy" if pack.id in (OWN, *built_in_packs(), *THEMES) else pack.id


def replaced_by(db: sa.Connection, pack: Pack) -> Pack | None:
    """Find the version that adding a pack would replace, or refuse one that is not newer.

    An added pack also gives way to the same version, as its author may have left that unchanged.
    """
    if (older := stored_packs(db).get(id_here(pack))) is None:
        return None
    if older.pack.version > pack.version:
        raise Refusal("pack.older", pack=pack.title, has=older.pack.version, version=pack.version)
    if older.is_hers and older.pack.version == pack.version:
        raise Refusal("pack.made_here", pack=pack.title)
    return older.pack


def add_pack(db: sa.Connection, file: PackAndImages, language: Language) -> Pack:
    """Put a pack in the Library, in place of any older version. A dial is named in `language`."""
    pack_id, replaced = id_here(file.pack), replaced_by(db, file.pack)
    older = stored_packs(db)[pack_id] if replaced else StoredPack(file.pack, False, Brought())
    here = {card.key: card for card in library.all_cards(db).values()}
    cards = {
        each.id: _add_card(db, each, file.images, here.get(older.brought.cards.get(each.id, "")))
        for each in file.pack.cards
    }
    dials = {
        each.id: _add_dial(db, each, older.brought.dials.get(each.id), language)
        for each in file.pack.dials
    }
    pack = lessons_renamed(with_ids(file.pack, {"cards": cards, "dials": dials}), pack_id)
    pack = replace(pack, cards=(), dials=())
    if not older.is_hers and pack.title[ENGLISH] == translate("pack.my_lessons", ENGLISH):
        pack = replace(pack, title=message("pack.colleagues_lessons"))
    put_pack(db, StoredPack(pack, older.is_hers, Brought(cards, dials)))
    _clear_away(db, older, staying={*cards.values(), *dials.values()})
    return pack


def remove_pack(db: sa.Connection, pack_id: PackId) -> Pack:
    """Take a pack out of the Library. Sessions keep their lesson, and games their cards."""
    if pack_id == OWN or (pack := get_pack(db, pack_id)).id in built_in_packs():
        raise Refusal("pack.stays", pack=pack_id)
    stored = stored_packs(db)[pack_id]
    drop_pack(db, pack_id)
    library.use_shelf(db, pack_id, False)
    _clear_away(db, stored, staying=set())
    return pack


def _ids_in_file(kind: str, keys: list[str], brought: Mapping[str, str]) -> dict[str, str]:
    came_as = {key: its_id for its_id, key in brought.items()}
    made = {key: f"{kind}-{key.split('-')[1]}" if is_own(key) else local_id(key) for key in keys}
    return {key: came_as.get(key) or made[key] + "-2" * (made[key] in brought) for key in keys}


def _draft(db: sa.Connection, card: Card, photo_path: str | None) -> CardDraft:
    draft = library.own_draft(db, card.id)
    return replace(draft, id=card.key, picture=photo_path or draft.picture)


def _wordings_in(pack: Pack) -> Iterator[tuple[FieldPath, str]]:
    for place, text in texts_in(pack):
        yield from ((place, each) for each in wordings(text))
    for place, value in values_in(pack.dials, ("dials",)):
        if field_of(place) in ("word", "definition"):
            yield place, value


@cache
def _our_wordings() -> set[str]:
    return {text for pack in built_in_packs().values() for _, text in _wordings_in(pack)}


def _add_card(
    db: sa.Connection, draft: CardDraft, images: Mapping[str, bytes], older: Card | None
) -> CardKey:
    photo = images.get(draft.picture)
    draft = replace(draft, id="", picture="" if photo else draft.picture)
    if older and (library.own_draft(db, older.id), library.own_picture(db, older.id)) == (
        draft,
        photo,
    ):
        return older.key
    return library.save_card(db, draft, photo, older.id if older else None).key


def _add_dial(db: sa.Connection, draft: DialDraft, older: str | None, language: Language) -> str:
    title = (draft.title or Dial("0", draft.moods).label)[language]
    names = (f"{title[: MAX_TITLE - 4]} {n}" if n > 1 else title for n in count(1))
    taken = library.dial_names_taken(db, besides=older)
    name = next(each for each in names if each.casefold() not in taken)
    return library.save_dial(db, name, draft.moods, older).key


def _clear_away(db: sa.Connection, gone: StoredPack, staying: set[str]) -> None:
    """Drop what an added pack brought. What a lesson of hers uses stays, as her own."""
    if gone.is_hers:
        return
    needed = staying | lessons_using(db).keys()
    cards = set(gone.brought.cards.values()) - needed
    for card in library.all_cards(db).values():
        if card.key in cards:
            library.retire_card(db, card.id)
    for dial in set(gone.brought.dials.values()) - needed:
        library.delete_dial(db, dial)
