"""A session's tables as the stage may see them, and the orders that go straight to a game."""

from dataclasses import dataclass
from functools import cached_property

from markupsafe import Markup
from msgspec.structs import replace

from core.engine.audience import HOST
from core.engine.refusal import Refusal
from core.feeling import commands as c
from core.feeling.hosting import actions
from core.feeling.hosting.session import HostedSession
from core.feeling.rules import RULES
from core.feeling.state import Undoable
from core.feeling.views import View, view
from core.feeling.wording import instruction, made_up_cast, newcomers, people
from core.lessons.taught import play_of
from core.packs.activities.play import Playing
from core.packs.deck import Card
from core.packs.library import find_card
from core.packs.second_words import with_second_words
from core.store.log import GameId
from dashboard.drawing.pictures import card_image, face_url
from dashboard.stage.look import Look
from dashboard.stage.orders import Orders, be_done_with, order
from dashboard.stage.screen import Control

ORDERS = Orders()


@dataclass(frozen=True)
class StagedTable:
    look: Look
    id: GameId
    view: View

    @property
    def is_over(self) -> bool:
        return self.view.status == "over"

    @property
    def is_one_of_several(self) -> bool:
        return len(self.look.session.games) > 1

    @property
    def number(self) -> int:
        return self.look.session.games.index(self.id) + 1

    @property
    def name(self) -> str:
        return self.look.session.table_name(self.number, self.look.language)

    @property
    def protagonist(self) -> str:
        return self.look.names[self.view.roles.protagonist]

    @property
    def instruction(self) -> str:
        return instruction(self.view, self.look.names, self.look.language, self.card)

    @property
    def people(self) -> list[str]:
        return (
            people(self.view, self.card, self.look.names, self.look.language) if self.card else []
        )

    @property
    def is_made_up(self) -> bool:
        return bool(made_up_cast(self.view, self.card, self.look.names, self.look.language))

    @property
    def play(self) -> Playing:
        return play_of(self.look.session)

    @property
    def newcomers(self) -> str:
        return newcomers(self.view, self.look.names, self.look.language)

    @cached_property
    def card(self) -> Card | None:
        with self.look.store.read() as db:
            return find_card(db, self.view.card)

    @property
    def picture(self) -> dict[str, str]:
        return card_image(self.card, self.view.character, self.look.language)

    @property
    def undo(self) -> Control | None:
        if self.view.undoes is None:
            return None
        taking_back = order(undo, table=self.id, version=self.view.version)
        return Control(self.look.t(f"play.undo_{self.view.undoes}"), taking_back)

    def back_over(self, *harmless: Undoable) -> Control | None:
        """Offer an undo as going back, if what it would take back is one of these."""
        undo = self.undo if self.view.undoes in harmless else None
        return undo and undo._replace(label=self.look.t("play.back"))

    def key(self, screen: str) -> str:
        return f"{screen} {self.id} {self.view.deal}"

    def tells(self, command: c.TurnCommand | c.PlayOn) -> str:
        return order(tell, table=self.id, command=command)

    def render(self, template: str, /, **context: object) -> Markup:
        """Fill in a template. It also gets this `table`, its `view`, and the commands as `c`."""
        ours = {"table": self, "view": self.view, "names": self.look.names, "c": c}
        return self.look.render(template, face_url=face_url, **ours, **context)


def hosted_session(look: Look) -> HostedSession:
    return HostedSession(look.store, look.session)


def staged_tables(look: Look) -> list[StagedTable]:
    games = look.once(hosted_session).tables()
    seen = {id_: view(game, HOST, look.now) for id_, game in games.items()}
    return [StagedTable(look, id_, _with_second_words(each, look)) for id_, each in seen.items()]


def _with_second_words(seen: View, look: Look) -> View:
    dial = with_second_words(seen.setup.dial, look.second_words, look.language)
    return replace(seen, setup=replace(seen.setup, dial=dial))


def opened_table(look: Look) -> StagedTable | None:
    """Find the table that a window shows: the only one, or the one that the host has opened."""
    tables = look.once(staged_tables)
    number = look.window.table if len(look.session.games) > 1 else 1
    return next((table for table in tables if table.number == number), None)


def table_at(look: Look, game: GameId, deal: int | None = None) -> StagedTable:
    """Find the table that an order names, as long as it is still at the `deal` that was shown."""
    for table in staged_tables(look):
        if table.id == game and deal in (None, table.view.deal):
            return table
    raise Refusal("game.stale")


def all_tables(look: Look) -> Control:
    return Control(look.t("play.all_tables"), order(open_table, number=None))


@ORDERS.add
def open_table(look: Look, *, number: int | None) -> None:
    look.window.table = number


@ORDERS.add
def tell(look: Look, *, table: GameId, command: c.TurnCommand | c.PlayOn) -> None:
    if table not in look.session.games:
        raise Refusal("game.stale")
    if isinstance(command, c.PlayOn):
        look.store.run(actions.revise, look.session.id, table, command)
    else:
        look.store.send(RULES, table, command)


@ORDERS.add
def tell_all(look: Look, *, command: c.ClockCommand | c.SetPace | c.SetScoring | c.End) -> None:
    session = look.session
    with look.store.unit_of_work(shared_rows=False) as work:
        actions.tell_all(work, session.id, command)


@ORDERS.add
def start_game(look: Look) -> None:
    """Start a game that people have been joining. It waits for no more devices."""
    tell_all(look, command=c.Pause(False))
    be_done_with(look, slide="invitation")


@ORDERS.add
def undo(look: Look, *, table: GameId, version: int) -> None:
    undoes = table_at(look, table).view.undoes
    session, may_unseat = look.session, undoes in ("joining", "leaving", "ending", "correction")
    with look.store.unit_of_work(shared_rows=may_unseat) as work:
        actions.undo(work, session.id, table, version)
