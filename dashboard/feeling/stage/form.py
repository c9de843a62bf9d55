"""The form that collects the dials by name. It shows who is in, and never what they chose."""

from core.engine.rules import PlayerId
from core.feeling import commands as c
from core.store.log import GameId
from dashboard.drawing.dial import MoodExtras
from dashboard.feeling.stage import camera
from dashboard.feeling.stage.collecting import collecting, dial_input, reveal_control
from dashboard.feeling.stage.tables import StagedTable, table_at, tell
from dashboard.feeling.stage.turn import back_a_page
from dashboard.stage.dial import draw_stage_dial
from dashboard.stage.look import Look
from dashboard.stage.orders import Orders, order
from dashboard.stage.screen import Screen

ORDERS = Orders()

_CROWD = 30  # more names than this need the dial's room


def form_screen(table: StagedTable) -> Screen:
    """Ask one player after another. A whole class can also go by feeling, and then by names."""
    view, state, players = table.view, collecting(table), _in_order(table)
    by_camera = dial_input(table) == "camera"
    # While the others are left to the camera, a number that is typed twice must not be theirs.
    due = players[:1] if by_camera and (state.is_filming or not state.has_read) else players
    waiting = (player for player in due if player not in view.locked)
    asked = state.asked if state.asked in players else next(waiting, None)
    by_feeling = view.setup.whole_class and state.asked is None
    lit = state.number if by_feeling else None

    def setting(player: PlayerId | None, number: int) -> str | None:
        if player is None:
            return None
        return order(set_dial, table=table.id, deal=view.deal, player=player, number=number)

    def for_feeling(number: int) -> dict[str, object]:
        lighting = order(point_at, table=table.id, number=None if number == lit else number)
        return {
            "data-number": number,
            "data-do": lighting if by_feeling else setting(asked, number),
            "data-typed": (setting(asked, number) or "") if by_feeling else None,
            "aria-pressed": str(number == lit).lower() if by_feeling else None,
        }

    def for_name(player: PlayerId) -> str | None:
        if lit is not None:
            return setting(player, lit)
        return order(point_at, table=table.id, player=None if player == state.asked else player)

    body = table.render(
        "feeling/stage/form.html",
        dial=draw_stage_dial(
            view.setup.dial,
            table.look.language,
            lambda mood: MoodExtras(for_feeling(mood + 1)),
            listed=len(players) > _CROWD,
        ),
        passing=for_feeling(0),
        seats=[(player, for_name(player)) for player in players],
        asked=asked if lit is None else None,
        by_feeling=by_feeling,
        lit=lit,
        crowded=len(players) > _CROWD,
        state=state,
        camera=camera.camera_on_screen(table) if by_camera else None,
    )
    on, back = reveal_control(table), back_a_page(table)
    if by_camera:
        on, back = camera.camera_controls(table, on, back)
    return Screen(table.key("form"), body, on, back)


@ORDERS.add
def point_at(
    look: Look, *, table: GameId, player: PlayerId | None = None, number: int | None = None
) -> None:
    state = collecting(table_at(look, table))
    state.asked, state.number = player, number


@ORDERS.add
def set_dial(look: Look, *, table: GameId, deal: int, player: PlayerId, number: int) -> None:
    staged = table_at(look, table, deal)
    tell(look, table=table, command=c.SetDials(deal, {player: number - 1 if number else None}))
    state = collecting(staged)
    state.asked = None
    state.doubts.pop(player, None)
    state.by_hand.add(player)
    if player == staged.view.roles.protagonist:  # a feeling left lit would give theirs away
        state.number = None


def _in_order(table: StagedTable) -> list[PlayerId]:
    """Put the protagonist first. A table then goes round to the left, and a class by name."""
    players, names = table.view.players, table.look.names
    seat = players.index(table.view.roles.protagonist)
    others = [*players[seat + 1 :], *players[:seat]]
    if table.view.setup.whole_class:
        others.sort(key=lambda player: names[player].casefold())
    return [players[seat], *others]
