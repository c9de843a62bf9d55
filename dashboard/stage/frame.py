"""The whole stage for one window: the game's screen, the three controls, and the drawer."""

from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from markupsafe import Markup

from core.engine.refusal import Refusal
from core.language import language_names
from core.store.set_aside import left_out
from dashboard.stage.devices import draw_devices, draw_request
from dashboard.stage.invitation import invitation, invitation_screen, is_inviting
from dashboard.stage.look import Look
from dashboard.stage.orders import sounds_setting
from dashboard.stage.screen import Control, Director, Drawer, Screen


class _OpenDrawer(NamedTuple):
    tools: Drawer
    sections: list[str]
    section: str
    body: Markup


def draw_stage(look: Look, director: Director, *, demo: bool = False) -> Markup:
    warnings = _warnings(look)
    screen = invitation_screen(look) if is_inviting(look) else director.screen(look)
    return look.render(
        "stage/stage.html",
        screen=screen,
        asks=look.cues.asking == screen.key and screen.on and screen.on.confirmation,
        sound=screen.sound if screen.sound and _makes_sounds(look) else None,
        invitation=None if screen.key == "invitation" else invitation(look),
        warnings=warnings,
        request=draw_request(look),
        drawer=None if look.window.drawer is None else _drawer(look, director.drawer(look)),
        demo=demo,
    )


def draw_notice(look: Look, text: str) -> Markup:
    """Draw a stage that has nothing to show, with the reason."""
    body = look.render("stage/notice.html", text=text, hint="", kind="plain")
    screen = Screen("notice", body, on=Control(look.t("play.home"), link="/"))
    return look.render("stage/stage.html", screen=screen, bare=True)


def _drawer(look: Look, tools: Drawer) -> _OpenDrawer:
    sections: dict[str, Callable[[], Markup]] = dict(tools.sections)
    if look.window.session is not None:
        sections["devices"] = partial(draw_devices, look)
    sections["screen"] = partial(_draw_screen_tools, look)
    section = look.window.drawer if look.window.drawer in sections else next(iter(sections))
    return _OpenDrawer(tools, list(sections), section, sections[section]())


def _draw_screen_tools(look: Look) -> Markup:
    sounds = None if look.window.session is None else _wants_sounds(look)
    return look.render("stage/screen_tools.html", languages=language_names(), sounds=sounds)


def _makes_sounds(look: Look) -> bool:
    speaker = look.cues.speaker
    if speaker is None or not speaker.is_open:
        look.cues.speaker = look.window
    return look.cues.speaker is look.window and _wants_sounds(look)


def _wants_sounds(look: Look) -> bool:
    setting = sounds_setting(look)
    with look.store.read() as db:
        return setting.get(db)


def _warnings(look: Look) -> list[str]:
    """List what the host must not miss: a port that will not open, unsaved moves, damage."""
    warnings = []
    if look.open_room and look.hub.origin is None:
        try:
            look.hub.listen()
        except Refusal as refusal:
            warnings.append(refusal.message(look.language))
    if fault := look.hub.fault:
        warnings.append(f"{look.t('room_host.not_saving')} {fault.message(look.language)}")
    if look.store.damaged and look.window.session is not None:
        damaged = look.store.damaged.intersection(look.session.games)
        with look.store.read() as db:
            warnings += [text[look.language] for text in [left_out(db, damaged)] if text]
    return warnings
