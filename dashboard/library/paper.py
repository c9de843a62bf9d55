"""The print kit: all that a class needs to play with no devices."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Literal, TypeVar, get_args

import sqlalchemy as sa

from core.engine.refusal import Refusal
from core.feeling.state import MAX_SEATS
from core.language import Language, Text
from core.language.text import printed_width
from core.packs.built_in import course_of, usual_deck
from core.packs.deck import Card, CardId, PackId
from core.packs.dial import Dial
from core.packs.library import all_cards, allowed_cards, own_pictures, playable_deck
from core.packs.sharing import OWN, contents
from core.packs.shelf import get_pack
from dashboard.drawing.dial import draw_dial
from dashboard.drawing.paper import card_source, face_source, printable
from dashboard.drawing.pictures import card_alt

Part = Literal["cards", "blank-cards", "dials", "camera-dials", "sheets", "rules", "unit"]
PARTS: tuple[Part, ...] = get_args(Part)

USUAL_DIALS = MAX_SEATS
MAX_DIALS = 240

_CARDS_A_PAGE = 6
_MOODS_ON_HALF_A_PAGE = 12

# More text than this, by `_length`, gets smaller type or a page of its own.
_ROOM_ON_A_BACK = 350
_ROOM_BESIDE_A_DIAL = 680
_ROOM_UNDER_A_DIAL = 1000

Item = TypeVar("Item")


@dataclass(frozen=True)
class PaperDeck:
    """The cards to print. By default, the usual ones."""

    cards: Sequence[Card] = field(default_factory=lambda: tuple(usual_deck().values()))
    own_pictures: dict[CardId, bytes] = field(default_factory=dict)

    @classmethod
    def in_play(cls, db: sa.Connection) -> "PaperDeck":
        """The deck as the Library has it: with the host's own cards, without those left out."""
        return cls._of(db, playable_deck(db))

    @classmethod
    def of_pack(cls, db: sa.Connection, pack: PackId) -> "PaperDeck":
        """A pack's cards and its lessons', whether or not games deal from it, but none left out."""
        its_own = (card.id for card in contents(db, pack).cards)
        lessons = course_of(get_pack(db, pack)).values() if pack != OWN else ()
        on_its_shelf = (card.id for card in all_cards(db).values() if card.shelf == pack)
        used = (card for lesson in lessons for card in lesson.every_card)
        return cls._of(db, allowed_cards(db, (*its_own, *on_its_shelf, *used)))

    @classmethod
    def _of(cls, db: sa.Connection, card_ids: Sequence[CardId]) -> "PaperDeck":
        every = all_cards(db)
        cards = [every[each] for each in card_ids]
        return cls(cards, own_pictures(db, cards))

    def picture(self, card: Card) -> str:
        return card_source(card, self.own_pictures)


def cards_html(deck: PaperDeck, language: Language, *, backs: bool = False) -> str:
    """Lay out the cards for printing.

    With `backs`, every second page holds the story starters, for printing on both sides.
    """
    if not deck.cards:
        raise Refusal("print.no_cards")

    def wordy(card: Card) -> bool:
        return _length([*card.starters, card.question], language) > _ROOM_ON_A_BACK

    pages = _pages(deck.cards, _CARDS_A_PAGE)
    return _printable(
        "cards",
        language,
        pages=pages,
        deck=deck,
        alt=card_alt,
        backs=backs,
        wordy=wordy,
    )


def blank_cards_html(language: Language) -> str:
    return _printable("blank-cards", language)


def dials_html(dial: Dial, language: Language, count: int = USUAL_DIALS) -> str:
    texts = [text for mood in dial.moods for text in (mood.word, mood.definition)]
    length = _length(texts, language)
    halves = len(dial) <= _MOODS_ON_HALF_A_PAGE and length <= _ROOM_BESIDE_A_DIAL
    return _printable(
        "dials",
        language,
        pages=_pages(range(count), 2 if halves else 1),
        halves=halves,
        wordy=length > _ROOM_UNDER_A_DIAL,
        dial=dial,
        drawing=draw_dial(dial, language, face_source=face_source),
    )


def sheets_html(dial: Dial, language: Language) -> str:
    """A page for each game, laid out as `core.files.sheet` reads it."""
    return _printable("sheets", language, dial=dial, face=face_source, seats=MAX_SEATS)


def rules_html(language: Language) -> str:
    return _printable("rules", language, face=face_source)


def _printable(part: Part, language: Language, **context: object) -> str:
    sheets = ("drawing/dial", "library/how_to_play", "library/paper")
    return printable(
        f"library/paper/{part}.html", language, *sheets, part=part.replace("-", "_"), **context
    )


def _length(texts: Sequence[Text], language: Language) -> int:
    return sum(printed_width(text[language]) for text in texts)


def _pages(items: Sequence[Item], size: int) -> list[Sequence[Item]]:
    return [items[start : start + size] for start in range(0, len(items), size)]
