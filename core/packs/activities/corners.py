"""Each corner of the room is a feeling. For each situation, the children go to one."""

from collections.abc import Sequence
from typing import Annotated

from msgspec import Meta

from core.language import Text
from core.packs.activities import Activity, Handout, Lines, Slide


class Corners(Activity, frozen=True, tag="corners"):
    moods: Annotated[tuple[str, ...], Meta(max_length=4)] = ("happy", "scared", "angry", "sad")
    situations: Lines = ()

    def slides(self) -> Sequence[Slide]:
        first = Slide(self.heading, beside="corners", moods=self.moods)
        return [first, *(first._replace(heading=each) for each in self.situations)]

    def to_say(self) -> Sequence[Text]:
        return self.situations

    def handouts(self) -> Sequence[Handout]:
        pairs = filter(None, (self.moods[:2], self.moods[2:]))
        return [Handout("signs", "for_teacher", pair) for pair in pairs]
