"""`catch-my-feeling serve`."""

from pathlib import Path

import click

from core.store.folder import data_folder
from dashboard.commands.options import (
    data_dir_option,
    language_option,
    no_browser_option,
    port_option,
)
from dashboard.server.options import LOOPBACK, ServeOptions


@click.command("serve")
@port_option
@click.option("--address", default=LOOPBACK, metavar="A", help="Where the dashboard listens.")
@click.option("--public-url", metavar="U", help="The address of a proxy or tunnel in front of it.")
@no_browser_option
@data_dir_option
@language_option
@click.pass_context
def command(
    ctx: click.Context,
    port: int | None,
    address: str,
    public_url: str | None,
    no_browser: bool,
    data_dir: Path | None,
) -> None:
    """Start the dashboard and open it in the browser."""
    from dashboard.server.launch import serve

    options = ServeOptions(
        folder=data_folder(data_dir),
        port=port,
        address=address,
        public_url=public_url,
        language=ctx.meta.get("language"),
        open_browser=not no_browser,
    )
    serve(options)
