"""The situation cards."""

from dataclasses import dataclass
from typing import Annotated, Literal, get_args

from msgspec import Meta

from core.language import Text
from core.language.text import NOTHING, message
from core.packs.words import PackPart

CardId = str  # games store it. Each edit of a host's card gets a new one: `own-<serial>-<version>`
CardKey = str  # what a card's versions share, and so what a lesson holds
PackId = str
Theme = Literal["home", "school", "friends", "play", "outings", "fantasy", "real_life"]
THEMES: tuple[Theme, ...] = get_args(Theme)
USUAL_THEMES = THEMES[:-1]  # ordinary games deal from any other shelf only once it is chosen

ANY_PICTURE = "two-children"


@dataclass(frozen=True)
class Card:
    id: CardId
    theme: Theme
    shelf: str  # where the Library keeps it: with its theme, or its pack
    title: Text
    setting: Text
    people: tuple[Text, Text]  # left and right in the picture
    starters: tuple[Text, ...]
    question: Text
    alt: Text  # what the picture shows
    for_grown_ups: tuple[Text, ...]  # starters for a game night
    picture: str  # the name of one of ours
    has_photo: bool  # which is shown in its place
    made_up: bool  # no real child is cast as one of its people

    @property
    def key(self) -> CardKey:
        return key_of(self.id)


def is_own(card_id: CardId) -> bool:
    return card_id.startswith("own-")


def key_of(card_id: CardId) -> CardKey:
    return card_id[: card_id.rfind("-") + 1] if is_own(card_id) else card_id


class CardDraft(PackPart, frozen=True):
    """A card as it was written, in a pack or in the Library. Only the title is needed."""

    title: Text
    theme: Theme = "friends"
    people: tuple[Text, Text] = (NOTHING, NOTHING)
    starters: Annotated[tuple[Text, ...], Meta(max_length=3)] = ()
    question: Text = NOTHING
    setting: Text = NOTHING
    alt: Text = NOTHING
    grown_ups: Text = NOTHING
    picture: str = ""  # the name of one of ours, or in a pack's file the path of an image
    made_up: bool = False
    id: str = ""  # in its pack

    def as_card(self, card_id: CardId, pack: PackId = "", *, has_photo: bool = False) -> Card:
        """Make the card, with our own words and picture standing in for what was left empty."""
        left, right = self.people
        return Card(
            card_id,
            self.theme,
            shelf=pack or self.theme,
            title=self.title,
            setting=self.setting,
            people=(left or message("library.usual_left"), right or message("library.usual_right")),
            starters=self.starters,
            question=self.question or message("library.usual_question"),
            alt=self.alt or self.title,
            for_grown_ups=(self.grown_ups,) if self.grown_ups else (),
            picture=self.picture or ANY_PICTURE,
            has_photo=has_photo,
            made_up=self.made_up,
        )
