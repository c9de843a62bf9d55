"""`catch-my-feeling demo`."""

import os
import signal
from pathlib import Path
from tempfile import TemporaryDirectory

import click

from dashboard.cli.options import chosen_language, language_option, no_browser_option, port_option
from dashboard.server.options import ServeOptions


@click.command("demo")
@port_option
@no_browser_option
@language_option
@click.pass_context
def command(ctx: click.Context, port: int | None, no_browser: bool) -> None:
    """Look around a year of made-up sessions. Your own data is not touched."""
    from core.demo import fill_demo
    from core.store.store import Store
    from dashboard.server.demo_process import STARTED_BY
    from dashboard.server.launch import serve
    from dashboard.server.stopping import stop_with

    signal.signal(signal.SIGTERM, signal.default_int_handler)  # so that the folder is removed
    if STARTED_BY in os.environ:
        stop_with(int(os.environ[STARTED_BY]))
    with TemporaryDirectory(prefix="catch-my-feeling-demo-", ignore_cleanup_errors=True) as folder:
        store = Store(Path(folder))
        with store.write() as db:
            fill_demo(db, chosen_language())
        store.close()
        language = ctx.meta.get("language")
        serve(
            ServeOptions(
                store.folder, port, language=language, open_browser=not no_browser, demo=True
            )
        )
