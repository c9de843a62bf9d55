"""The projector's screen: the game's parts, and beside them how to join."""

from core.audience import Projector
from core.language import Language, translate
from dashboard.room.invitation import draw_invitation
from dashboard.room.live import LiveRoom
from dashboard.room.protocol import reply
from dashboard.room.renderer import DrawingContext, renderer_of

_PARTS = ("head", "stage", "side", "invitation")


def show_projectors(live: LiveRoom, origin: str | None, *, public: bool) -> None:
    screens = {
        language: _screen(live, language, origin, public=public)
        for language in {projector.language for projector in live.projectors}
    }
    for projector in live.projectors:
        projector.show("screen", screens[projector.language])


def _screen(live: LiveRoom, language: Language, origin: str | None, *, public: bool) -> str:
    snapshot, room = live.snapshot, live.snapshot.room
    parts = dict.fromkeys(_PARTS, "")
    if not room.blank:
        parts |= _game_parts(live, language)
        if room.open and origin is not None:
            parts["invitation"] = draw_invitation(origin, room, language, public=public)
    return reply(
        "projector",
        language=language,
        title=translate(snapshot.game.title, language),
        blank=room.blank,
        gathering=live.gathering and not room.debrief,
        parts={name: str(html) for name, html in parts.items()},
    )


def _game_parts(live: LiveRoom, language: Language) -> dict[str, str]:
    game, tables = live.snapshot.game, list(live.tables.values())
    audience = Projector(several_tables=len(tables) > 1)
    return renderer_of(game).projector(
        [game.view(state, audience) for state in tables],
        game.debrief(tables) if live.snapshot.room.debrief else None,
        DrawingContext.of(live.snapshot, language),
    )
