"""What may hold play up or take memory: a class sitting down, an erasing and a backup."""

import shutil
import sys
import threading
import time
from contextlib import closing
from itertools import count

from core.feeling import commands as c
from core.feeling.rules import RULES
from core.groups.erasing import erase_players
from core.store.store import Store
from tests.bench.browser import chromium, open_page, settle
from tests.bench.classes import Classes
from tests.bench.crowd import Crowd
from tests.bench.room import TABLES
from tests.bench.servers import ENDLESS, ON_LOOPBACK, open_session, product
from tests.bench.slow_disk import SYNCED
from tests.bench.whole_group import group_of, peak_megabytes
from tests.support.games import host_session
from tests.support.room import let_in
from tests.support.server import Server


def measure_holding_up(scratch, results):
    _sitting_down(scratch / "sitting", results)
    _erasing(scratch, results)
    with product(group_of(800, scratch)) as server, chromium() as browser:
        page = open_page(browser, server.link)
        page.goto(f"{server.url}/library?view=backup")
        settle(page)
        results.megabytes["backup_of_800"] = peak_megabytes(server, page, ".st-key-backup_save")


def _sitting_down(folder, results):
    """240 pupils tap their names at once. Just after them, one of another class locks a dial."""
    playing, joining = open_session(folder, 1), open_session(folder, TABLES)
    with Server(folder, cold=True) as server, closing(Crowd()) as crowd:
        serve = ["serve", "--no-browser", "--port", server.port, "--data-dir", folder]
        command = [sys.executable, "-m", "tests.bench.slow_disk", *serve]
        let_in(server.start(command=command, env=ON_LOOPBACK), playing.room, joining.room)
        classes = Classes(crowd)
        classes.join(playing)
        classes.next_turn()
        pupils = {
            player: crowd.connect(joining.socket) for seats in joining.tables for player in seats
        }
        crowd.send({d: {"type": "hello", "secret": f"device {p:016}"} for p, d in pupils.items()})
        crowd.wait(pupils.values(), lambda device: "lobby" in device.latest)
        before = server.output.count(SYNCED)
        tapped = crowd.send(
            {d: {"type": "sit", "id": "sit", "place": {"player": p}} for p, d in pupils.items()}
        )
        [first, *_] = classes.devices
        locked = classes.lock([first])
        results.counts["commits_before_the_dials_answer"] = server.output.count(SYNCED) - before
        results.seconds["dial_behind_240_seats"] = [first.arrived["answer"] - locked]
        crowd.wait(pupils.values(), lambda device: "table" in device.latest)
        results.seconds["seating_240"] = [max(d.arrived["table"] for d in pupils.values()) - tapped]
        results.counts["commits_for_240_seats"] = server.output.count(SYNCED) - before


def _erasing(scratch, results):
    """The longest that a command at another table takes while a pupil of 400 lessons is erased."""
    with closing(Store(shutil.copytree(group_of(400, scratch), scratch / "erasing"))) as store:
        [table] = host_session(store, plan=ENDLESS).session.games
        store.copies.renew()
        pupils = count(1)

        def longest_wait():
            erasing = threading.Thread(target=store.run, args=(erase_players, [next(pupils)]))
            erasing.start()
            waits = []
            while erasing.is_alive():
                started = time.perf_counter()
                store.send(RULES, table, c.Pause(len(waits) % 2 == 0))
                waits.append(time.perf_counter() - started)
                time.sleep(0.005)
            return max(waits)

        results.seconds["held_up_by_erasing"] = [longest_wait() for _ in range(5)]
