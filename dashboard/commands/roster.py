"""`catch-my-feeling roster`."""

from pathlib import Path

import click

from core.files.roster import Choices, Question, read_roster
from core.files.table import read_file
from core.language import Language
from core.refusal import Refusal
from dashboard.commands.options import chosen_language, language_option


@click.command("roster")
@click.argument("file", type=click.Path(path_type=Path))
@click.option("--sheet", default="", metavar="NAME", help="The sheet, by name or number.")
@click.option(
    "--column",
    default="",
    metavar="COLUMN",
    help="The names' column, by header or letter. C+B joins given and family name; B,E lists both.",
)
@click.option("--class", "class_name", default="", metavar="NAME", help="Only this class.")
@click.option("--encoding", default="", metavar="NAME", help="Such as cp949. Default: detected.")
@language_option
def command(file: Path, sheet: str, column: str, class_name: str, encoding: str) -> None:
    """Print the pupils' full names from a class list, one a line."""
    language = chosen_language()
    roster = read_roster(read_file(file), file.name, Choices(sheet, column, class_name, encoding))
    if roster.question:
        raise _unsettled(roster.question, language)
    if not roster.names:
        raise Refusal("roster.no_names")
    for note in roster.notes:
        click.echo(note[language], err=True)
    click.echo("\n".join(roster.names))


def _unsettled(question: Question, language: Language) -> Refusal:
    options = (
        f'  --{question.choice} "{answer.value}"  {answer.label[language]}'
        for answer in question.answers
    )
    return Refusal("roster.unsettled", question=question.text, options="\n".join(options))
