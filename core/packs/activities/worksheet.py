"""A page of exercises for each child."""

from collections.abc import Sequence
from typing import Annotated, Literal, Self

from msgspec import Meta
from msgspec.structs import replace

from core.language import Text
from core.language.text import NOTHING
from core.packs.activities import Activity, Handout, Lines, Slide, StandIns
from core.packs.deck import CardKey
from core.packs.words import PackPart

MAX_TASKS = 4

TaskKind = Literal[
    "faces", "choice", "sentences", "drawing", "bubbles", "colouring", "body", "scale"
]


class TaskWords(PackPart, frozen=True):
    prompt: Text = NOTHING
    parts: Lines = ()


class Task(TaskWords, frozen=True):
    """An exercise. `docs/packs.md` says what its parts are in each kind."""

    kind: TaskKind = "sentences"
    card: CardKey = ""  # the picture that it is about
    moods: Annotated[tuple[str, ...], Meta(max_length=8)] = ()  # the faces that it shows
    with_any_card: TaskWords = TaskWords()

    @property
    def fields_used(self) -> tuple[str, ...]:
        parts = () if self.kind in ("faces", "colouring") else ("parts",)
        moods = ("moods",) if self.kind in ("faces", "colouring", "choice") else ()
        return "prompt", *parts, *moods, "card"

    def with_cards(self, stand_ins: StandIns) -> Self:
        if self.card not in stand_ins:
            return self
        words = self.with_any_card
        prompt, parts = words.prompt or self.prompt, words.parts or self.parts
        return replace(self, card=stand_ins[self.card], prompt=prompt, parts=parts)


class Worksheet(Activity, frozen=True, tag="worksheet"):
    tasks: Annotated[tuple[Task, ...], Meta(max_length=MAX_TASKS)] = ()

    def slides(self) -> Sequence[Slide]:
        card = next((task.card for task in self.tasks if task.card), "")
        prompts = [task.prompt for task in self.tasks if task.prompt]
        return [Slide(self.heading, prompts, card=card, beside="card" if card else "dial")]

    def handouts(self) -> Sequence[Handout]:
        return [Handout("worksheet", "for_each_child")] if self.tasks else []

    def with_cards(self, stand_ins: StandIns) -> Self:
        return replace(self, tasks=tuple(task.with_cards(stand_ins) for task in self.tasks))
