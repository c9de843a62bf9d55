"""The projector's screen: the game's parts, and beside them how to join."""

from dataclasses import replace

from core.engine.audience import Projector
from core.language import Language, best_language, translate
from dashboard.room.invitation import draw_invitation
from dashboard.room.live import LiveRoom
from dashboard.room.protocol import reply
from dashboard.room.renderer import DrawingContext

_PARTS = ("head", "stage", "side", "invitation")
_WORDS = {  # of the page's own elements, by id
    "offline": "room_device.offline",
    "gone": "store.no_such_game",
    "full-screen": "room.full_screen",
}


def show_projectors(live: LiveRoom, origin: str | None, *, public: bool) -> None:
    chosen = live.snapshot.language and best_language(live.snapshot.language)
    spoken = {projector: chosen or projector.language for projector in live.projectors}
    screens = {each: _screen(live, each, origin, public=public) for each in set(spoken.values())}
    for projector, language in spoken.items():
        projector.show("screen", screens[language])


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
        words={name: translate(key, language) for name, key in _WORDS.items()},
        blank=room.blank,
        gathering=live.gathering and not _debriefing(live),
        parts={name: str(html) for name, html in parts.items()},
    )


def _debriefing(live: LiveRoom) -> bool:
    """Whether the host shows the debrief. A correction that reopens a game puts it away."""
    is_over = live.snapshot.game.rules.is_over
    return live.snapshot.room.debrief and all(map(is_over, live.tables.values()))


def _game_parts(live: LiveRoom, language: Language) -> dict[str, str]:
    game, tables = live.snapshot.game, list(live.tables.values())
    session = live.snapshot.session
    audience = Projector(several_tables=len(session.games) > 1)
    names = [session.table_name(session.games.index(each) + 1, language) for each in live.tables]
    return live.renderer.projector(
        [game.view(state, audience) for state in tables],
        game.debrief(tables) if _debriefing(live) else None,
        replace(DrawingContext.of(live.snapshot, language), table_names=names),
    )
