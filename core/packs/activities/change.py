"""The class shows a feeling for a story. Then one thing in it changes, and they show one again."""

from collections.abc import Sequence
from typing import Self

from msgspec.structs import replace

from core.language import Text
from core.language.text import NOTHING, message
from core.packs.activities import Activity, ForFew, Lines, Slide, StandIns
from core.packs.deck import CardKey


class ChangeOneThing(Activity, frozen=True, tag="change"):
    card: CardKey = ""
    story: Text = NOTHING
    changes: Lines = ()

    def slides(self) -> Sequence[Slide]:
        changed = (Slide(each, lead=self.story, card=self.card) for each in self.changes)
        return [Slide(self.story or self.heading, lead=self.for_class, card=self.card), *changed]

    def to_say(self) -> Sequence[Text]:
        return [each for each in (self.story, *self.changes) if each]

    def with_cards(self, stand_ins: StandIns) -> Self:
        """The story and its notes belong to the card, so for another the class makes one up."""
        if self.card not in stand_ins:
            return self
        return replace(
            self,
            card=stand_ins[self.card],
            story=message("unit.any_story"),
            changes=(message("unit.any_change"),) * len(self.changes),
            for_class=NOTHING,
            for_teacher=message("unit.any_story_notes"),
            for_few=ForFew(),
        )
