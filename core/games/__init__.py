"""The list of games. Whatever concerns them all, from backups to tabs, finds them here."""

from core.games.feeling import CatchMyFeeling
from core.games.game_type import AnyGameType
from core.games.ratatat import RatATatCat
from core.rules import GameKind

_LISTED: tuple[AnyGameType, ...] = (CatchMyFeeling(), RatATatCat())

GAMES: dict[GameKind, AnyGameType] = {game.rules.kind: game for game in _LISTED}
MAIN_GAME = _LISTED[0]  # the one that is meant when none is named
