"""The drawer's sections for the turn, the dials and the time, with their orders."""

from markupsafe import Markup

from core.engine.refusal import Refusal
from core.engine.rules import PlayerId
from core.feeling import commands as c
from core.feeling.hosting import actions
from core.feeling.hosting.decks import use_physical_cards
from core.feeling.hosting.notes import set_turn_note, turn_note
from core.feeling.hosting.plan import dial_inputs, last_plan, scorings
from core.packs.deck import CardId
from core.packs.library import all_cards, allowed_cards
from core.store import notes
from core.store.log import GameId
from core.store.sessions import DialInput
from dashboard.feeling.stage.camera import draw_camera_tools
from dashboard.feeling.stage.collecting import dial_input
from dashboard.feeling.stage.tables import StagedTable, staged_tables, table_at, tell, tell_all
from dashboard.feeling.stage.turn import next_turn
from dashboard.lessons import stage as lessons
from dashboard.stage.look import Look
from dashboard.stage.orders import Orders

ORDERS = Orders()

_USUAL_MINUTES = 10


def draw_turn_tools(table: StagedTable) -> Markup:
    view = table.view
    is_open = view.status == "playing" and not (view.scores or view.void)
    return table.render(
        "feeling/stage/turn_tools.html",
        is_open=is_open,
        onward=next_turn(table) if view.status == "playing" and not is_open else None,
        cards=_card_titles(table.look) if is_open and view.has_deck else [],
        note=turn_note(table.look.store, table.id),
        note_length=notes.MAX_LENGTH,
        turns=[turn for turn in reversed(view.played) if not turn.voided],
    )


def draw_dial_tools(table: StagedTable) -> Markup:
    chosen = dial_input(table)
    return table.render(
        "feeling/stage/dial_tools.html",
        inputs=dial_inputs(table.look.session.way),
        chosen=chosen,
        camera=draw_camera_tools(table) if chosen == "camera" else "",
    )


def draw_game_tools(look: Look) -> Markup:
    tables = look.once(staged_tables)
    in_play = [table for table in tables if not table.is_over]
    return (in_play or tables)[0].render(
        "feeling/stage/game_tools.html",
        in_play=len(in_play),
        paused=any(table.view.status == "paused" for table in in_play),
        has_scores=any(turn.scores for table in tables for turn in table.view.played),
        minutes=_USUAL_MINUTES,
    )


def draw_lesson_tools(look: Look) -> Markup:
    """Draw the lesson's section, with a switch for the kind of points that the group last chose."""
    session = look.session
    in_play = [table for table in look.once(staged_tables) if not table.is_over]
    with look.store.read() as db:
        last = last_plan(session.group_id).get(db).scoring
    kind = "each" if last == "each" and last in scorings(session.preset, session.way) else "shared"
    switch = in_play[0].render("feeling/stage/points_switch.html", kind=kind) if in_play else None
    return lessons.draw_lesson_tools(look, switch or Markup())


@ORDERS.add
def pick_card(look: Look, *, table: GameId, deal: int, card: CardId) -> None:
    if card not in dict(_card_titles(look)):  # it has been left out since
        raise Refusal("game.stale")
    tell(look, table=table, command=c.PickCard(deal, card))


@ORDERS.add
def pick_protagonist(look: Look, *, table: GameId, deal: int, player: PlayerId) -> None:
    tell(look, table=table, command=c.PickProtagonist(deal, player))


@ORDERS.add
def use_cards(look: Look, *, table: GameId, physical: bool) -> None:
    look.store.run(use_physical_cards, table_at(look, table).id, physical)


@ORDERS.add
def write_note(look: Look, *, table: GameId, deal: int, text: str) -> str:
    look.store.run(set_turn_note, table_at(look, table).id, deal, text)
    return look.t("review.note_saved")


@ORDERS.add
def correct_dial(look: Look, *, table: GameId, turn: int, player: PlayerId, number: int) -> str:
    correction = c.CorrectDial(turn, player, number - 1 if number else None)
    look.store.run(actions.revise, look.session.id, table_at(look, table).id, correction)
    return look.t("stage.corrected")


@ORDERS.add
def collect_by(look: Look, *, dial_input: DialInput) -> None:
    look.store.run(actions.set_dial_input, look.session.id, dial_input)
    look.cues.of_tables.clear()


@ORDERS.add
def start_timer(look: Look, *, minutes: int) -> None:
    tell_all(look, command=c.SetTimer(minutes))


def _card_titles(look: Look) -> list[tuple[CardId, str]]:
    with look.store.read() as db:
        cards = all_cards(db)
        offered = [cards[card] for card in allowed_cards(db, cards)]
    words = ((card.id, card.title[look.language], card.setting[look.language]) for card in offered)
    return [(card, " · ".join(filter(None, parts))) for card, *parts in words]
