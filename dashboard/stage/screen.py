"""What a game puts on the stage."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import ClassVar, Literal, NamedTuple

from markupsafe import Markup

from dashboard.stage.look import Look
from dashboard.stage.orders import Orders


class Confirmation(NamedTuple):
    question: str
    yes: str
    no: str


class Control(NamedTuple):
    """A button with its order, or else a link to a tab of the dashboard."""

    label: str
    order: str = ""
    link: str = ""
    confirmation: Confirmation | None = None  # only going on asks first


class Countdown(NamedTuple):
    ends_at: float
    at_zero: str
    paused_at: float | None = None


@dataclass(frozen=True)
class Screen:
    """One thing to show, and where going on and going back lead from it."""

    key: str  # a screen with a new one is announced, and its animations begin
    body: Markup
    on: Control | None = None
    back: Control | None = None
    title: str = ""
    steps: Sequence[str] = ()
    step: int = 0  # which of those this is
    countdown: Countdown | None = None
    sound: Literal["reveal", "ending"] | None = None
    is_last: bool = False  # no key goes on from it, so that one press too many leaves it up


@dataclass(frozen=True)
class Drawer:
    """The host's tools. A section is drawn only while it is open."""

    sections: Mapping[str, Callable[[], Markup]]  # by the name of its message in `stage`
    undo: Control | None
    leave: Control


class Director(ABC):
    """Chooses a game's screens, and knows its orders."""

    orders: ClassVar[Orders]
    styles: ClassVar[tuple[str, ...]]

    @abstractmethod
    def screen(self, look: Look) -> Screen: ...

    @abstractmethod
    def drawer(self, look: Look) -> Drawer: ...

    def milestone(self, look: Look) -> object:
        """Give a value that changes just when the Streamlit page around the stage must too."""
        return None
