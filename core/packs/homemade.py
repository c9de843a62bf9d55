"""Cards and dials of the host's own, from what was typed."""

import re
import unicodedata
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from msgspec.structs import replace

from core.engine.names import tidy
from core.engine.refusal import Refusal
from core.language import LANGUAGES, Language, Text, in_every_language
from core.language.text import Typed, message
from core.packs.deck import Card, CardId, Theme
from core.packs.dial import Dial, Mood, built_in_moods

MIN_MOODS, MAX_MOODS = 6, 24

# In characters. The printed cards and dials have room for this much.
MAX_WORD = 20
MAX_TITLE = 40
MAX_DEFINITION = 70
MAX_SENTENCE = 140


@dataclass(frozen=True)
class CardDraft:
    """What the host typed for a card, which is also how it is stored. Only the title is needed."""

    theme: Theme
    title: str = ""
    people: tuple[str, str] = ("", "")
    starters: tuple[str, ...] = ()
    question: str = ""

    @classmethod
    def of(cls, card: Card) -> "CardDraft":
        def typed(text: Text) -> str:
            return text.text if isinstance(text, Typed) else ""

        people = typed(card.people[0]), typed(card.people[1])
        starters = tuple(map(typed, card.starters))
        return cls(card.theme, typed(card.title), people, starters, typed(card.question))

    def as_card(self, card_id: CardId) -> Card:
        """Make the card, with our own words standing in for what was left empty."""

        def typed_or(typed: str, stand_in: str) -> Text:
            return Typed(typed) if typed else message(stand_in)

        left, right = self.people
        return Card(
            card_id,
            self.theme,
            title=Typed(self.title),
            setting=Typed(""),
            people=(typed_or(left, "library.usual_left"), typed_or(right, "library.usual_right")),
            starters=tuple(map(Typed, self.starters)),
            question=typed_or(self.question, "library.usual_question"),
            alt=Typed(self.title),
        )


def make_card(card_id: CardId, draft: CardDraft) -> Card:
    """Tidy and check what was typed, and make a card of it."""
    if not (title := _text(draft.title, MAX_TITLE)):
        raise Refusal("library.no_title")
    people = _text(draft.people[0], MAX_TITLE), _text(draft.people[1], MAX_TITLE)
    starters = tuple(filter(None, (_text(starter, MAX_SENTENCE) for starter in draft.starters)))
    question = _text(draft.question, MAX_SENTENCE)
    return CardDraft(draft.theme, title, people, starters, question).as_card(card_id)


def read_moods(text: str) -> list[Mood]:
    """Read one mood a line, as `word` or `word: definition`, or words between commas.

    A built-in word brings its face, translation and definition. Any other has no face yet.
    """
    lines = [line for line in text.splitlines() if tidy(line)]
    if len(lines) == 1 and ":" not in lines[0]:
        lines = [part for part in re.split("[,;，、\t]", lines[0]) if tidy(part)]
    moods = [_mood(line) for line in lines]
    if not MIN_MOODS <= len(moods) <= MAX_MOODS:
        raise Refusal("library.mood_count", least=MIN_MOODS, most=MAX_MOODS, count=len(moods))
    keys = [mood.key for mood in moods]
    if twice := next((mood for mood in moods if keys.count(mood.key) > 1), None):
        raise Refusal("library.mood_twice", word=twice.word)
    return moods


def write_moods(moods: Sequence[Mood], language: Language) -> str:
    """Write the text that `read_moods` reads."""

    def line(mood: Mood) -> str:
        word = mood.word[language]
        return f"{word}: {mood.typed_definition}" if mood.typed_definition else word

    return "\n".join(map(line, moods))


def with_faces(moods: Sequence[Mood], faces: Mapping[str, str | None]) -> tuple[Mood, ...]:
    """Give moods the faces that the host chose, which `faces` holds by the mood's key."""
    return tuple(replace(mood, face=faces.get(mood.key) or mood.face) for mood in moods)


def make_dial(key: str, name: str, moods: Sequence[Mood]) -> Dial:
    if not (name := _text(name, MAX_TITLE)):
        raise Refusal("library.no_dial_name")
    # A guessed face could say the opposite of the word to a child who cannot read it.
    if faceless := next((mood for mood in moods if not mood.face), None):
        raise Refusal("library.no_face", word=faceless.word)
    return Dial(key, tuple(moods), name)


def _mood(line: str) -> Mood:
    unlisted = re.sub(r"^\s*(\d+[.)]|•|[-*] )\s*", "", line)
    first, *rest = re.split("[:：\t]", unlisted.strip(), maxsplit=1)
    word = _text(unicodedata.normalize("NFKC", first).strip(",; "), MAX_WORD)
    definition = _text("".join(rest), MAX_DEFINITION)
    # On a score sheet a number is a place on the dial, and "pass" or a dash is a pass.
    passes = map(str.casefold, in_every_language("game.pass"))
    if not any(map(str.isalpha, word)) or word.casefold() in passes:
        raise Refusal("library.not_a_word", line=tidy(line)[:MAX_TITLE])
    for language in LANGUAGES:
        for mood in built_in_moods().values():
            if word.casefold() == mood.word[language].casefold():
                return replace(mood, typed_definition=definition)
    return Mood(word.casefold(), face="", typed_word=word, typed_definition=definition)


def _text(typed: str, limit: int) -> str:
    text = tidy(typed)
    if len(text) > limit:
        raise Refusal("library.too_long", text=text[:MAX_WORD], limit=limit)
    return text
