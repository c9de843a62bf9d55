"""Catch My Feeling on the projector: one table in full, or the progress of many."""

from collections.abc import Sequence
from dataclasses import dataclass

from core.feeling.deck import Card
from core.feeling.dial import Mood
from core.feeling.roles import Step
from core.feeling.state import Game
from core.feeling.views import View, view
from core.feeling.wording import instruction, step_name
from core.review.debrief import debrief_turns
from core.rules import PlayerId
from dashboard.markup.debrief import draw_debrief
from dashboard.markup.dial import draw_dial
from dashboard.markup.pictures import card_alt, card_url, face_url
from dashboard.markup.render import render
from dashboard.room.game import Scene


@dataclass(frozen=True)
class _Seat:
    name: str
    protagonist: bool
    active: bool  # it is their step
    locked: bool
    mood: Mood | None
    gained: int | None
    total: int | None


@dataclass(frozen=True)
class _Table:
    view: View
    say: str
    card: Card | None
    felt: Mood | None
    seats: list[_Seat]


def draw_projector(games: Sequence[Game], scene: Scene) -> dict[str, str]:
    language = scene.language

    def draw(part: str, **context: object) -> str:
        helpers = {"card_url": card_url, "card_alt": card_alt, "face_url": face_url}
        steps = {step: step_name(step, language) for step in Step}
        return render(f"room/feeling_{part}.html", language, steps=steps, **helpers, **context)

    if scene.debrief:
        debrief = draw_debrief(debrief_turns(games), scene.cards, language)
        return {"stage": draw("debrief", debrief=debrief)}
    tables = [_table(game, scene, alone=len(games) == 1) for game in games]
    clock = next((game.clock for game in games if not game.ended), None)
    head = draw("head", tables=tables, clock=clock)
    if len(tables) > 1:
        return {"head": head, "stage": draw("tables", tables=tables)}
    [game], [table] = games, tables
    ring = draw_dial(
        game.setup.dial,
        language,
        scores=table.view.scores,
        names=None if game.setup.whole_class else scene.names,
        with_points=table.view.scoring != "none",
    )
    stage = draw("stage", table=table, ring=ring, names=scene.names)
    if table.view.status == "over":
        return {"stage": stage}
    return {"head": head, "stage": stage, "side": draw("seats", table=table)}


def _table(game: Game, scene: Scene, *, alone: bool) -> _Table:
    seen, moods = view(game), game.setup.dial.moods
    scores = {score.player: score for score in seen.scores}
    totals = {standing.player: standing.points for standing in seen.standings}

    def seat(player: PlayerId) -> _Seat:
        score = scores.get(player)
        # A table's feelings stay at that table, and a whole class sees no guess by name.
        if not alone or (game.setup.whole_class and player != seen.roles.protagonist):
            score = None
        return _Seat(
            name=scene.names[player],
            protagonist=player == seen.roles.protagonist,
            active=seen.step < Step.DIALS and player in seen.waiting_for,
            locked=seen.step is Step.DIALS and player in seen.locked,
            mood=None if score is None or score.mood is None else moods[score.mood],
            gained=score.points if score and seen.scoring == "each" else None,
            total=totals.get(player) if alone else None,
        )

    seats = {player: seat(player) for player in seen.present}
    protagonist = seats.get(seen.roles.protagonist)
    return _Table(
        seen,
        instruction(seen, scene.names, scene.language),
        scene.cards.get(seen.card or ""),
        protagonist.mood if protagonist else None,
        list(seats.values()),
    )
