"""The situation cards."""

import tomllib
from dataclasses import dataclass
from functools import cache
from typing import Literal, get_args

from core.language import ENGLISH, Text, catalogue
from core.resources import DATA
from core.text import BuiltIn

CardId = str
Theme = Literal["home", "school", "friends", "play", "outings", "fantasy"]
THEMES: tuple[Theme, ...] = get_args(Theme)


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


@cache
def built_in_deck() -> dict[CardId, Card]:
    """The cards of `data/deck.toml`, by id."""
    ids = tomllib.loads((DATA / "deck.toml").read_text(encoding="utf-8"))
    return {card_id: _built_in_card(card_id, theme) for theme in THEMES for card_id in ids[theme]}


def _built_in_card(card_id: CardId, theme: Theme) -> Card:
    file = f"cards/{theme}"

    def text(part: str) -> Text:
        return BuiltIn(file, f"{card_id}.{part}")

    starters = [e for e in catalogue(file, ENGLISH) if e.startswith(f"{card_id}.starters.")]
    return Card(
        card_id,
        theme,
        title=text("title"),
        setting=text("setting"),
        people=(text("people.0"), text("people.1")),
        starters=tuple(BuiltIn(file, entry) for entry in starters),
        question=text("question"),
        alt=text("alt"),
    )
