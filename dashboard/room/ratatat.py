"""Rat-a-Tat Cat in the room: what a seat may do, and what its device is sent."""

from collections.abc import Sequence

from msgspec.structs import asdict

from core.ratatat import commands as do
from core.ratatat.cards import COPIES
from core.ratatat.events import Event
from core.ratatat.match import RULES
from core.ratatat.state import Match
from core.ratatat.views import view
from core.ratatat.wording import deed_words, headline, marked_places
from core.refusal import Refusal
from core.rules import Moment, PlayerId
from core.store.sessions import Session
from core.store.store import Store
from dashboard.markup.ratatat import card_name, draw_table, playing_card_url
from dashboard.markup.render import render
from dashboard.room.game import Holding, RoomGame, Scene


class RatATat(RoomGame[Match, do.Command, Event]):
    name = "ratatat"
    title = "app.tab_ratatat"
    command_type = do.Deal | do.Play
    rules = RULES

    def seats(self, state: Match) -> tuple[PlayerId, ...]:
        """Those who are out stay, to watch."""
        return tuple(player for player in state.sheet.players if player not in state.sheet.left)

    def ever_seated(self, state: Match) -> tuple[PlayerId, ...]:
        return state.sheet.players

    def act(
        self, state: Match, holding: Holding, command: do.Command, moment: Moment
    ) -> Sequence[Event]:
        # Before the rules are asked, so that a refusal tells nothing about another seat's card.
        if isinstance(command, do.Play) and command.player not in holding.seats:
            raise Refusal("room.not_yours")
        events = RULES.decide(state, command, moment)
        if isinstance(command, do.Deal) and state.sheet.dealer not in holding.seats:
            raise Refusal("room.not_yours")
        return events

    def holds_secret(self, state: Match, player: PlayerId, *, table_has_tablet: bool) -> bool:
        if state.in_play is None:
            return False
        return table_has_tablet or view(state, player).table != view(state, None).table

    def kit(self, state: Match, scene: Scene) -> object:
        """Every picture at once, so that a drawn card shows without a request that names it."""
        return {
            "back" if card is None else card: {
                "picture": playing_card_url(card),
                "name": card_name(card, scene.language),
            }
            for card in (*COPIES, None)
        }

    def shared(self, state: Match, scene: Scene) -> object:
        seen = view(state, None)
        return asdict(seen) | {
            "names": {player: scene.names[player] for player in state.sheet.players},
            "say": headline(seen, scene.names, scene.language),
            "deeds": deed_words(seen, scene.names, scene.language),
            "marks": marked_places(seen),
        }

    def private(self, state: Match, holding: Holding, scene: Scene) -> object:
        """A device that is passed round gets one seat's view at a time, the awaited one's."""
        awaited = [seat for seat in view(state, None).waiting_for if seat in holding.seats]
        if not awaited:
            return None
        seen = view(state, awaited[0])
        return {
            "player": awaited[0],
            "table": seen.table,
            "moves": seen.moves,
            "may_deal": seen.may_deal,
        }

    def projector(self, tables: Sequence[Match], scene: Scene) -> dict[str, str]:
        [match], names, language = tables, scene.names, scene.language
        seen = view(match, None)
        return {
            "head": render(
                "ratatat/projector_head.html",
                language,
                seen=seen,
                ending=match.sheet.ending,
                clock=match.clock,
            ),
            "stage": draw_table(seen, names, language),
            "side": render("ratatat/standings.html", language, seen=seen, names=names),
        }

    def remove(self, store: Store, session: Session, player: PlayerId) -> None:
        store.door.send(RULES, session.games[0], do.Leave(player))

    def readmit(self, store: Store, session: Session, player: PlayerId) -> None:
        store.door.send(RULES, session.games[0], do.Return(player))
