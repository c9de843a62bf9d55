"""`catch-my-feeling print`."""

from collections.abc import Mapping
from pathlib import Path

import click

from core.engine.names import tidy
from core.engine.refusal import Refusal
from core.language import translate
from core.packs.built_in import UNIT
from core.packs.dial import DEFAULT_DIAL, Dial
from core.packs.library import all_dials
from core.packs.second_words import second_words_of, with_second_words
from core.store.folder import data_folder
from core.store.groups import group_named
from core.store.saved import read_saved
from dashboard.camera.paper import NUMBERS_UP_TO, USUAL_CARDS, camera_dials_html, with_spares
from dashboard.cli.options import chosen_language, data_dir_option, language_option, out_option
from dashboard.cli.out_file import write_out
from dashboard.lessons.paper import course_html
from dashboard.library import paper as kit


@click.command("print")
@click.argument("part", type=click.Choice(kit.PARTS))
@out_option(metavar="FILE.html", help="The page to write. Open it in a browser to print it.")
@click.option(
    "--dial",
    "dial_name",
    default=DEFAULT_DIAL,
    metavar="DIAL",
    help="Dials and sheets: a built-in dial, or one of your own. Default: 8.",
)
@click.option(
    "--numbers",
    type=click.Choice([str(last) for last in NUMBERS_UP_TO]),
    help="Camera dials: only the numbers up to this one, in place of a dial's feelings.",
)
@click.option(
    "--count",
    type=click.IntRange(1, kit.MAX_DIALS),
    metavar="N",
    help=f"Dials: how many. Default: {kit.USUAL_DIALS}, or {USUAL_CARDS} camera dials.",
)
@click.option("--group", metavar="NAME", help="Dials: with this group's second words.")
@click.option("--few", is_flag=True, help="Unit: as two people or a small group have it.")
@click.option("--backs", is_flag=True, help="Cards: story starters on the back, for two sides.")
@click.option(
    "--pack", metavar="ID", help="Cards and unit: this pack, not the deck or the six lessons."
)
@click.option(
    "--lesson",
    type=click.IntRange(1),
    metavar="N",
    help="Unit: only this lesson. Default: all.",
)
@data_dir_option
@language_option
def command(
    part: kit.Part,
    *,
    out: Path,
    dial_name: str,
    numbers: str | None,
    count: int | None,
    group: str | None,
    few: bool,
    backs: bool,
    pack: str | None,
    lesson: int | None,
    data_dir: Path | None,
) -> None:
    """Write cards, dials, score sheets, the rules or the unit of lessons for printing."""
    if out.suffix.lower() not in (".html", ".htm"):
        raise Refusal("print.not_html", file=out)
    folder, language = data_folder(data_dir), chosen_language()
    with read_saved(folder) as db:
        dial = _dial_named(dial_name, all_dials(db))
        if group is not None:
            dial = with_second_words(dial, second_words_of(db, group_named(db, group).id), language)
        match part:
            case "cards":
                deck = kit.PaperDeck.of_pack(db, pack) if pack else kit.PaperDeck.in_play(db)
                page = kit.cards_html(deck, language, backs=backs)
            case "blank-cards":
                page = kit.blank_cards_html(language)
            case "dials":
                page = kit.dials_html(dial, language, count or kit.USUAL_DIALS)
            case "camera-dials":
                shown = int(numbers) if numbers else dial
                page = camera_dials_html(shown, language, with_spares({}, count or USUAL_CARDS))
            case "sheets":
                page = kit.sheets_html(dial, language)
            case "rules":
                page = kit.rules_html(language)
            case "unit":
                page = course_html(db, pack or UNIT, language, only=lesson, few=few)
    write_out(out, page.encode(), folder)
    click.echo(translate("print.written", language, file=out), err=True)


def _dial_named(name: str, dials: Mapping[str, Dial]) -> Dial:
    by_name = {dial.name or dial.key: dial for dial in dials.values()}
    for each, dial in by_name.items():
        if each.casefold() == tidy(name).casefold():
            return dial
    raise Refusal("print.no_such_dial", name=name, names=", ".join(by_name))
