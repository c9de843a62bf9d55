"""Who is looking at a game. Each game's `view(state, audience)` decides what they may see."""

from dataclasses import dataclass
from typing import Generic

from core.rules import Command, PlayerId


@dataclass(frozen=True)
class Seat:
    """One player's own device."""

    player: PlayerId

    @property
    def players(self) -> tuple[PlayerId, ...]:
        return (self.player,)


@dataclass(frozen=True)
class SharedTablet:
    """A device that goes from hand to hand, for every player at a table who has none."""

    players: tuple[PlayerId, ...]


@dataclass(frozen=True)
class Projector:
    """The screen that the whole room sees."""

    several_tables: bool = False


@dataclass(frozen=True)
class Host:
    """The dashboard. It is often mirrored, so it sees no secret before the players do."""


Device = Seat | SharedTablet
Audience = Device | Projector | Host

HOST = Host()
ANYONE_AT_THE_TABLE = SharedTablet(())


@dataclass(frozen=True)
class FromDevice(Generic[Command]):
    """A command that a device sent. The rules refuse it unless it is for these players to give."""

    device: Device
    command: Command
