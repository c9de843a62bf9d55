"""The two games, by the kind that their sessions store."""

from pathlib import Path

from core.engine.refusal import Refusal
from core.engine.rules import GameKind
from core.feeling.game_type import CatchMyFeeling
from core.feeling.paper_game import FeelingOnPaper
from core.feeling.score_sheet import read_feeling_sheet
from core.files.grid import read_file
from core.files.reading import Choices
from core.game_type import AnyGameType, PaperGame
from core.packs.built_in import built_in_dials
from core.packs.dial import DEFAULT_DIAL
from core.ratatat.game_type import RatATatCat
from core.ratatat.paper_game import MatchOnPaper
from core.ratatat.score_sheet import read_match

FEELING: GameKind = CatchMyFeeling.rules.kind  # the one that is meant when none is named
RATATAT: GameKind = RatATatCat.rules.kind
GAMES: dict[GameKind, AnyGameType] = {FEELING: CatchMyFeeling(), RATATAT: RatATatCat()}


def read_paper_game(
    path: Path,
    kind: GameKind,
    choices: Choices | None = None,
    *,
    dial: str | None = None,
    out_at: int | None = None,
) -> PaperGame:
    """Read a score sheet. The other game's option is refused."""
    if kind == RATATAT:
        if dial is not None:
            raise Refusal("cli.wrong_game", option="--dial", game=FEELING)
        return MatchOnPaper(read_match(read_file(path), path.name, out_at, choices))
    if out_at is not None:
        raise Refusal("cli.wrong_game", option="--out-at", game=RATATAT)
    ring = built_in_dials()[dial or DEFAULT_DIAL]
    return FeelingOnPaper(read_feeling_sheet(read_file(path), path.name, ring, choices), ring)
