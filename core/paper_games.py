"""Score sheets of any game."""

from pathlib import Path

from core.engine.refusal import Refusal
from core.engine.rules import GameKind
from core.files.reading import Choices
from core.files.table import read_file
from core.game_list import GAMES
from core.game_type import PaperGame


def read_paper_game(
    path: Path, kind: GameKind, choices: Choices | None = None, **options: object
) -> PaperGame:
    """Read a sheet. An option that is None was not given, and another game's is refused."""
    given = {name: value for name, value in options.items() if value is not None}
    for name in given.keys() - GAMES[kind].sheet_options:
        owner = next(other for other, game in GAMES.items() if name in game.sheet_options)
        raise Refusal("cli.wrong_game", option=f"--{name.replace('_', '-')}", game=owner)
    return GAMES[kind].read_sheet(read_file(path), path.name, choices=choices, **given)
