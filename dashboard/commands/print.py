"""`catch-my-feeling print`."""

from collections.abc import Mapping
from contextlib import closing
from pathlib import Path

import click

from core.feeling.dial import DEFAULT_DIAL, Dial, built_in_dials
from core.language import translate
from core.library import all_dials
from core.names import tidy
from core.refusal import Refusal
from core.store.file import FILE_NAME
from core.store.folder import data_folder
from core.store.store import Store
from dashboard.commands.options import chosen_language, data_dir_option, language_option
from dashboard.printables import kit


@click.command("print")
@click.argument("part", type=click.Choice(kit.PARTS))
@click.option(
    "--out",
    required=True,
    type=click.Path(path_type=Path),
    metavar="FILE.html",
    help="The page to write. Open it in a browser to print it.",
)
@click.option(
    "--dial",
    "dial_name",
    default=DEFAULT_DIAL,
    metavar="8|12|16|making-up|NAME",
    help="Dials and sheets: a built-in dial, or one of your own. Default: 8.",
)
@click.option(
    "--count",
    type=click.IntRange(1, kit.MAX_DIALS),
    default=kit.USUAL_DIALS,
    metavar="N",
    help=f"Dials: how many. Default: {kit.USUAL_DIALS}.",
)
@click.option("--backs", is_flag=True, help="Cards: story starters on the back, for two sides.")
@data_dir_option
@language_option
def command(
    part: kit.Part, out: Path, dial_name: str, count: int, backs: bool, data_dir: Path | None
) -> None:
    """Write cards, dials, score sheets or the rules for printing."""
    if out.suffix.lower() not in (".html", ".htm"):
        raise Refusal("print.not_html", file=out)
    language = chosen_language()
    deck, dials = _library(data_folder(data_dir))
    dial = _dial_named(dial_name, dials)
    match part:
        case "cards":
            page = kit.cards_html(deck, language, backs=backs)
        case "dials":
            page = kit.dials_html(dial, language, count)
        case "sheets":
            page = kit.sheets_html(dial, language)
        case "rules":
            page = kit.rules_html(language)
    try:
        out.write_text(page, encoding="utf-8")
    except OSError as error:
        raise Refusal("print.cannot_write", file=out) from error
    click.echo(translate("print.written", language, file=out), err=True)


def _library(folder: Path) -> tuple[kit.PaperDeck, dict[str, Dial]]:
    """Read the deck and the dials, without making a data folder where there is none."""
    if not (folder / FILE_NAME).exists():
        return kit.PaperDeck(), built_in_dials()
    with closing(Store(folder)) as store, store.read() as db:
        return kit.PaperDeck.in_play(db), all_dials(db)


def _dial_named(name: str, dials: Mapping[str, Dial]) -> Dial:
    by_name = {dial.name or dial.key: dial for dial in dials.values()}
    for each, dial in by_name.items():
        if each.casefold() == tidy(name).casefold():
            return dial
    raise Refusal("print.no_such_dial", name=name, names=", ".join(by_name))
