"""Every open window of the stage: carrying out its orders, and drawing what it should show."""

import logging
from collections.abc import Mapping
from typing import Any

import msgspec

from core.engine.refusal import Refusal
from core.engine.rules import GameKind
from core.store.sessions import Session
from dashboard.room.hub import Hub
from dashboard.stage import devices, orders
from dashboard.stage.frame import draw_notice, draw_stage
from dashboard.stage.look import Look
from dashboard.stage.screen import Director
from dashboard.stage.window import Cues, Window

MORNING = "morning"
Directors = Mapping[GameKind | None, Director]  # the one for no game or morning shows how to play

_SESSIONS_REMEMBERED = 64


class Drawing(msgspec.Struct, frozen=True):
    """All that a window shows. It is sent again only when it differs."""

    markup: str
    language: str
    session: int | None
    table: int | None
    milestone: object = None


class Theatre:
    """Its methods read and write the store, so they belong to one thread, off the event loop."""

    def __init__(self, hub: Hub, directors: Directors, *, demo: bool = False) -> None:
        self.hub = hub
        self.directors = directors
        self._demo = demo
        self._looks: dict[Window, Look] = {}  # the latest of each window
        self._cues: dict[object, Cues] = {}

    def enter(self, window: Window, slide: str = "") -> None:
        self._looks = {each: look for each, look in self._looks.items() if each.is_open}
        cues = self._look(window).cues
        if slide:
            cues.slide, cues.page = slide, 0
        for leader in self._looks:
            if not leader.own and (window.own or leader is window):
                self._follow(leader)

    def press(self, window: Window, sent: Mapping[str, Any], *, by_hand: bool = True) -> str | None:
        """Carry out an order, and return what there is to tell the host.

        One that comes by itself, as a camera's do, leaves a question up.
        """
        look, before = self._look(window, in_a_hurry=True), window.session
        if by_hand:
            look.cues.asking, look.cues.speaker = "", window
        try:
            known = orders.Orders.of(orders.ORDERS, devices.ORDERS, self._director(look).orders)
            if (action := known.get(str(sent.get("order")))) is None:
                raise Refusal("game.stale")
            news = orders.carry_out(action, look, sent)
        except Refusal as refusal:
            if refusal.code == "game.stale" and not by_hand:
                return None
            return refusal.message(look.language, self._names(look))
        except (msgspec.ValidationError, OverflowError):  # too large a number for the database
            return look.t("stage.not_understood")
        for other in self._looks:  # the same people play again
            if other.session == before != window.session:
                other.session, other.table = window.session, None
        return news

    def draw(self, window: Window, *, in_a_hurry: bool = False) -> Drawing:
        look, milestone = self._look(window, in_a_hurry=in_a_hurry), None
        try:
            director = self._director(look)
            markup = draw_stage(look, director, demo=self._demo)
            milestone = director.milestone(look)
        except Refusal as refusal:
            markup = draw_notice(look, refusal.message(look.language))
        except Exception:
            logging.getLogger(__name__).exception("The stage could not be drawn")
            markup = draw_notice(look, look.t("app.fault"))
            # These outlive a reload, so a fault in one of them would otherwise stay for good.
            look.cues.slide, look.cues.of_tables, window.drawer = "", {}, None
        return Drawing(str(markup), look.language, window.session, window.table, milestone)

    def _look(self, window: Window, *, in_a_hurry: bool = False) -> Look:
        """In a hurry, rows are not read again unless this process has changed any."""
        if in_a_hurry and (latest := self._looks.get(window)) and latest.renew():
            return latest
        look = self._looks[window] = Look(self.hub, window, Cues())
        session = _session_of(look)
        # A restore can reuse a session's id.
        key = (session.id, session.started_at) if session else window.morning or window
        look.cues = self._cues[key] = self._cues.pop(key, look.cues)
        if len(self._cues) > _SESSIONS_REMEMBERED:
            del self._cues[next(iter(self._cues))]
        return look

    def _director(self, look: Look) -> Director:
        if look.window.session is None:
            return self.directors[MORNING if look.window.morning else None]
        return self.directors[look.session.kind]

    def _names(self, look: Look) -> Mapping[int, str]:
        return look.names if _session_of(look) else {}

    def _follow(self, leader: Window) -> None:
        """Have a group's second screens show the session that the dashboard has opened for it."""
        if (opened := _session_of(self._look(leader))) is None:
            return
        for window in self._looks:
            if window.own and window.session != opened.id:
                shown = _session_of(self._look(window))
                if shown is None or shown.group_id == opened.group_id:
                    window.session, window.table = opened.id, None


def _session_of(look: Look) -> Session | None:
    try:
        return look.session
    except Refusal:
        return None
