"""The server is killed under play, again and again. For 200 kills:

KILLS=200 pytest tests/dashboard/server/test_killed.py
"""

import os
import shutil
import threading
import time
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, suppress
from random import Random

from websockets.exceptions import ConnectionClosed

from core.feeling import commands as c
from core.feeling.events import DialsSet
from core.feeling.hosting.plan import Plan
from core.feeling.roles import Step
from core.feeling.rules import RULES
from core.feeling.state import Ending
from core.store.log import read_log
from core.store.store import Store
from tests.support.device import Device
from tests.support.games import host_session
from tests.support.room import let_in, open_room

KILLS = int(os.environ.get("KILLS", "5"))
TABLES = [["Ana", "Ben", "Chloé"], ["Dev", "Eli", "하람"], ["Gus", "Hana", "Ivo"]]


class Pupil:
    """Plays as fast as the table allows, and sends again what got no answer, as the page does."""

    def __init__(self, url, player):
        self.url, self.player = url, player
        self.acknowledged = {}  # each deal's mood
        self.unanswered = None
        self.random = Random(player)

    def connect(self):
        device = Device(self.url, secret=f"the device of pupil {self.player}")
        assert device.sit(player=self.player) is None
        return device

    def play(self, device, progress):
        with closing(device), suppress(ConnectionClosed):
            while True:
                if self.unanswered is None:
                    seen = device.until("table", self._is_my_move)["shared"]
                    if seen["step"] == Step.REVEAL:
                        device.next_turn()
                        device.until("table", lambda t, old=seen: t["shared"]["deal"] > old["deal"])
                        continue
                    self.unanswered = seen["deal"], self.random.randrange(8)
                self.lock(device)
                progress.release()

    def lock(self, device):
        deal, mood = self.unanswered
        assert device.act("SetDials", f"lock-{deal}", deal=deal, dials={self.player: mood}) is None
        self.acknowledged[deal], self.unanswered = mood, None

    def _is_my_move(self, table):
        seen = table["shared"]
        just_locked = seen["step"] == Step.DIALS and seen["deal"] in self.acknowledged
        return self.player in seen["waiting_for"] and not just_locked


def stored_dials(folder, games, scratch):
    """Read from a copy, which leaves the recovery of the real file to the server."""
    shutil.rmtree(scratch, ignore_errors=True)
    dials = Counter()
    with closing(Store(shutil.copytree(folder, scratch))) as store, store.read() as db:
        for game_id in games:
            game = RULES.initial
            for _, event in read_log(db, RULES, game_id):
                if isinstance(event, DialsSet):
                    dials.update((p, game.turn.deal, mood) for p, mood in event.dials.items())
                game = RULES.evolve(game, event)
    return dials


def test_every_acknowledged_dial_is_there_once_after_each_kill(store, server, tmp_path):
    hosted = host_session(store, TABLES, Plan(ending=Ending()))
    room, tables = open_room(store, hosted.session.id), hosted.tables()
    for game_id in tables:
        store.send(RULES, game_id, c.SetPace(straight_to_dials=True))
    store.close()
    pupils = [Pupil(room.socket, p) for game in tables.values() for p in game.present]
    random = Random(9)

    for _ in range(KILLS):
        let_in(server.start(), room)
        devices, progress = [pupil.connect() for pupil in pupils], threading.Semaphore(0)
        with ThreadPoolExecutor(len(pupils)) as pool:
            playing = [
                pool.submit(p.play, d, progress) for p, d in zip(pupils, devices, strict=True)
            ]
            under_way = all(progress.acquire(timeout=60) for _ in range(random.randint(1, 60)))
            time.sleep(random.uniform(0, 0.02))
            server.kill()
        for each in playing:
            each.result()
        assert under_way

        stored = stored_dials(store.folder, tables, tmp_path / "copy")
        acknowledged = {(p.player, *dial) for p in pupils for dial in p.acknowledged.items()}
        unanswered = {(p.player, *p.unanswered) for p in pupils if p.unanswered}
        assert acknowledged <= set(stored) <= acknowledged | unanswered
        assert set(stored.values()) == {1}
    print(f"{KILLS} kills, {len(acknowledged)} acknowledged dials")
