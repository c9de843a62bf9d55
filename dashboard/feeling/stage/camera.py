"""The form, filled in by a camera: whose card shows what, and what the group's cards show."""

from collections import defaultdict
from collections.abc import Mapping
from typing import NamedTuple

from markupsafe import Markup

from core.camera.cards import CardNumber
from core.camera.tally import Doubt
from core.engine.refusal import Refusal
from core.engine.rules import PlayerId
from core.feeling import commands as c
from core.feeling.hosting.camera_cards import NUMBERS, cards_show, on_todays_dial, printed_dial
from core.feeling.views import View
from core.feeling.wording import dial_names
from core.packs.dial import Dial
from core.packs.library import all_dials
from core.store.card_numbers import cards_held, free_cards, lend_card
from core.store.log import GameId
from dashboard.camera.stage import CameraFault, draw_photo_field, draw_preview
from dashboard.feeling.stage.collecting import SeatDoubt, collecting
from dashboard.feeling.stage.tables import StagedTable, table_at, tell
from dashboard.stage.look import Look, write_order
from dashboard.stage.orders import Orders, order, show_slide
from dashboard.stage.screen import Control, Screen

ORDERS = Orders()

_ReadCard = tuple[CardNumber, int | None, Doubt | None]  # with the position that is on top


class CameraOnScreen(NamedTuple):
    preview: Markup | None  # only in the window that films
    cards: Mapping[PlayerId, list[CardNumber]]
    doubts: Mapping[SeatDoubt, list[PlayerId]]
    has_other_feelings: bool


def camera_on_screen(table: StagedTable) -> CameraOnScreen:
    state, look, printed = collecting(table), table.look, _printed(table.look)
    doubts = defaultdict(list)
    for player, doubt in state.doubts.items():
        doubts[doubt].append(player)
    preview = draw_preview(look, *_reading(table)) if state.filming is look.window else None
    differs = printed is not None and printed.identity != table.view.setup.dial.identity
    return CameraOnScreen(preview, _cards_of_seats(table), doubts, differs)


def camera_controls(
    table: StagedTable, reveal: Control, back: Control | None
) -> tuple[Control, Control | None]:
    """Have going on start the camera, and after that reveal."""
    state, t = collecting(table), table.look.t
    start = order(film, table=table.id, on=True)
    if state.is_filming:
        return reveal, Control(t("camera.stop"), order(film, table=table.id, on=False))
    if state.has_read or not table.view.waiting_for:
        return reveal, Control(t("camera.read_again"), start)
    return Control(t("camera.read"), start), back


def draw_camera_tools(table: StagedTable) -> Markup:
    look, view = table.look, table.view
    held = _held(look)
    people = {person for seat in view.present for person in _people(view, seat)}
    highest = max(held.values(), default=0)
    with look.store.read() as db:
        shown = cards_show(look.session.group_id).get(db)
    return table.render(
        "feeling/stage/camera_tools.html",
        photos=draw_photo_field(look, *_reading(table)),
        holders=sorted(((p, held.get(p)) for p in people), key=lambda e: look.names[e[0]]),
        spare=min(free_cards(range(highest + 1)), default=highest),
        choices=_card_choices(look),
        shown=shown,
    )


def which_cards_screen(look: Look) -> Screen | None:
    """Ask what a group's cards show, until it has said. A clicker marks an answer and gives it."""
    if look.session.dial_input != "camera":
        return None
    with look.store.read() as db:
        if cards_show(look.session.group_id).get(db) is not None:
            return None
    choices = _card_choices(look)
    place = look.cues.page if look.cues.slide == "cards" else 0
    marked = [*choices][place % len(choices)]
    return Screen(
        "cards",
        look.render("feeling/stage/which_cards.html", choices=choices, marked=marked),
        Control(f"✓ {choices[marked]}", order(say_what_cards_show, shown=marked)),
        Control(look.t("camera.other_cards"), order(show_slide, slide="cards", page=place + 1)),
    )


@ORDERS.add
def say_what_cards_show(look: Look, *, shown: str) -> None:
    setting = cards_show(look.session.group_id)
    with look.store.write() as db:
        setting.set(db, shown)


@ORDERS.add
def film(look: Look, *, table: GameId, on: bool, fault: CameraFault | None = None) -> None:
    staged = table_at(look, table)
    state = collecting(staged)
    state.filming, state.fault, state.has_read = look.window if on else None, fault, True
    if on:
        state.doubts = {}
    if on and not staged.view.waiting_for:  # there is nothing else to read
        state.by_hand.clear()


@ORDERS.add
def read_cards(look: Look, *, table: GameId, deal: int, cards: list[_ReadCard]) -> None:
    """Set the dials that the cards show now. Once everyone's is in beyond doubt, that reveals."""
    staged = table_at(look, table, deal)
    view, state, printed = staged.view, collecting(staged), _printed(look)
    if view.scores or view.void:
        raise Refusal("game.stale")
    read = {card: (position, doubt) for card, position, doubt in cards}
    dials: dict[PlayerId, int | None] = {}
    seats = {s: own for s, own in _cards_of_seats(staged).items() if s not in state.by_hand}
    state.doubts = {seat: doubt for seat, doubt in state.doubts.items() if seat in seats}
    state.has_read, state.fault = True, None
    for seat, own in seats.items():
        shown = _shown_by([read[card] for card in own if card in read], printed, view.setup.dial)
        if isinstance(shown, int):
            dials[seat] = shown
            state.doubts.pop(seat, None)
        elif shown:
            state.doubts[seat] = shown
    if dials and not state.doubts and dials.keys() >= set(view.waiting_for):
        tell(look, table=table, command=c.Reveal(deal, dials))
        state.filming = None
    elif dials:
        tell(look, table=table, command=c.SetDials(deal, dials))


@ORDERS.add
def lend(look: Look, *, player: PlayerId, card: CardNumber) -> str:
    session = look.session
    with look.store.write() as db:
        lend_card(db, session.id, player, card)
    return look.t("camera.lent", name=look.names[player], card=card)


def _shown_by(
    cards: list[tuple[int | None, Doubt | None]], printed: Dial | None, today: Dial
) -> int | SeatDoubt | None:
    """Find what a seat's cards say. A team has several, and they must agree."""
    positions = {position for position, _ in cards if position is not None}
    if len(positions) != 1:
        return "twice" if positions else next((doubt for _, doubt in cards), None)
    mood = on_todays_dial(positions.pop(), printed, today)
    return "not_today" if mood is None else mood


def _reading(table: StagedTable) -> tuple[int, str, str]:
    """Give the number of sides on the cards, and the orders for what is read and for a fault."""
    sides = len(_printed(table.look) or table.view.setup.dial)
    read = write_order(read_cards.__name__, table=table.id, deal=table.view.deal)
    return sides, read, order(film, table=table.id, on=False)


def _printed(look: Look) -> Dial | None:
    with look.store.read() as db:
        return printed_dial(db, look.session.group_id)


def _card_choices(look: Look) -> dict[str, str]:
    with look.store.read() as db:
        return {NUMBERS: look.t("camera.only_numbers")} | dial_names(all_dials(db), look.language)


def _cards_of_seats(table: StagedTable) -> dict[PlayerId, list[CardNumber]]:
    held, view = _held(table.look), table.view
    return {
        seat: sorted(held[p] for p in _people(view, seat) if p in held) for seat in view.players
    }


def _people(view: View, seat: PlayerId) -> tuple[PlayerId, ...]:
    return view.members.get(seat, (seat,))


def _held(look: Look) -> dict[PlayerId, CardNumber]:
    with look.store.read() as db:
        return cards_held(db, look.session.id)
