"""What goes with every lesson: advice for the teacher, and ideas for what helps with a feeling."""

from dataclasses import dataclass
from typing import Literal

from core.language import Text
from core.language.text import BuiltIn, built_in_list
from core.packs.dial import Mood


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
