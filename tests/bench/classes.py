"""Tables of devices that play through the room's socket. Times are in seconds."""

from itertools import count
from random import Random

from core.feeling.roles import Step

REST_SECONDS = 0.15  # the lobby and the stage follow a change a moment after the devices


def shared(device):
    return device.latest["table"]["shared"]


class Classes:
    def __init__(self, crowd):
        self.crowd, self.tables = crowd, []
        self._player = {}
        self._ids, self._random = count(), Random(1)

    @property
    def devices(self):
        return [device for table in self.tables for device in table]

    def join(self, hosted):
        """Every player takes a seat on a device of their own, and they play up to a reveal."""
        joined = [[self._sit(hosted.socket, p) for p in seats] for seats in hosted.tables]
        self.crowd.wait([d for table in joined for d in table], lambda d: "table" in d.latest)
        self._tell_the_story(joined)
        self.lock([device for table in joined for device in table])
        self.tables += joined
        self._await_results()

    def next_turn(self):
        self._turn_waits_for(self.tables, "NextTurn", finish=False)
        self._tell_the_story(self.tables)

    def reveal(self):
        """Each table's last dial tells it to reveal. Until the last device has its result."""
        self.next_turn()
        self.lock([device for table in self.tables for device in table[1:]])
        self.crowd.wait(self.devices, lambda device: len(shared(device)["waiting_for"]) == 1)
        self.crowd.rest(REST_SECONDS)
        started = self.lock([table[0] for table in self.tables])
        self._await_results()
        return max(device.arrived["table"] for device in self.devices) - started

    def burst(self, devices=None):
        """They lock at once, by default all. Until the last acknowledgement."""
        self.next_turn()
        self.crowd.rest(REST_SECONDS)
        devices = devices or self.devices
        started = self.lock(devices)
        seconds = max(device.arrived["answer"] for device in devices) - started
        self.lock([device for device in self.devices if device not in set(devices)])
        self._await_results()
        return seconds

    def _tell_the_story(self, tables):
        while (step := shared(tables[0][0])["step"]) < Step.DIALS:
            character = 0 if step == Step.CHARACTER else None
            self._turn_waits_for(tables, "FinishStep", step=step, character=character)

    def _sit(self, url, player):
        device = self.crowd.connect(url)
        self._player[device] = player
        self.crowd.send({device: {"type": "hello", "secret": f"device {player:016}"}})
        self.crowd.send({device: {"type": "sit", "id": "sit", "place": {"player": player}}})
        return device

    def _turn_waits_for(self, tables, kind, **fields):
        """Whoever each table is waiting for sends this, and everyone sees it move on."""
        before = {d: (shared(d)["deal"], shared(d)["step"]) for table in tables for d in table}
        due = [d for d in before if self._player[d] in shared(d)["waiting_for"]]
        self._act({device: {"type": kind, **fields} for device in due})
        self.crowd.wait(before, lambda d: (shared(d)["deal"], shared(d)["step"]) != before[d])

    def lock(self, devices):
        dials = {device: {self._player[device]: self._random.randrange(8)} for device in devices}
        return self._act({d: {"type": "SetDials", "dials": dial} for d, dial in dials.items()})

    def _act(self, commands):
        request = str(next(self._ids))
        started = self.crowd.send(
            {
                device: {
                    "type": "act",
                    "id": request,
                    "game": device.latest["table"]["you"]["game"],
                    "command": command | {"deal": shared(device)["deal"]},
                }
                for device, command in commands.items()
            }
        )
        self.crowd.wait(commands, lambda d: d.latest.get("answer", {}).get("id") == request)
        return started

    def _await_results(self):
        self.crowd.wait(self.devices, lambda device: shared(device)["scores"])
