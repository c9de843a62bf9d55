"""Run the benchmark's parts one after another, and report."""

import _thread
import gc
import json
import os
import platform
import signal
import sys
import threading
import time
from pathlib import Path
from tempfile import TemporaryDirectory

import click
import psutil

from dashboard.room.network.port import _allow_many_sockets
from tests.bench.any_click import measure_any_click
from tests.bench.camera import measure_camera
from tests.bench.full_database import measure_command, measure_review
from tests.bench.holding_up import measure_holding_up
from tests.bench.memory import measure_memory
from tests.bench.presses import measure_presses
from tests.bench.results import Results
from tests.bench.room import measure_room
from tests.bench.standings import measure_standings
from tests.bench.start import measure_start
from tests.bench.whole_group import measure_whole_group
from tests.support.chromium import find_chromium

PARTS = {
    "any_click": measure_any_click,
    "room": measure_room,
    "click": measure_presses,
    "memory": measure_memory,
    "command": measure_command,
    "review": measure_review,
    "standings": measure_standings,
    "camera": measure_camera,
    "whole_group": measure_whole_group,
    "holding_up": measure_holding_up,
    "start": measure_start,
}
IN_A_BROWSER = PARTS.keys() - {"room", "command", "camera"}
MOST_SECONDS = 580


@click.command()
@click.option("--json", "file", type=click.File("w", "utf-8", lazy=False), help="Also write here.")
@click.option("--only", type=click.Choice(list(PARTS)), multiple=True, help="Just this part.")
@click.option("--repeats", type=click.IntRange(1), default=14, show_default=True)
def bench(file, only, repeats):
    """Measure the real server on loopback, with durable commits. Close other programs first."""
    if IN_A_BROWSER.intersection(only or PARTS) and find_chromium() is None:
        raise click.UsageError("No Chromium on PATH. Install it, or use --only room.")
    _allow_many_sockets()
    machine = {
        "system": platform.platform(),
        "python": platform.python_version(),
        "cores": os.cpu_count(),
        "busy_percent_before": psutil.cpu_percent(interval=1),
    }
    gc.disable()  # a pause in this process would be blamed on the server
    results = Results(repeats)
    signal.signal(signal.SIGTERM, signal.default_int_handler)  # so that the servers are stopped
    limit = threading.Timer(MOST_SECONDS, _thread.interrupt_main)
    limit.start()
    try:
        # Not in the system's temporary folder, which may be memory, where a commit is free.
        with TemporaryDirectory(prefix="bench-", dir=sys.prefix) as scratch:
            for part in only or PARTS:
                started = time.monotonic()
                click.echo(f"Measuring {part} ... ", nl=False, err=True)
                PARTS[part](Path(scratch), results)
                click.echo(f"{time.monotonic() - started:.0f} s", err=True)
    finally:  # what was measured is reported, also when the time ran out
        limit.cancel()
        click.echo(f"\n{results.as_text()}\n\n{machine}")
        if file:
            json.dump(results.as_json() | {"machine": machine}, file, indent=2)


bench(prog_name="run.py bench")
