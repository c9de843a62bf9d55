"""Questions for the whole class, beside the feelings that it has chosen so far."""

from collections.abc import Sequence

from core.language import Text
from core.packs.activities import Activity, Lines, Slide


class Talk(Activity, frozen=True, tag="talk"):
    questions: Lines = ()

    def slides(self) -> Sequence[Slide]:
        return [Slide(self.heading, self.questions, beside="chart")]

    def to_say(self) -> Sequence[Text]:
        return self.questions
