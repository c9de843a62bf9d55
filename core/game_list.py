"""The list of games. Whatever concerns them all, from backups to tabs, finds them here."""

from core.engine.rules import GameKind
from core.feeling.game_type import CatchMyFeeling
from core.game_type import AnyGameType
from core.ratatat.game_type import RatATatCat

_LISTED: tuple[AnyGameType, ...] = (CatchMyFeeling(), RatATatCat())

GAMES: dict[GameKind, AnyGameType] = {game.rules.kind: game for game in _LISTED}
MAIN_GAME = _LISTED[0]  # the one that is meant when none is named
