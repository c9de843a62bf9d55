"""`catch-my-feeling read-dials`."""

from pathlib import Path

import click

from core.camera.photos import cards_in
from core.camera.tally import Tally
from core.engine.refusal import Refusal
from core.files.limits import MEGABYTE
from core.files.pictures import MAX_PHOTO_MEGABYTES
from core.packs.dial import DEFAULT_DIAL, MAX_MOODS, MIN_MOODS
from dashboard.cli.options import language_option


@click.command("read-dials")
@click.argument("pictures", nargs=-1, required=True, type=click.Path(path_type=Path))
@click.option(
    "--dial",
    "dial_size",
    type=click.IntRange(MIN_MOODS, MAX_MOODS),
    default=int(DEFAULT_DIAL),
    metavar="N",
    help=f"Moods on the dial. Default: {DEFAULT_DIAL}.",
)
@language_option
def command(pictures: tuple[Path, ...], dial_size: int) -> None:
    """Read the camera dials in photos of one turn."""
    tally = Tally(dial_size)
    for path in pictures:
        _add_photo(tally, path)
    click.echo("card,mood")
    for card, (mood, _) in sorted(tally.moods.items()):
        click.echo(f"{card},{'' if mood is None else mood + 1}")


def _add_photo(tally: Tally, path: Path) -> None:
    try:
        with path.open("rb") as file:
            tally.add_photo(cards_in(file.read(MAX_PHOTO_MEGABYTES * MEGABYTE + 1)))
    except OSError as error:
        raise Refusal("camera.cannot_open", file=path) from error
    except Refusal as refusal:
        raise Refusal("camera.bad_photo", file=path, why=refusal.text()) from refusal
