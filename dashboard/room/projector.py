"""The projector's screen: the game's parts, and beside them how to join."""

from core.language import Language, translate
from dashboard.room.invitation import draw_invitation
from dashboard.room.live import LiveRoom
from dashboard.room.protocol import reply

_PARTS = ("head", "stage", "side", "invitation")


def show_projectors(live: LiveRoom, origin: str | None, *, public: bool) -> None:
    screens = {
        language: _screen(live, language, origin, public=public)
        for language in {projector.language for projector in live.projectors}
    }
    for projector in live.projectors:
        projector.show("screen", screens[projector.language])


def _screen(live: LiveRoom, language: Language, origin: str | None, *, public: bool) -> str:
    seating, room = live.seating, live.seating.room
    parts = dict.fromkeys(_PARTS, "")
    if not room.blank:
        parts |= seating.game.projector(list(live.tables.values()), seating.scenes[language])
        if room.open and origin is not None:
            parts["invitation"] = draw_invitation(origin, room, language, public=public)
    return reply(
        "projector",
        language=language,
        title=translate(seating.game.title, language),
        blank=room.blank,
        gathering=live.gathering and not room.debrief,
        parts={name: str(html) for name, html in parts.items()},
    )
