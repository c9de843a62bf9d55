"""`catch-my-feeling score`."""

import csv
import io
import sys
from collections.abc import Iterable, Iterator
from contextlib import closing, contextmanager, nullcontext
from pathlib import Path
from typing import Any

import click
import sqlalchemy as sa

from core.engine.refusal import Refusal
from core.files.formulas import disarm
from core.game_list import FEELING, GAMES, read_paper_game
from core.game_type import PaperGame, Result
from core.groups.filing import keep_sheet
from core.language import Text
from core.language.text import message
from core.packs.built_in import built_in_dials
from core.store.folder import data_folder
from core.store.recognising import recognise
from core.store.saved import rehearse
from core.store.store import Store
from dashboard.cli.filing import WithGroup, filing_options, take_filing
from dashboard.cli.options import data_dir_option, language_option
from dashboard.cli.out_file import check_out, write_out
from dashboard.cli.reading import choices, print_notes, reading_options


@click.command("score")
@click.argument("sheet", type=click.Path(path_type=Path))
@click.option("--game", type=click.Choice(GAMES), default=FEELING)
@click.option("--dial", type=click.Choice(built_in_dials()), help="Moods on the dial. Default: 8.")
@click.option("--out-at", type=click.IntRange(min=1), metavar="N", help="Rat-a-Tat Cat: out at N.")
@reading_options("column", "cells")
@click.option("--save", is_flag=True, help="Keep the game for review.")
@filing_options
@click.option(
    "--out",
    type=click.Path(dir_okay=False, path_type=Path),
    metavar="FILE",
    help="Write the result to a CSV file that Excel reads.",
)
@data_dir_option
@language_option
def command(
    sheet: Path, game: str, save: bool, out: Path | None, data_dir: Path | None, **options: Any
) -> None:
    """Score a game that was played on paper."""
    folder = data_folder(data_dir)
    with_group = take_filing(options, game, folder, save=save)
    paper = read_paper_game(sheet, game, choices(), **options)
    print_notes(paper.notes)
    if out is not None:
        _check_out(out, sheet)
    results = paper.results()
    # The file is written before the commit, so that if either is refused, neither happens.
    with _saving(paper, with_group, folder) if save else nullcontext():
        if out is not None:  # without a byte-order mark, Korean Excel reads CSV as CP949
            write_out(out, _as_csv(results).encode("utf-8-sig"), folder)
    if out is None:
        sys.stdout.write(_as_csv(results))


def _check_out(out: Path, sheet: Path) -> None:
    check_out(out)
    if out.exists() and out.samefile(sheet):
        raise Refusal("cli.out_is_sheet", file=out)
    if out.suffix.lower() not in ("", ".csv", ".txt"):
        raise Refusal("cli.out_is_csv", file=out)


@contextmanager
def _saving(paper: PaperGame, with_group: WithGroup | None, folder: Path) -> Iterator[None]:
    def save(db: sa.Connection) -> list[Text]:
        saved = message("cli.saved", folder=folder)
        if with_group:
            return [*with_group.save(db, paper), saved]
        _, is_new = keep_sheet(db, paper, recognise(db, paper.names))
        return [saved if is_new else message("filing.kept_before")]

    rehearse(folder, save)  # a refusal must not leave a new or an updated database behind
    with closing(Store(folder)) as store, store.write() as db:
        notes = save(db)
        yield
    print_notes(notes)


def _as_csv(results: Iterable[Result]) -> str:
    text = io.StringIO()
    writer = csv.writer(text, lineterminator="\n")
    writer.writerow(Result._fields)
    writer.writerows((disarm(name), points, rank) for name, points, rank in results)
    return text.getvalue()
