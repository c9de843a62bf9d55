"""`catch-my-feeling roster`."""

from pathlib import Path

import click

from core.engine.refusal import Refusal
from core.files.grid import read_file
from core.files.roster import read_roster
from dashboard.cli.options import language_option
from dashboard.cli.reading import choices, print_notes, reading_options


@click.command("roster")
@click.argument("file", type=click.Path(path_type=Path))
@reading_options("column", "class_name")
@language_option
def command(file: Path) -> None:
    """Print the pupils' full names from a class list, one a line."""
    roster = read_roster(read_file(file), file.name, choices())
    if roster.question:
        raise roster.question.refusal()
    if not roster.names:
        raise Refusal("roster.no_names")
    print_notes(roster.notes)
    click.echo("\n".join(roster.names))
