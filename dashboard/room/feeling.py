"""Catch My Feeling in the room: what a seat may do, and what its device is sent."""

import re
from collections.abc import Sequence
from functools import cache, lru_cache

from msgspec.structs import asdict

from core.feeling import commands as c
from core.feeling.deck import Card
from core.feeling.dial import Dial
from core.feeling.events import Event, Revealed
from core.feeling.roles import Step
from core.feeling.rules import RULES
from core.feeling.scoring import Reason, Score
from core.feeling.state import Game
from core.feeling.views import View, seat_may, view
from core.feeling.wording import instruction, reason, step_name
from core.language import Language, translate
from core.lesson.lesson import Lesson
from core.refusal import Refusal
from core.review.debrief import debrief_turns
from core.rules import Moment, PlayerId
from core.store.sessions import Session
from core.store.store import Store
from dashboard.markup.debrief import draw_debrief
from dashboard.markup.dial import draw_dial
from dashboard.markup.pictures import card_alt, card_url, face_url
from dashboard.room.feeling_projector import draw_projector
from dashboard.room.game import Holding, RoomGame, Scene

SeatCommand = c.FinishStep | c.SetDials | c.Reveal | c.NextTurn | c.SwapCard | c.VoidTurn


class Feeling(RoomGame[Game, c.Command, Event]):
    name = "feeling"
    title = "game.title"
    command_type = SeatCommand
    takes_guests = True
    rules = RULES

    def seats(self, state: Game) -> tuple[PlayerId, ...]:
        return state.present

    def ever_seated(self, state: Game) -> tuple[PlayerId, ...]:
        return state.seats

    def act(self, state: Game, holding: Holding, command: c.Command, moment: Moment) -> list[Event]:
        """The last dial brings the reveal with it, in the same commit."""
        events = list(RULES.decide(state, command, moment))
        if not any(_may(state, seat, command) for seat in holding.seats):
            raise Refusal("room.not_yours")
        if not isinstance(command, c.SetDials):
            return events
        dials = state.turn.dials | command.dials
        if dials.keys() >= set(state.turn.players):
            return [*events, Revealed(moment.now, {})]
        return [] if dials == state.turn.dials else events

    def holds_secret(self, state: Game, player: PlayerId, *, table_has_tablet: bool) -> bool:
        return player in state.turn.dials and not state.turn.closed

    def kit(self, state: Game, scene: Scene) -> object:
        dial, language = state.setup.dial, scene.language
        return {
            "dial": _dial_to_set(dial, language),
            "moods": [
                {
                    "word": mood.word[language],
                    "definition": mood.definition[language],
                    "face": face_url(mood.face),
                }
                for mood in dial.moods
            ],
            "steps": [step_name(step, language) for step in Step],
        }

    def shared(self, state: Game, scene: Scene) -> object:
        seen, names, language = view(state), scene.names, scene.language
        fields = asdict(seen) | {
            "names": {player: names[player] for player in state.seats},
            "say": instruction(seen, names, language),
            "whole_class": state.setup.whole_class,
            "straight_to_dials": scene.straight_to_dials,
            "card": _card(seen, scene),
        }
        if seen.status == "over":
            fields["debrief"] = _debrief(state, scene)
        elif seen.scores:
            with_points = seen.scoring != "none"
            fields["ring"] = _ring(state.setup.dial, state.turn.mood, language, with_points)
            fields["reasons"] = [
                _why(s.reason, s.steps, with_points, language) for s in seen.scores
            ]
            protagonist = names[seen.roles.protagonist]
            fields["ask"] = translate("game.ask_back", language, protagonist=protagonist)
        return fields

    def private(self, state: Game, holding: Holding, scene: Scene) -> object:
        """Their own dial. A tablet gets none, as the next pair of hands could look."""
        if holding.passed_round or state.turn.closed or holding.seats[0] not in state.turn.dials:
            return None
        return {"mood": view(state, holding.seats[0]).own_mood}

    def projector(self, tables: Sequence[Game], scene: Scene) -> dict[str, str]:
        return draw_projector(tables, scene)

    def remove(self, store: Store, session: Session, player: PlayerId) -> None:
        Lesson(store, session.id).unseat(player)

    def readmit(self, store: Store, session: Session, player: PlayerId) -> None:
        Lesson(store, session.id).seat(player)

    def seat_guest(self, store: Store, session: Session, name: str) -> PlayerId:
        return Lesson(store, session.id).seat_new(name)


def _may(game: Game, seat: PlayerId, command: c.Command) -> bool:
    # All can be in with no last dial to bring the reveal: someone left, or the host undid it.
    if isinstance(command, c.Reveal):
        return game.turn.dials.keys() >= set(game.turn.players) and not command.dials
    return seat_may(game, seat, command)


def _picture(card: Card | None, scene: Scene, marked: int | None = None) -> str:
    return card_url(card, marked).replace("/own-picture/", f"/room/picture/{scene.token}/")


def _card(seen: View, scene: Scene) -> object:
    card, language = scene.cards.get(seen.card or ""), scene.language
    if card is None:
        return None
    return {
        "title": card.title[language],
        "picture": _picture(card, scene, seen.character),
        "alt": card_alt(card, language),
        "people": [person[language] for person in card.people],
        "starters": [each[language] for each in card.starters if seen.step is Step.STORY],
    }


def _debrief(game: Game, scene: Scene) -> str | None:
    turns = debrief_turns([game])
    drawn = draw_debrief(
        turns, scene.cards, scene.language, card_source=lambda c: _picture(c, scene)
    )
    return str(drawn) if turns else None


@cache
def _why(why: Reason, steps: int | None, with_points: bool, language: Language) -> str:
    return reason(Score(0, None, steps, 0, why), with_points, language)


def _compact(markup: str) -> str:
    return re.sub(r">\s+<", "><", markup)


@lru_cache(16)
def _dial_to_set(dial: Dial, language: Language) -> str:
    return _compact(draw_dial(dial, language, buttons=True))


@lru_cache(128)
def _ring(dial: Dial, felt: int, language: Language, with_points: bool) -> str:
    """Without the guesses, which the device adds, so that all tables share a few drawings."""
    protagonist = Score(0, felt, None, 0, "protagonist")
    return _compact(draw_dial(dial, language, scores=[protagonist], with_points=with_points))
