"""The children show how strong one feeling would be in each situation, and put them in order."""

from collections.abc import Sequence
from typing import Annotated

from msgspec import Meta

from core.language import Text
from core.language.text import message
from core.packs.activities import Activity, Lines, Slide


class Rank(Activity, frozen=True, tag="rank"):
    moods: Annotated[tuple[str, ...], Meta(max_length=1)] = ("angry",)
    situations: Lines = ()

    def slides(self) -> Sequence[Slide]:
        first = Slide(self.heading, beside="scale", moods=self.moods)
        each = [first._replace(heading=one, lead=self.for_class) for one in self.situations]
        together = first._replace(heading=message("unit.put_in_order"), lines=self.situations)
        return [*each, together] if each else [first]

    def to_say(self) -> Sequence[Text]:
        return self.situations
