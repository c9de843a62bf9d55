"""`catch-my-feeling report`."""

from datetime import date
from pathlib import Path

import click
import sqlalchemy as sa

from core.engine.refusal import Refusal
from core.language import translate
from core.store.folder import data_folder
from dashboard.cli.options import (
    chosen_language,
    data_dir_option,
    day_option,
    language_option,
    out_option,
)
from dashboard.cli.out_file import write_out


@click.command("report")
@click.option("--group", required=True, metavar="NAME", help="A saved group.")
@out_option(help="A .html page to print, or a .docx file to edit.")
@day_option("--since", help="The first day. Default: the group's first.")
@day_option("--until", help="The last day. Default: the group's last.")
@click.option("--names", is_flag=True, help="List who was there.")
@click.option("--plan", is_flag=True, help="The year's plan, as .docx, in place of the record.")
@click.option(
    "--pupil", metavar="NAME", help="One child's meetings, as .docx, in place of the record."
)
@click.option("--notes", is_flag=True, help="With --pupil: add your notes.")
@data_dir_option
@language_option
def command(
    group: str,
    out: Path,
    since: date | None,
    until: date | None,
    names: bool,
    plan: bool,
    pupil: str | None,
    notes: bool,
    data_dir: Path | None,
) -> None:
    """Write a group's record of lessons, or its year's plan, to hand in."""
    from core.backup.damage import damage_in
    from core.lessons.year import read_year
    from core.review.class_record import read_class_record
    from core.store.groups import group_named
    from core.store.saved import is_empty, read_saved
    from dashboard.review.paper.record_files import FORMATS, plan_file, record_file

    kind = out.suffix.lower().removeprefix(".")
    if kind not in FORMATS:
        raise Refusal("record.bad_format", file=out)
    if plan and (kind != "docx" or since or until or names):
        raise Refusal("year.only_docx")
    if (pupil or notes) and not (pupil and kind == "docx" and not plan):
        raise Refusal("record.pupil_docx")
    folder, language = data_folder(data_dir), chosen_language()
    with read_saved(folder) as db:
        if is_empty(db):
            raise Refusal("export.no_data", folder=folder)
        if damage := damage_in(db, folder):
            click.echo(damage[language], err=True)
        group_id = group_named(db, group).id
        if plan or pupil:
            content = (
                _meetings(db, group_id, pupil, notes, since, until)
                if pupil
                else plan_file(read_year(db, group_id), language)
            )
            write_out(out, content, folder)
            click.echo(translate("pack.saved", language, file=out), err=True)
            return
        record = read_class_record(db, group_id, since, until)
    write_out(out, record_file(record, kind, language, names=names), folder)
    click.echo(
        translate("record.written", language, count=len(record.meetings), file=out), err=True
    )
    if record.names_someone and not names:
        click.echo(translate("record.names_left_out", language), err=True)


def _meetings(
    db: sa.Connection, group: int, name: str, notes: bool, since: date | None, until: date | None
) -> bytes:
    from core.groups.filing import find_pupils
    from core.review.pupil_record import read_pupil_record
    from dashboard.review.paper.record_files import pupil_file

    [pupil], language = find_pupils(db, group, [name]), chosen_language()
    if pupil is None:
        raise Refusal("record.no_such_pupil", name=name)
    record = read_pupil_record(
        db, group, pupil, language, with_notes=notes, since=since, until=until
    )
    return pupil_file(record, language)
