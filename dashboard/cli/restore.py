"""`catch-my-feeling restore`."""

from pathlib import Path

import click

from core.engine.refusal import Refusal
from core.language import translate
from core.store.folder import data_folder
from dashboard.cli.options import chosen_language, data_dir_option, language_option


@click.command("restore")
@click.argument("file", type=click.Path(path_type=Path))
@data_dir_option
@language_option
def command(file: Path, data_dir: Path | None) -> None:
    """Replace everything with a backup, keeping a copy."""
    from core.backup.restoring import restore
    from core.store.folder_lock import FolderInUse

    try:
        kept, damage = restore(data_folder(data_dir), file)
    except FolderInUse as refusal:
        raise Refusal("backup.server_running") from refusal
    if damage:
        click.echo(damage[chosen_language()], err=True)
    click.echo(translate("backup.restored", chosen_language()))
    if kept is not None:
        click.echo(translate("backup.kept", chosen_language(), file=kept))
