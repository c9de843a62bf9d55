"""Partners or small groups act a card out. All the steps stay in view while they do."""

from collections.abc import Sequence

from core.language import Text
from core.packs.activities import Activity, Lines, Slide
from core.packs.deck import CardKey


class ActOut(Activity, frozen=True, tag="act"):
    card: CardKey = ""
    steps: Lines = ()

    def slides(self) -> Sequence[Slide]:
        return [Slide(self.heading, self.steps, card=self.card, beside="card")]

    def to_say(self) -> Sequence[Text]:
        return self.steps
