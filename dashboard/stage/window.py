"""What the stage keeps in memory. It is only how things are shown: the game is in the store."""

from dataclasses import dataclass, field
from typing import Any

from core.language import Language
from core.store.log import GameId
from core.store.sessions import SessionId


@dataclass(eq=False)
class Window:
    """One browser window that shows the stage. Its drawer and its table are its own."""

    session: SessionId | None  # how to play needs none
    language: Language  # until the host has chosen one
    own: bool = False  # it stands apart from the dashboard, and follows the group
    table: int | None = None  # the one that is opened, of several
    morning: int = 0  # which it shows while it has no session
    drawer: str | None = None  # the section that is open
    chosen: str = ""  # whom that section is about
    typed: str = ""  # a name that the host is being asked about
    is_open: bool = True


@dataclass
class Cues:
    """What all of a session's windows show alike, so that a second screen follows the first."""

    blank: bool = False
    slide: str = ""  # shown in place of the game
    page: int = 0  # of that slide
    asking: str = ""  # the key of the screen whose question is up
    done_with: set[str] = field(default_factory=set)  # slides that come up once by themselves
    seconds_used: dict[str, float] = field(default_factory=dict)  # of phases that were left early
    speaker: Window | None = None  # two windows share one loudspeaker
    of_tables: dict[GameId, Any] = field(default_factory=dict)  # a game's own
