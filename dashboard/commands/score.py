"""`catch-my-feeling score`."""

import csv
import sys
from collections.abc import Iterable
from pathlib import Path

import click

from core.feeling.dial import DEFAULT_DIAL, built_in_dials
from core.feeling.paper import play_sheet
from core.files.feeling_sheet import read_feeling_sheet
from core.files.formulas import disarm
from core.files.table import read_file
from core.language import translate
from core.names import told_apart
from core.refusal import Refusal
from core.store.folder import data_folder
from dashboard.commands.options import chosen_language, data_dir_option, language_option

Result = tuple[str, int, int]  # player, points, rank


@click.command("score")
@click.argument("sheet", type=click.Path(path_type=Path))
@click.option("--game", type=click.Choice(["feeling", "rat-a-tat-cat"]), default="feeling")
@click.option("--dial", type=click.Choice(["8", "12", "16"]), help="Moods on the dial. Default: 8.")
@click.option("--out-at", type=click.IntRange(min=1), metavar="N", help="Rat-a-Tat Cat: out at N.")
@click.option("--save", is_flag=True, help="Keep the game for review.")
@data_dir_option
@language_option
def command(
    sheet: Path, game: str, dial: str | None, out_at: int | None, save: bool, data_dir: Path | None
) -> None:
    """Score a game that was played on paper."""
    folder = data_folder(data_dir) if save else None
    _print(score_sheet(sheet, game, dial, out_at, folder))
    if folder is not None:
        click.echo(translate("cli.saved", chosen_language(), folder=folder), err=True)


def score_sheet(
    path: Path, game: str, dial: str | None, out_at: int | None, save_in: Path | None = None
) -> list[Result]:
    if game == "feeling":
        if out_at is not None:
            raise Refusal("cli.wrong_game", option="--out-at", game="rat-a-tat-cat")
        return _score_feeling(path, dial or DEFAULT_DIAL, save_in)
    if dial is not None:
        raise Refusal("cli.wrong_game", option="--dial", game="feeling")
    from dashboard.commands.score_ratatat import score_ratatat

    return score_ratatat(path, out_at, save_in)


def _score_feeling(path: Path, dial_key: str, save_in: Path | None) -> list[Result]:
    dial = built_in_dials()[dial_key]
    sheet = read_feeling_sheet(read_file(path), path.name, dial)
    game, _ = play_sheet(dial, range(len(sheet.players)), sheet.turns, now=0)
    if save_in is not None:
        from core.lesson.from_sheet import save_sheet
        from core.store.store import Store

        with Store(save_in).write() as db:
            save_sheet(db, sheet, dial)
    ranks = game.ranks()
    return [(name, game.totals[n], ranks[n]) for n, name in enumerate(told_apart(sheet.players))]


def _print(results: Iterable[Result]) -> None:
    writer = csv.writer(sys.stdout, lineterminator="\n")
    writer.writerow(["player", "points", "rank"])
    writer.writerows((disarm(name), points, rank) for name, points, rank in results)
