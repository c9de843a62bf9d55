"""The programs that the build runs."""

import shutil
import subprocess
import sys
from pathlib import Path

import click

ROOT = Path(__file__).resolve().parents[1]

_HOW_TO_GET = {
    "makensis": "It packs the installer. On Debian or Ubuntu: sudo apt install nsis",
    "micromamba": "It fetches Python for Windows. It is one file: put it on PATH, as the "
    "chapter “Micromamba Installation” of the Mamba manual describes.",
}


def check_tools() -> None:
    """Refuse to begin without the programs that pip cannot install, and name them all."""
    if sys.platform != "linux":
        raise click.ClickException("The installer is built on Linux. On Windows, use WSL.")
    lacking = [
        f"{tool} is missing. {advice}"
        for tool, advice in _HOW_TO_GET.items()
        if shutil.which(tool) is None
    ]
    if lacking:
        raise click.ClickException("\n".join(["The build cannot begin.", *lacking]))


def run(*command: str | Path) -> None:
    """Run a program quietly. If it fails, end the build with its last words."""
    result = subprocess.run(
        command, cwd=ROOT, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, errors="replace"
    )
    if result.returncode:
        last_words = "\n".join(result.stdout.splitlines()[-20:])
        raise click.ClickException(f"{' '.join(map(str, command))} failed:\n{last_words}")
