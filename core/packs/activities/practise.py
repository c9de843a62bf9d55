"""The whole class does something together, one step to a slide."""

from collections.abc import Sequence

from core.language import Text
from core.packs.activities import Activity, Lines, Slide
from core.packs.deck import CardKey


class Practise(Activity, frozen=True, tag="practise"):
    card: CardKey = ""
    steps: Lines = ()

    def slides(self) -> Sequence[Slide]:
        first = Slide(self.heading, card=self.card, beside="card")
        return [first, *(first._replace(heading=each, lead=self.heading) for each in self.steps)]

    def to_say(self) -> Sequence[Text]:
        return self.steps
