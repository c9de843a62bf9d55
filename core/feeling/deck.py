"""The situation cards."""

import tomllib
from functools import cache
from typing import Literal, get_args

import msgspec

from core.language import Words
from core.resources import DATA

CardId = str
Theme = Literal["home", "school", "friends", "play", "outings", "fantasy"]
THEMES: tuple[Theme, ...] = get_args(Theme)


class Card(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    id: CardId  # games store it, so it never changes
    theme: Theme
    title: Words
    setting: Words
    people: tuple[Words, Words]  # left and right in the picture
    starters: tuple[Words, ...]
    question: Words


@cache
def built_in_deck() -> dict[CardId, Card]:
    """The cards of `data/deck`, which has one file a theme."""
    deck = {}
    for theme in THEMES:
        entries = tomllib.loads((DATA / "deck" / f"{theme}.toml").read_text(encoding="utf-8"))
        for card_id, entry in entries.items():
            deck[card_id] = msgspec.convert({"id": card_id, "theme": theme, **entry}, Card)
    return deck
