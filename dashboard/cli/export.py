"""`catch-my-feeling export`."""

from pathlib import Path

import click

from core.engine.refusal import Refusal
from core.engine.rules import GameKind
from core.game_list import FEELING, GAMES
from core.language import translate
from core.store.folder import data_folder
from dashboard.cli.options import chosen_language, data_dir_option, language_option, out_option
from dashboard.cli.out_file import writing


@click.command("export")
@out_option(help="A .csv, .xlsx or .json file.")
@click.option("--anonymous", is_flag=True, help="Leave out names and notes.")
@click.option("--game", type=click.Choice(GAMES), help="Default: both; for CSV, feeling.")
@data_dir_option
@language_option
def command(out: Path, anonymous: bool, game: GameKind | None, data_dir: Path | None) -> None:
    """Write every dial, hand and result to a file."""
    from core.review.exports import FORMATS, export_rows, write_export
    from core.review.loading import read_folder

    kind = out.suffix.lower().removeprefix(".")
    if kind not in FORMATS:
        raise Refusal("export.bad_format", file=out)
    folder, language = data_folder(data_dir), chosen_language()
    history = read_folder(folder)
    if not history.sessions:
        raise Refusal("export.no_data", folder=folder)
    games = [game] if game else [FEELING] if kind == "csv" else GAMES
    tables = export_rows(history, games, language, anonymous)
    with writing(out, folder) as file:
        write_export(tables, kind, file)
    for name, rows in [*tables.items()][: 1 if kind == "csv" else None]:
        written = translate(f"export.written_{name}", language, count=len(rows.values), file=out)
        click.echo(written, err=True)
    if history.set_aside:
        click.echo(history.set_aside[language], err=True)
    if history.matches and kind == "csv" and game is None:
        click.echo(translate("export.hands_left_out", language), err=True)
