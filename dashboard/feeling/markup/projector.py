"""Catch My Feeling on the projector: one table in full, or the progress of many."""

import math
from collections.abc import Sequence
from dataclasses import dataclass

from core.engine.rules import PlayerId
from core.feeling.debrief import DebriefTurn
from core.feeling.roles import Step
from core.feeling.views import View
from core.feeling.wording import instruction, newcomers, step_name
from core.lessons.teaching import lesson_of, phase_of
from core.packs.deck import Card
from core.packs.dial import Mood
from dashboard.drawing.dial import draw_dial
from dashboard.drawing.pictures import card_alt, card_url, face_url
from dashboard.drawing.render import render
from dashboard.feeling.markup.debrief import draw_debrief
from dashboard.feeling.markup.finale import draw_finale
from dashboard.feeling.markup.talk import draw_talk
from dashboard.lessons.markup import draw_phase
from dashboard.room.renderer import DrawingContext


@dataclass(frozen=True)
class _DrawnSeat:
    name: str
    members: list[str]
    protagonist: bool
    active: bool  # it is their step
    locked: bool
    mood: Mood | None
    gained: int | None
    total: int | None


@dataclass(frozen=True)
class _DrawnTable:
    view: View
    name: str
    say: str
    card: Card | None
    felt: Mood | None
    seats: list[_DrawnSeat]


def draw_projector(
    views: Sequence[View], debrief: Sequence[DebriefTurn] | None, context: DrawingContext
) -> dict[str, str]:
    language = context.language

    def draw(part: str, **values: object) -> str:
        helpers = {"card_url": card_url, "card_alt": card_alt, "face_url": face_url}
        steps = {step: step_name(step, language) for step in Step}
        return render(f"feeling/projector/{part}.html", language, steps=steps, **helpers, **values)

    if debrief is not None:
        return {"stage": draw("debrief", debrief=draw_debrief(debrief, context.cards, language))}
    lesson, phase = lesson_of(context.session), phase_of(context.session)
    if lesson and phase and phase.kind != "play":
        return {"stage": draw_phase(lesson, phase, context.allowed_cards, language)}
    statuses = {seen.status for seen in views}
    if statuses == {"over"} and (len(views) == 1 or views[0].setup.scoring != "each"):
        return {"stage": draw_finale(views, context.names, language)}
    if statuses - {"over"} == {"paused"}:
        return {"stage": draw("pause")}
    tables = [_table(*each, context) for each in zip(views, context.table_names, strict=True)]
    clock = next((seen.clock for seen in views if seen.status != "over"), None)
    head = draw("head", tables=tables, clock=clock)
    if len(context.session.games) > 1:
        return {"head": head, "stage": draw("tables", tables=tables, across=_across(len(tables)))}
    [seen], [table] = views, tables
    if seen.status == "playing" and seen.page != "guesses":
        return {"stage": draw_talk(seen, context.names, table.card, lesson, language)}
    ring = draw_dial(
        seen.setup.dial,
        language,
        scores=seen.scores,
        names=context.names,
        with_points=seen.setup.scoring != "none",
    )
    stage = draw("stage", table=table, ring=ring, names=context.names)
    if table.felt and seen.setup.whole_class and not seen.standings:  # the guesses have no names
        return {"head": head, "stage": stage}
    news = newcomers(seen, context.names, language)
    return {"head": head, "stage": stage, "side": draw("seats", table=table, news=news)}


def _across(tables: int) -> int:
    """Choose how many tables stand in a row, so that the rows are few and about as full."""
    rows = 1 if tables <= 3 else 2 if tables <= 10 else 3 if tables <= 18 else 5
    return math.ceil(tables / rows)


def _table(seen: View, name: str, context: DrawingContext) -> _DrawnTable:
    moods = seen.setup.dial.moods
    scores = {score.player: score for score in seen.scores}
    totals = {standing.player: standing.points for standing in seen.standings}

    def seat(player: PlayerId) -> _DrawnSeat:
        score = scores.get(player)
        return _DrawnSeat(
            name=context.names[player],
            members=[context.names[member] for member in seen.members.get(player, ())],
            protagonist=player == seen.roles.protagonist,
            active=seen.step < Step.DIALS and player in seen.waiting_for,
            locked=seen.step is Step.DIALS and player in seen.locked,
            mood=None if score is None or score.mood is None else moods[score.mood],
            gained=score.points if score and seen.setup.scoring == "each" else None,
            total=totals.get(player),
        )

    return _DrawnTable(
        seen,
        name,
        instruction(seen, context.names, context.language),
        context.cards.get(seen.card or ""),
        None if seen.felt is None else moods[seen.felt],
        [seat(player) for player in seen.present],
    )
