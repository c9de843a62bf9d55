"""`catch-my-feeling`. Each command is a module that offers `command`.

It is imported when it is needed, so starts are quick.
"""

import importlib
import io
import sys

import click

from core.engine.refusal import Refusal
from dashboard.cli.options import chosen_language

COMMANDS = (
    "serve",
    "demo",
    "score",
    "roster",
    "print",
    "pack",
    "read-dials",
    "report",
    "export",
    "backup",
    "restore",
)


class _Commands(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(COMMANDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in COMMANDS:
            return None
        module = importlib.import_module(f"dashboard.cli.{cmd_name.replace('-', '_')}")
        command: click.Command = module.command
        return command

    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        no_command = not args or (args[0].startswith("-") and args[0] not in _OWN_OPTIONS)
        return super().parse_args(ctx, ["serve", *args] if no_command else args)

    def invoke(self, ctx: click.Context) -> object:
        try:
            return super().invoke(ctx)
        except Refusal as refusal:
            click.echo(refusal.message(chosen_language(ctx)), err=True)
            ctx.exit(2)


_OWN_OPTIONS = ("-h", "--help", "--version")


@click.group(cls=_Commands, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(package_name="catch-my-feeling")
def cli() -> None:
    """Host Catch My Feeling and keep Rat-a-Tat Cat scores. With no command, serve."""


def main() -> None:
    # Names come in any script, whatever the console's code page is.
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="replace")
    cli(prog_name="catch-my-feeling")
