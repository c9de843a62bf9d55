"""`catch-my-feeling backup`."""

from pathlib import Path

import click

from core.language import translate
from core.store.folder import data_folder
from dashboard.cli.options import chosen_language, data_dir_option, language_option


@click.command("backup")
@click.argument("file", type=click.Path(path_type=Path))
@data_dir_option
@language_option
def command(file: Path, data_dir: Path | None) -> None:
    """Save everything in one file. Safe during play."""
    from core.backup.backing_up import back_up

    if damage := back_up(data_folder(data_dir), file):
        kept = translate("backup.keeps_damaged", chosen_language())
        click.echo(f"{damage[chosen_language()]} {kept}", err=True)
    click.echo(translate("backup.written", chosen_language(), file=file))
