"""The options that say how to read a file, and so settle its reader's questions."""

from collections.abc import Callable, Iterable
from dataclasses import replace
from typing import Any, TypeVar

import click

from core.files.reading import CELLS, LAYOUTS, Choice, Choices
from core.language import Text
from dashboard.cli.options import chosen_language

Command = TypeVar("Command", bound=Callable[..., Any])

_PLACES = "Rows, columns or cells, such as 5,7-9,C,B5"
_OPTIONS: dict[Choice, dict[str, Any]] = {
    "sheet": {"metavar": "NAME", "help": "A workbook's sheet, by name or number."},
    "column": {
        "metavar": "COLUMN",
        "help": "The names' column, by header or letter. "
        "C+B joins given and family name; B,E lists both. "
        "In a score sheet with a row for each player and round, the letter of the scores' column.",
    },
    "class_name": {"metavar": "NAME", "help": "Only this class."},
    "encoding": {"metavar": "NAME", "help": "Such as cp949. Default: detected."},
    "layout": {
        "type": click.Choice(LAYOUTS),
        "help": "Read the table as it stands, or turned on its side. Default: detected.",
    },
    "cells": {
        "type": click.Choice(CELLS),
        "help": "Rat-a-Tat Cat: each cell is a hand, or the total so far. Default: detected.",
    },
    "take": {"multiple": True, "metavar": "PLACES", "help": f"{_PLACES}, to take."},
    "skip": {"multiple": True, "metavar": "PLACES", "help": f"{_PLACES}, to leave out."},
}


def reading_options(*own: Choice) -> Callable[[Command], Command]:
    """Add the options that every file has, and a command's `own`. `choices()` has their values."""

    def decorate(command: Command) -> Command:
        for choice in reversed(_OPTIONS):
            if choice in own or choice not in ("column", "class_name", "cells"):
                flag, settings = f"--{choice.removesuffix('_name')}", _OPTIONS[choice]
                option = click.option(
                    flag, f"chosen_{choice}", callback=_remember, expose_value=False, **settings
                )
                command = option(command)
        return command

    return decorate


def choices() -> Choices:
    chosen: Choices = click.get_current_context().meta.get("choices", Choices())
    return chosen


def print_notes(notes: Iterable[Text]) -> None:
    for note in notes:
        click.echo(note[chosen_language()], err=True)


def _remember(ctx: click.Context, option: click.Parameter, value: Any) -> None:
    if value:
        given = {
            str(option.name).removeprefix("chosen_"): ",".join(value) if option.multiple else value
        }
        ctx.meta["choices"] = replace(choices(), **given)
