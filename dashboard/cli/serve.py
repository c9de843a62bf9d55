"""`catch-my-feeling serve`."""

import sys
from pathlib import Path

import click

from core.engine.refusal import Refusal
from core.language import translate
from core.store.file import FILE_NAME
from core.store.folder import data_folder
from dashboard.cli.options import (
    chosen_language,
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
    from dashboard.server.instance import Instance
    from dashboard.server.launch import run
    from dashboard.web.ports import listen

    options = ServeOptions(
        folder=data_folder(data_dir),
        port=port,
        address=address,
        public_url=public_url,
        language=ctx.meta.get("language"),
        open_browser=not no_browser,
    )
    if not (options.folder / FILE_NAME).exists():  # a refused first start must not make one
        listen(address, port or 0).close()
    try:
        instance = Instance(options)
    except Refusal as refusal:
        if refusal.code != "store.damaged" or not _recovered(options.folder):
            raise
        instance = Instance(options)
    run(instance)


def _recovered(folder: Path) -> bool:
    """Offer the latest good copy. With nobody there to ask, say how to go back to it."""
    from core.backup.recovery import Recovery

    recovery, language = Recovery.find(folder), chosen_language()
    is_asked = sys.stdin is not None and sys.stdin.isatty()
    if is_asked or recovery.copy:
        click.echo(recovery.offer[language], err=True)
    if is_asked and click.confirm(translate("recovery.question", language), err=True):
        recovery.accept()
        return True
    if recovery.copy:
        advice = translate("recovery.by_command", language, file=recovery.copy.path, folder=folder)
        click.echo(advice, err=True)
        click.get_current_context().exit(2)
    return False
