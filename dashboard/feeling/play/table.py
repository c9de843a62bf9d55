"""One table, as the host's screens need it."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property, partial

from core.engine.names import Names
from core.feeling.commands import Command, CorrectDial, PlayOn
from core.feeling.hosting.actions import revise
from core.feeling.hosting.session import HostedSession
from core.feeling.rules import RULES
from core.feeling.views import View
from core.feeling.wording import instruction, newcomers
from core.packs.deck import Card
from core.packs.library import find_card
from core.store.log import GameId
from dashboard.drawing.pictures import card_image
from dashboard.shell.context import language, store
from dashboard.shell.feedback import refusals_noted


@dataclass(frozen=True)
class HostedTable:
    """A table as the host may see it, with the way to send it commands."""

    hosted: HostedSession
    id: GameId
    view: View
    names: Names

    @property
    def is_over(self) -> bool:
        return self.view.status == "over"

    @property
    def number(self) -> int:
        return self.hosted.session.games.index(self.id) + 1

    @property
    def name(self) -> str:
        return self.hosted.session.table_name(self.number, language())

    @property
    def position(self) -> str:
        """The table and deal, for widget keys: a click for this deal must not reach the next."""
        return f"{self.id}_{self.view.deal}"

    @property
    def draft(self) -> str:
        """Name what is half entered for this deal. A restored backup can reuse a game's id."""
        return f"{self.hosted.session.started_at}_{self.position}"

    @property
    def instruction(self) -> str:
        return instruction(self.view, self.names, language())

    @property
    def newcomers(self) -> str:
        return newcomers(self.view, self.names, language())

    @cached_property
    def card(self) -> Card | None:
        with store().read() as db:
            return find_card(db, self.view.card)

    @property
    def picture(self) -> dict[str, str]:
        return card_image(self.card, self.view.character, language())

    def send(self, command: Command) -> None:
        """Send a command from a widget's callback, and note any refusal."""
        with refusals_noted(self.names):
            if isinstance(command, CorrectDial | PlayOn):
                store().run(revise, self.hosted.session.id, self.id, command)
            else:
                store().send(RULES, self.id, command)

    def sends(self, command: Command) -> Callable[[], None]:
        """Make a callback that sends the command as it was when the host saw the button."""
        return partial(self.send, command)
