"""The unit of six lessons, and ideas for what would help with each feeling.

`data/unit.toml` has the timings, dials and cards. The words are in each language's `unit` folder.
"""

from collections.abc import Collection
from dataclasses import dataclass, replace
from functools import cache
from typing import Literal

import msgspec

from core.language import Text
from core.language.text import BuiltIn, Listed, built_in_list, message
from core.packs.deck import CardId, usual_deck
from core.packs.dial import Mood, built_in_moods
from core.resources import DATA

LessonKey = str
PhaseKind = Literal["warm_up", "show", "play", "talk", "worksheet", "closing"]
TaskKind = Literal["faces", "choice", "sentences", "drawing", "bubbles"]

_WORDS = "unit/lessons"


@dataclass(frozen=True)
class Phase:
    """A timed part of a lesson. In `show` the teacher acts out a turn; `play` is the game."""

    kind: PhaseKind
    starts_at: int  # minutes into the lesson
    minutes: int
    name: Text
    for_class: Text  # to read out or to put on the screen
    for_teacher: Text  # what to do; it may give answers away, so the stage folds it away


@dataclass(frozen=True)
class Task:
    """An exercise on a worksheet. `docs/content.md` says what its parts are in each kind."""

    kind: TaskKind
    prompt: Text
    parts: tuple[Text, ...]
    card: CardId | None  # the picture that it is about
    moods: tuple[Mood, ...]  # the faces that it shows


@dataclass(frozen=True)
class Letter:
    """A letter home."""

    today: Text
    to_try: Text


@dataclass(frozen=True)
class Lesson:
    key: LessonKey  # sessions store it, so it never changes
    number: int  # from 1
    title: Text
    goal: Text  # in a child's words
    competency: Text
    dial: str  # the key of a built-in dial
    cards: tuple[CardId, ...]  # the teacher shows the game with the first
    spares: tuple[CardId, ...]  # the first to stand in for cards that are left out
    phases: tuple[Phase, ...]
    after_reveal: Text  # what the class does after each reveal
    asks_what_helps: bool  # whether a reveal goes on to `what_helps`
    questions: tuple[Text, ...]  # for the `talk` phase
    worksheet: tuple[Task, ...]
    letter: Letter

    @property
    def minutes(self) -> int:
        return sum(phase.minutes for phase in self.phases)

    def using(self, allowed: Collection[CardId]) -> "Lesson":
        """Put other cards in the places of those that are left out, with words that fit any card.

        When too few are `allowed`, the lesson has fewer cards.
        """
        others = dict.fromkeys((*self.spares, *usual_deck()))
        spare = (card for card in others if card in allowed and card not in self.cards)
        stand_ins = {card: next(spare, None) for card in self.cards if card not in allowed}
        cards = tuple(filter(None, (stand_ins.get(card, card) for card in self.cards)))

        def phase_for(phase: Phase) -> Phase:
            if phase.kind != "show" or self.cards[0] in allowed:
                return phase
            return replace(phase, for_teacher=BuiltIn(_WORDS, f"{self.key}.show.with_any_card"))

        def task_for(index: int, task: Task) -> Task:
            if task.card is None or task.card in allowed:
                return task
            prompt, parts = _task_words(f"{self.key}.tasks.{index}.with_any_card")
            card = stand_ins[task.card] or next(iter(cards), None)
            return replace(task, prompt=prompt, parts=parts or task.parts, card=card)

        worksheet = tuple(task_for(*each) for each in enumerate(self.worksheet))
        phases = tuple(map(phase_for, self.phases))
        return replace(self, cards=cards, phases=phases, worksheet=worksheet)


@dataclass(frozen=True)
class Ideas:
    """Answers to "What would help? What could you say?" for one feeling."""

    could_help: tuple[Text, ...]
    could_say: Text  # by the one who has the feeling
    friend_could_say: Text


@dataclass(frozen=True)
class Advice:
    """A section of the teacher's pages."""

    heading: Text
    points: tuple[Text, ...]


class _TaskInFile(msgspec.Struct, forbid_unknown_fields=True):
    kind: TaskKind
    card: CardId | None = None
    moods: tuple[str, ...] = ()


class _LessonInFile(msgspec.Struct, forbid_unknown_fields=True):
    competencies: tuple[str, ...]
    dial: str
    cards: tuple[CardId, ...]
    spares: tuple[CardId, ...]
    minutes: dict[PhaseKind, int]
    worksheet: tuple[_TaskInFile, ...]
    asks_what_helps: bool = False


@cache
def unit_lessons() -> dict[LessonKey, Lesson]:
    """Get the lessons by key, in the order in which they are taught."""
    source = (DATA / "unit.toml").read_bytes()
    entries = msgspec.toml.decode(source, type=dict[LessonKey, _LessonInFile])
    return {key: _lesson(key, number, entries[key]) for number, key in enumerate(entries, start=1)}


def what_helps(mood: Mood) -> Ideas:
    """Get ideas for a feeling. A word of the host's own gets those that suit any feeling."""
    file, key = "unit/what_helps", "any" if mood.typed_word else mood.key
    return Ideas(
        built_in_list(file, f"{key}.could_help"),
        BuiltIn(file, f"{key}.could_say"),
        BuiltIn(file, f"{key}.friend_could_say"),
    )


def advice(topic: Literal["about", "running", "safety", "touched", "harm"]) -> Advice:
    """Get what the teacher should know. `touched` and `harm` say what to do for one child."""
    file = "unit/teacher"
    return Advice(BuiltIn(file, f"{topic}.heading"), built_in_list(file, f"{topic}.points"))


def _task_words(entry: str) -> tuple[Text, tuple[Text, ...]]:
    return BuiltIn(_WORDS, f"{entry}.prompt"), built_in_list(_WORDS, f"{entry}.parts")


def _lesson(key: LessonKey, number: int, entry: _LessonInFile) -> Lesson:
    def text(part: str) -> Text:
        return BuiltIn(_WORDS, f"{key}.{part}")

    phases: list[Phase] = []
    for kind, minutes in entry.minutes.items():
        start, name = sum(phase.minutes for phase in phases), message(f"unit.phase_{kind}")
        words = text(f"{kind}.for_class"), text(f"{kind}.for_teacher")
        phases.append(Phase(kind, start, minutes, name, *words))
    tasks = (
        Task(
            task.kind,
            *_task_words(f"{key}.tasks.{index}"),
            task.card,
            tuple(built_in_moods()[mood] for mood in task.moods),
        )
        for index, task in enumerate(entry.worksheet)
    )
    return Lesson(
        key,
        number,
        title=text("title"),
        goal=text("goal"),
        competency=Listed(tuple(message(f"unit.competency_{c}") for c in entry.competencies)),
        dial=entry.dial,
        cards=entry.cards,
        spares=entry.spares,
        phases=tuple(phases),
        after_reveal=text("after_reveal"),
        asks_what_helps=entry.asks_what_helps,
        questions=built_in_list(_WORDS, f"{key}.questions"),
        worksheet=tuple(tasks),
        letter=Letter(text("letter.today"), text("letter.to_try")),
    )
