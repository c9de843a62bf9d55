"""Which screen a session of Catch My Feeling is on. It is chosen here, and nowhere else."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

from markupsafe import Markup

from core.feeling import commands as c
from core.feeling.hosting.resuming import has_rested
from core.feeling.roles import Step
from core.feeling.wording import step_name
from core.lessons.taught import phase_of
from core.packs.activities.play import Playing
from dashboard.feeling.stage import camera, ending, form, hands, players, tables, tools
from dashboard.feeling.stage.chart import chart_screen, draw_chart_if_any
from dashboard.feeling.stage.collecting import dial_input, stop_collecting
from dashboard.feeling.stage.learn import learn_screen
from dashboard.feeling.stage.overview import overview_screen
from dashboard.feeling.stage.tables import StagedTable, hosted_session, opened_table, staged_tables
from dashboard.feeling.stage.turn import reveal_screen, story_screen
from dashboard.lessons import stage as lessons
from dashboard.stage.invitation import awaits_devices, invitation_screen
from dashboard.stage.look import Look
from dashboard.stage.orders import Orders, open_drawer, order
from dashboard.stage.screen import Control, Countdown, Director, Drawer, Screen

_STYLES = ("feeling/turn", "feeling/reveal", "feeling/ending", "lessons/phase", "share/stage")


class FeelingDirector(Director):
    styles = _STYLES
    orders = Orders.of(
        *(tables.ORDERS, form.ORDERS, hands.ORDERS, camera.ORDERS),
        *(tools.ORDERS, players.ORDERS, ending.ORDERS, lessons.ORDERS),
    )

    def screen(self, look: Look) -> Screen:
        if self.milestone(look):
            resuming = Control(look.t("play.go_on"), link=f"/?session={look.session.id}")
            return _notice(look, "welcome back", look.t("play.welcome_back"), "", resuming)
        if look.cues.slide == "learn":
            return learn_screen(look, look.once(staged_tables)[0].view)
        if look.cues.slide == "chart":
            return chart_screen(look)
        asking = None if look.session.over else camera.which_cards_screen(look)
        dial, chart = look.once(staged_tables)[0].view.setup.dial, partial(draw_chart_if_any, look)
        return asking or lessons.phase_screen(look, dial, chart) or _game_screen(look)

    def drawer(self, look: Look) -> Drawer:
        phase, table = phase_of(look.session), opened_table(look)
        is_playing = phase is None or isinstance(phase, Playing)
        sections: dict[str, Callable[[], Markup]] = {}
        if table and is_playing:
            sections["turn"] = partial(tools.draw_turn_tools, table)
        if phase:
            sections["lesson"] = partial(tools.draw_lesson_tools, look)
        if is_playing:
            sections["game"] = partial(tools.draw_game_tools, look)
        if table and not table.is_over:
            sections["dials"] = partial(tools.draw_dial_tools, table)
        if not look.session.over:
            sections["players"] = partial(players.draw_players, look)
        undo = lessons.back_into_the_lesson(look) or (table.undo if table and is_playing else None)
        if table and table.is_one_of_several:
            return Drawer(sections, undo, tables.all_tables(look))
        return Drawer(sections, undo, Control(look.t("play.home"), link="/"))

    def milestone(self, look: Look) -> bool:
        """Whether it has lain so long that the dashboard must ask who is here."""
        return has_rested(look.once(hosted_session), look.now)


class HowToPlay(Director):
    """The stage with no session."""

    styles = _STYLES
    orders = Orders()

    def screen(self, look: Look) -> Screen:
        return learn_screen(look, None)

    def drawer(self, look: Look) -> Drawer:
        return Drawer({}, None, Control(look.t("play.home"), link="/"))


def _game_screen(look: Look) -> Screen:
    every, table = look.once(staged_tables), opened_table(look)
    in_play = [each for each in every if not each.is_over]
    if table and table.is_over and table.is_one_of_several:
        return _placed(ending.table_ending_screen(table), look, table)
    if not in_play:
        return ending.ending_screen(look)
    if look.cues.slide in ending.SLIDES:  # an undo or a correction has reopened the game
        look.cues.slide = ""
    if in_play[0].view.gathering:
        return invitation_screen(look, Control(look.t("setup.start"), order(tables.start_game)))
    if all(each.view.status == "paused" for each in in_play):
        on = Control(look.t("play.go_on"), order(tables.tell_all, command=c.Pause(False)))
        return _placed(_notice(look, "paused", look.t("game.paused"), "", on), look, table)
    has_fresh_table = any(each.view.turn == 1 and not each.view.begun for each in in_play)
    if has_fresh_table and look.window.table is None and awaits_devices(look):
        return invitation_screen(look)
    return _placed(_table_screen(table) if table else overview_screen(look), look, table)


def _table_screen(table: StagedTable) -> Screen:
    look, view = table.look, table.view
    if view.step is not Step.DIALS:
        stop_collecting(table)
    if view.status == "paused":
        on = Control(look.t("play.go_on"), order(tables.tell_all, command=c.Pause(False)))
        return _notice(look, "paused", table.instruction, "", on)
    if view.status == "waiting":
        on = Control(look.t("play.seat_absent"), order(open_drawer, section="players"))
        return _notice(look, "waiting", table.instruction, look.t("play.hint_waiting"), on)
    if view.step is Step.REVEAL:
        screen = reveal_screen(table)
    elif view.step is Step.DIALS:
        screen = (hands.hands_screen if dial_input(table) == "hands" else form.form_screen)(table)
    else:
        screen = story_screen(table)
    steps = [step_name(step, look.language) for step in view.steps]
    return replace(screen, steps=steps, step=view.steps.index(view.step))


def _notice(look: Look, kind: str, text: str, hint: str, on: Control) -> Screen:
    return Screen(kind, look.render("stage/notice.html", text=text, hint=hint, kind=kind), on)


def _placed(screen: Screen, look: Look, table: StagedTable | None) -> Screen:
    """Add where the game stands, and its clock: the host's timer, or else the lesson's."""
    parts = [table.name] if table and table.is_one_of_several else []
    if table and not table.is_over:
        parts.append(look.t("game.turn", number=table.view.turn))
    countdown = lessons.phase_countdown(look)
    clock = next((each.view.clock for each in look.once(staged_tables) if not each.is_over), None)
    if clock and (clock.last_turn or clock.deadline):
        ends_at = 0 if clock.last_turn else clock.deadline or 0
        countdown = Countdown(ends_at, look.t("play.last_turn"), clock.paused_at)
    return replace(screen, title=" · ".join(parts) or look.t("game.title"), countdown=countdown)
