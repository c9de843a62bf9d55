"""A show of hands: a count for each feeling, and the protagonist's, typed first or named last."""

from core.feeling import commands as c
from core.store.log import GameId
from dashboard.drawing.dial import MoodExtras
from dashboard.feeling.stage.collecting import HandsStep, collecting, reveal_control
from dashboard.feeling.stage.tables import StagedTable, table_at, tell
from dashboard.feeling.stage.turn import back_a_page
from dashboard.stage.dial import draw_stage_dial
from dashboard.stage.look import Look
from dashboard.stage.orders import Orders, order
from dashboard.stage.screen import Confirmation, Control, Screen

ORDERS = Orders()


def hands_screen(table: StagedTable) -> Screen:
    view, state = table.view, collecting(table)
    hands = view.hands or (0,) * len(view.setup.dial)
    step = state.hands_step or ("counting" if any(hands) else "choosing")
    asked = state.number - 1 if step == "counting" and state.number else None

    def revealing(mood: int | None) -> str:
        return table.tells(c.Reveal(view.deal, {view.roles.protagonist: mood}, hands))

    def secret(mood: int) -> str:
        return table.tells(c.SetDials(view.deal, {view.roles.protagonist: mood}))

    def extras(mood: int) -> MoodExtras:
        asking = order(go_to_hands, table=table.id, step="counting", number=mood + 1)
        attributes = {
            "data-do": revealing(mood) if step == "protagonist" else asking,
            "data-number": mood + 1 if asked is None else None,  # or else a number is a count
            "data-typed": secret(mood) if step == "choosing" else None,
            "aria-pressed": str(mood == asked).lower(),
        }
        return MoodExtras(attributes, badge=str(hands[mood] or ""))

    free = _guessers(table) - sum(hands) + (0 if asked is None else hands[asked])
    body = table.render(
        "feeling/stage/hands.html",
        dial=draw_stage_dial(view.setup.dial, table.look.language, extras),
        step=step,
        asked=asked,
        counted=sum(hands),
        guessers=_guessers(table),
        free=free,
        passing=revealing(None),
    )
    return Screen(table.key("hands"), body, *_controls(table, step))


@ORDERS.add
def go_to_hands(look: Look, *, table: GameId, step: HandsStep, number: int | None = None) -> None:
    state = collecting(table_at(look, table))
    state.hands_step, state.number = step, number


@ORDERS.add
def count_hands(look: Look, *, table: GameId, deal: int, mood: int, count: int) -> None:
    tell(look, table=table, command=c.CountHands(deal, mood, count))
    staged = table_at(look, table)
    is_everyone = sum(staged.view.hands) >= _guessers(staged)
    go_to_hands(look, table=table, step="protagonist" if is_everyone else "counting")


def _guessers(table: StagedTable) -> int:
    view = table.view
    return len(set(view.players) - {view.roles.protagonist, *view.locked})


def _controls(table: StagedTable, step: HandsStep) -> tuple[Control, Control | None]:
    view, t = table.view, table.look.t

    def going(label: str, to: HandsStep) -> Control:
        return Control(t(label), order(go_to_hands, table=table.id, step=to))

    if step == "choosing":
        return going("hands.begin", "counting"), back_a_page(table)
    if step == "protagonist":
        label = t("play.reveal" if view.roles.protagonist in view.locked else "stage.skip_turn")
        return reveal_control(table)._replace(label=label), going("hands.recount", "counting")
    on, back = going("hands.counted", "protagonist"), going("play.back", "choosing")
    if _guessers(table) and not any(view.hands):
        asking = Confirmation(t("hands.none_counted"), t("play.go_on"), t("hands.count_first"))
        return on._replace(confirmation=asking), back
    return on, back
