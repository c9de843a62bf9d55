"""The Rat-a-Tat Cat table on the stage. The score sheet stays in its tab."""

from functools import partial

from markupsafe import Markup

from core.engine.audience import HOST
from core.ratatat import commands as do
from core.ratatat import hosting
from core.ratatat.match import RULES
from core.ratatat.state import Match
from core.ratatat.views import View, view
from core.ratatat.wording import redo_words, undo_words
from dashboard.ratatat.markup import draw_table
from dashboard.stage.invitation import awaits_devices, invitation_screen
from dashboard.stage.look import Look
from dashboard.stage.orders import Orders, order
from dashboard.stage.screen import Control, Countdown, Director, Drawer, Screen

ORDERS = Orders()


class RatATatDirector(Director):
    styles = ("ratatat/stage",)
    orders = ORDERS

    def screen(self, look: Look) -> Screen:
        seen = view(look.once(_match), HOST)
        if seen.stage == "to_deal" and seen.table is None and awaits_devices(look):
            return invitation_screen(look)
        table = draw_table(seen, look.names, look.language)
        return Screen(
            f"match {look.session.id} {seen.round} {seen.stage}",
            look.render("ratatat/stage.html", table=table, seen=seen, names=look.names),
            _onward(look, seen),
            title=_title(look, seen),
            countdown=_countdown(look, seen),
            is_last=seen.stage == "over",
        )

    def drawer(self, look: Look) -> Drawer:
        match, undo = look.once(_match), None
        if hosting.may_undo(look.store, look.session):
            label = undo_words(match, look.names, look.language) or ""
            undo = Control(label, order(tell_match, command=do.Undo(match.revision)))
        leave = Control(look.t("ratatat_tab.sheet"), link=f"/ratatat?session={look.session.id}")
        return Drawer({"game": partial(_draw_tools, look)}, undo, leave)

    def milestone(self, look: Look) -> object:
        match, words = look.once(_match), (look.language, *look.names.values())
        return match.revision, match.clock.running_since, bool(look.open_room), words


@ORDERS.add
def tell_match(
    look: Look,
    *,
    command: do.Deal | do.Skip | do.CancelDeal | do.SetOptions | do.SetClock | do.Undo | do.Redo,
) -> None:
    look.store.run(hosting.send, look.session, command)


@ORDERS.add
def play_once_more(look: Look, *, after: int) -> None:
    if look.session.id == after:  # or else another window has just done so
        look.window.session = look.store.run(hosting.play_again, look.session)


def _match(look: Look) -> Match:
    return look.store.game(RULES, look.session.games[0])


def _onward(look: Look, seen: View) -> Control | None:
    if seen.stage == "over":
        return Control(look.t("ratatat_tab.again"), order(play_once_more, after=look.session.id))
    if seen.stage == "to_deal" and look.open_room:
        return Control(look.t("ratatat_tab.deal"), order(tell_match, command=do.Deal(seen.step)))
    return None


def _title(look: Look, seen: View) -> str:
    if seen.stage == "over":
        return look.t("ratatat_tab.over")
    ending = seen.ending
    return look.t(f"ratatat_tab.heading_{ending.kind}", number=seen.round, limit=ending.limit)


def _countdown(look: Look, seen: View) -> Countdown | None:
    if seen.ending.kind != "minutes" or seen.stage == "over":
        return None
    since, left = seen.clock.running_since, 60 * seen.ending.limit - seen.clock.banked
    at_zero = look.t("ratatat_tab.time_up")
    return (
        Countdown(left, at_zero, paused_at=0) if since is None else Countdown(since + left, at_zero)
    )


def _draw_tools(look: Look) -> Markup:
    match = look.once(_match)
    return look.render(
        "ratatat/tools.html",
        seen=view(match, HOST),
        names=look.names,
        options=match.options,
        revision=match.revision,
        redo=redo_words(match, look.names, look.language),
        c=do,
    )
