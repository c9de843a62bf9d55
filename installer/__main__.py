"""The build's command line."""

from pathlib import Path
from tempfile import TemporaryDirectory

import click

from installer.icon import draw_icons
from installer.licences import gather_licences
from installer.nsis import pack
from installer.runtime import add_product, fetch_python, prune
from installer.tools import check_tools

MAX_BYTES = 150_000_000


@click.command()
@click.option(
    "--out",
    required=True,
    type=click.Path(file_okay=False, path_type=Path),
    metavar="DIR",
    help="Where the installer goes.",
)
@click.option("--uncompressed", is_flag=True, help="Much quicker to build, for trying it out.")
def build(out: Path, uncompressed: bool) -> None:
    """Build the installer for Windows, and print its path."""
    check_tools()
    try:
        out.mkdir(parents=True, exist_ok=True)
        work = TemporaryDirectory(prefix="building-", dir=out.resolve())
    except OSError as error:
        raise click.ClickException(f"Nothing can be written in {out}: {error.strerror}") from None
    with work:
        payload = Path(work.name, "payload")
        runtime = payload / "runtime"
        click.echo("Fetching Python for Windows", err=True)
        fetch_python(runtime)
        click.echo("Adding Catch My Feeling and its libraries", err=True)
        add_product(runtime, Path(work.name))
        gather_licences(runtime, payload / "licences")
        prune(runtime)
        draw_icons(payload, Path(work.name))
        click.echo("Packing" if uncompressed else "Compressing, which takes minutes", err=True)
        packed = pack(payload, Path(work.name), compressed=not uncompressed)
        if not uncompressed and (size := packed.stat().st_size) > MAX_BYTES:
            raise click.ClickException(
                f"The installer has {size:,} bytes, and may have {MAX_BYTES:,}. "
                "Add what is never imported to the list in installer/runtime.py."
            )
        click.echo(packed.replace(out / packed.name))


if __name__ == "__main__":
    build(prog_name="python3 run.py package")
