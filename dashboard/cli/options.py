"""Options that several commands share."""

from datetime import date, datetime
from functools import partial
from pathlib import Path

import click

from core.language import ENGLISH, LANGUAGES, Language


def _remember(ctx: click.Context, _option: click.Parameter, language: str | None) -> str | None:
    ctx.meta["language"] = language
    return language


def chosen_language(ctx: click.Context | None = None) -> Language:
    """What `--language` said, or English."""
    meta = (ctx or click.get_current_context()).meta
    return meta.get("language") or ENGLISH


def _day(_ctx: click.Context, _option: click.Parameter, time: datetime | None) -> date | None:
    return time.date() if time else None


day_option = partial(
    click.option, type=click.DateTime(["%Y-%m-%d"]), callback=_day, metavar="YYYY-MM-DD"
)

out_option = partial(
    click.option, "--out", required=True, type=click.Path(path_type=Path), metavar="FILE"
)

language_option = click.option(
    "--language",
    type=click.Choice(LANGUAGES),
    callback=_remember,
    expose_value=False,
    is_eager=True,
    help="The language of what is shown and written.",
)

data_dir_option = click.option(
    "--data-dir",
    type=click.Path(file_okay=False, path_type=Path),
    metavar="DIR",
    help="Where games and groups are kept. Default: your user data folder.",
)

port_option = click.option(
    "--port", type=click.IntRange(1, 65535), metavar="N", help="Default: the first free from 8501."
)

no_browser_option = click.option("--no-browser", is_flag=True, help="Only print the link.")
