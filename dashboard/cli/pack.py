"""`catch-my-feeling pack`."""

import csv
import sys
from collections.abc import Callable
from contextlib import closing
from pathlib import Path

import click
import sqlalchemy as sa

from core.engine.refusal import Refusal
from core.files.formulas import disarm
from core.files.limits import MEGABYTE
from core.language import translate
from core.packs import sharing
from core.packs.archive import MAX_MEGABYTES, read_pack, write_pack
from core.packs.built_in import built_in_packs
from core.packs.pack import Pack
from core.packs.shelf import stored_packs
from core.store.folder import data_folder
from core.store.saved import read_saved, rehearse
from core.store.store import Store
from dashboard.cli.options import chosen_language, data_dir_option, language_option, out_option
from dashboard.cli.out_file import write_out


@click.group("pack")
def command() -> None:
    """List, save, add and remove packs of cards and lessons."""


@command.command("list")
@data_dir_option
@language_option
def list_packs(data_dir: Path | None) -> None:
    """Print the packs as CSV."""
    rows = csv.writer(sys.stdout, lineterminator="\n")
    with read_saved(data_folder(data_dir)) as db:
        added = {key for key, each in stored_packs(db).items() if not each.is_hers}
        every = {key: sharing.contents(db, key) for key in sharing.pack_ids(db)}
    rows.writerow(("id", "title", "source", "version", "lessons", "cards", "dials"))
    for key, (pack, cards, dials) in every.items():
        source = "built-in" if key in built_in_packs() else "added" if key in added else "own"
        title = disarm(pack.title[chosen_language()])
        rows.writerow((key, title, source, pack.version, len(pack.order), len(cards), len(dials)))


@command.command()
@click.argument("pack_id", metavar="ID")
@out_option(metavar="FILE.zip", help="The file to write.")
@click.option("--with-names", is_flag=True, help="Save it although its text names a pupil.")
@data_dir_option
@language_option
def save(pack_id: str, out: Path, with_names: bool, data_dir: Path | None) -> None:
    """Save a pack as one file, to hand to a colleague."""
    folder, language = data_folder(data_dir), chosen_language()
    with read_saved(folder) as db:
        file = sharing.gather(db, pack_id)
        names = sharing.names_in(db, file.pack)
    for item, text in names:
        click.echo(translate("pack.name_at", language, item=item, text=text), err=True)
    if names and not with_names:
        raise Refusal("pack.has_names_cli")
    write_out(out, write_pack(file), folder)
    if file.images:
        click.echo(translate("pack.has_photos", language, count=len(file.images)), err=True)
    click.echo(translate("pack.saved", language, file=out), err=True)


@command.command()
@click.argument("file", type=click.Path(exists=True, dir_okay=False, path_type=Path))
@data_dir_option
@language_option
def add(file: Path, data_dir: Path | None) -> None:
    """Add a pack's file, in place of any older version."""
    with file.open("rb") as opened:
        found = read_pack(opened.read(MAX_MEGABYTES * MEGABYTE + 1))
    folder, language = data_folder(data_dir), chosen_language()
    _change(folder, "pack.added_as", lambda db: sharing.add_pack(db, found, language))


@command.command()
@click.argument("pack_id", metavar="ID")
@data_dir_option
@language_option
def remove(pack_id: str, data_dir: Path | None) -> None:
    """Remove a pack. Played sessions and their records stay."""
    _change(data_folder(data_dir), "pack.removed", lambda db: sharing.remove_pack(db, pack_id))


def _change(folder: Path, news: str, action: Callable[[sa.Connection], Pack]) -> None:
    rehearse(folder, action)  # a refusal must not leave a new or an updated database behind
    with closing(Store(folder)) as store, store.write() as db:
        pack = action(db)
    click.echo(translate(news, chosen_language(), pack=pack.title, id=pack.id), err=True)
