"""The manual's pages, and the commands that they describe."""

import re
import runpy
from functools import cache
from typing import NamedTuple
from unittest.mock import patch

import click

from dashboard.cli import cli
from run import VERBS
from tests.support.server import ROOT

PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]

_CODE = re.compile(
    r"^(?P<indent> *)(?P<fence>```+|~~~+)(?P<info>.*)\n(?P<fenced>(?s:.*?))^ *(?P=fence)$"
    r"|(?<=\n\n)(?P<indented>(?: {4}.*\n)+)"
    r"|`(?P<inline>[^`]+)`",
    re.MULTILINE,
)


class Code(NamedTuple):
    kind: str  # a fence's language, "indented" or "inline"
    text: str
    file: str = ""  # what follows the language, as in ```csv match.csv


def read(page):
    return (ROOT / "docs" / page).read_text(encoding="utf-8")


def code_in(markdown):
    """Every block and span of code, in order."""
    for found in _CODE.finditer(markdown):
        if found["fence"]:
            kind, _, file = found["info"].partition(" ")
            yield Code(kind, re.sub(f"(?m)^{found['indent']}", "", found["fenced"]), file)
        elif found["indented"]:
            yield Code("indented", found["indented"])
        else:
            yield Code("inline", " ".join(found["inline"].split()))


def without_blocks(markdown):
    return _CODE.sub(lambda found: found[0] if found["inline"] else "", markdown)


def sections(markdown):
    """The text under each heading, up to the next one of any level."""
    parts = re.split(r"(?m)^#+ (.*)\n", markdown)
    return dict(zip(parts[1::2], parts[2::2], strict=True))


@cache
def commands():
    """Every command by its heading. It is None where `run.py` hands over to another's program."""
    found = {"catch-my-feeling": cli, **dict(_below(cli))}
    for verb, (_, [module, *_]) in VERBS.items():
        is_ours = (ROOT / module.replace(".", "/")).is_dir()
        found[f"run.py {verb}"] = command = _started_by(module) if is_ours else None
        found.update(_below(command, f"run.py {verb} "))
    return found


def _below(group, prefix=""):
    if isinstance(group, click.Group):
        context = click.Context(group)
        for name in group.list_commands(context):
            command = group.get_command(context, name)
            yield prefix + name, command
            yield from _below(command, f"{prefix}{name} ")


def _started_by(module):
    """The command that `python -m module` would run."""
    with patch.object(click.Command, "main", autospec=True) as main:
        runpy.run_module(module, run_name="__main__")
    return main.call_args.args[0]
