"""The game itself, with the lesson's dial and cards. It stands still in all other activities."""

from collections.abc import Sequence

from core.language import Text
from core.language.text import NOTHING, message
from core.packs.activities import Activity, Handout, Slide


class Playing(Activity, frozen=True, tag="play"):
    before_dials: Text = NOTHING  # what the class does between each story and its dials
    after_reveal: Text = NOTHING
    asks_what_helps: bool = False  # whether each reveal goes on to ideas for its feeling

    def slides(self) -> Sequence[Slide]:
        """Sum it up for the Library. In class, the game's own screens have these words."""
        return [Slide(self.heading, self.to_say())]

    def to_say(self) -> Sequence[Text]:
        moments = {"unit.before_dials": self.before_dials, "unit.after_reveal": self.after_reveal}
        return [
            message("unit.at_moment", moment=message(moment), words=words)
            for moment, words in moments.items()
            if words
        ]

    def handouts(self) -> Sequence[Handout]:
        return [Handout("ideas", "for_each_table")] if self.asks_what_helps else []
