"""The teacher plays one turn as the protagonist, with a card that the game then leaves out."""

from collections.abc import Sequence
from typing import Self

from msgspec.structs import replace

from core.language import Text
from core.language.text import NOTHING
from core.packs.activities import Activity, Slide, StandIns
from core.packs.deck import CardKey


class Show(Activity, frozen=True, tag="show"):
    card: CardKey = ""
    with_any_card: Text = NOTHING  # for the teacher, once another card stands in

    def slides(self) -> Sequence[Slide]:
        return [Slide(self.heading, card=self.card)]

    def with_cards(self, stand_ins: StandIns) -> Self:
        if self.card not in stand_ins:
            return self
        notes = self.with_any_card or self.for_teacher
        for_few = replace(self.for_few, for_teacher=NOTHING) if self.with_any_card else self.for_few
        return replace(self, card=stand_ins[self.card], for_teacher=notes, for_few=for_few)
