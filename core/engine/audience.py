"""Who is looking at a game. Each game's `view(state, audience)` decides what they may see."""

from typing import Generic

import msgspec

from core.engine.rules import Command, PlayerId


class Seat(msgspec.Struct, frozen=True):
    """One player's own device."""

    player: PlayerId

    @property
    def players(self) -> tuple[PlayerId, ...]:
        return (self.player,)


class SharedTablet(msgspec.Struct, frozen=True):
    """A device that goes from hand to hand, for every player at a table who has none."""

    players: tuple[PlayerId, ...]


class Overview(msgspec.Struct, frozen=True):
    """The stage's overview of several tables, which the whole room sees."""


class Host(msgspec.Struct, frozen=True):
    """The stage. The class is watching, so it sees no secret before the players do."""


Device = Seat | SharedTablet
Audience = Device | Overview | Host

HOST = Host()
OVERVIEW = Overview()
ANYONE_AT_THE_TABLE = SharedTablet(())


class FromDevice(msgspec.Struct, Generic[Command], frozen=True):
    """A command that a device sent. The rules refuse it unless it is for these players to give."""

    device: Device
    command: Command
