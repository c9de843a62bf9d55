"""The situation cards."""

import tomllib
from dataclasses import dataclass
from functools import cache
from typing import Literal, get_args

from core.language import Text
from core.language.text import BuiltIn, built_in_list
from core.resources import DATA

CardId = str
Theme = Literal["home", "school", "friends", "play", "outings", "fantasy", "real_life"]
THEMES: tuple[Theme, ...] = get_args(Theme)
PACKS: frozenset[Theme] = frozenset({"real_life"})  # themes that are dealt only once chosen


@dataclass(frozen=True)
class Card:
    id: CardId  # games store it, so it never changes
    theme: Theme
    title: Text
    setting: Text
    people: tuple[Text, Text]  # left and right in the picture
    starters: tuple[Text, ...]
    question: Text
    alt: Text  # what the picture shows
    for_grown_ups: tuple[Text, ...] = ()  # starters for a game night


@cache
def built_in_deck() -> dict[CardId, Card]:
    """The cards of `data/deck.toml`, by id, with those of the packs."""
    ids = tomllib.loads((DATA / "deck.toml").read_text(encoding="utf-8"))
    return {card_id: _built_in_card(card_id, theme) for theme in THEMES for card_id in ids[theme]}


def usual_deck() -> dict[CardId, Card]:
    """The built-in cards that are dealt when the host has chosen nothing."""
    return {card.id: card for card in built_in_deck().values() if card.theme not in PACKS}


def _built_in_card(card_id: CardId, theme: Theme) -> Card:
    file = f"cards/{theme}"

    def text(part: str) -> Text:
        return BuiltIn(file, f"{card_id}.{part}")

    return Card(
        card_id,
        theme,
        title=text("title"),
        setting=text("setting"),
        people=(text("people.0"), text("people.1")),
        starters=built_in_list(file, f"{card_id}.starters"),
        question=text("question"),
        alt=text("alt"),
        for_grown_ups=(BuiltIn("grown_ups", card_id),),
    )
