"""Cards and dials of the host's own, from what was typed."""

import re
import unicodedata
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from msgspec.structs import replace

from core.feeling.deck import Card, CardId, Theme
from core.feeling.dial import Dial, Mood, built_in_dials
from core.language import LANGUAGES, Language, Words, catalogue
from core.names import tidy
from core.refusal import Refusal

MIN_MOODS, MAX_MOODS = 6, 24

# In characters. The printed cards and dials have room for this much.
MAX_WORD = 20
MAX_TITLE = 40
MAX_DEFINITION = 70
MAX_SENTENCE = 140


@dataclass(frozen=True)
class CardDraft:
    """Only the title is needed."""

    theme: Theme
    title: str = ""
    people: tuple[str, str] = ("", "")
    starters: tuple[str, ...] = ()
    question: str = ""

    @classmethod
    def of(cls, card: Card) -> "CardDraft":
        def typed(text: Words) -> str:
            return text.en if text.en == text.ko else ""  # only our stand-ins are translated

        people = typed(card.people[0]), typed(card.people[1])
        starters = tuple(map(typed, card.starters))
        return cls(card.theme, typed(card.title), people, starters, typed(card.question))


def make_card(card_id: CardId, draft: CardDraft) -> Card:
    if not (title := _text(draft.title, MAX_TITLE)):
        raise Refusal("library.no_title")
    starters = (_text(starter, MAX_SENTENCE) for starter in draft.starters)
    return Card(
        card_id,
        draft.theme,
        title=Words.same(title),
        setting=Words.same(""),
        people=(
            _text_or(draft.people[0], MAX_TITLE, "library.usual_left"),
            _text_or(draft.people[1], MAX_TITLE, "library.usual_right"),
        ),
        starters=tuple(Words.same(starter) for starter in starters if starter),
        question=_text_or(draft.question, MAX_SENTENCE, "library.usual_question"),
    )


def read_moods(text: str) -> list[Mood]:
    """One mood a line, as `word` or `word: definition`, or one line of words between commas.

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
    """The text that `read_moods` reads."""

    def line(mood: Mood) -> str:
        word = mood.word[language]
        is_usual = mood.definition == _mood(word).definition
        return word if is_usual else f"{word}: {mood.definition[language]}"

    return "\n".join(map(line, moods))


def with_faces(moods: Sequence[Mood], faces: Mapping[str, str | None]) -> tuple[Mood, ...]:
    """`faces` holds the host's choices, by the key of the mood."""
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
    definition = Words.same(_text("".join(rest), MAX_DEFINITION))
    # On a score sheet a number is a place on the dial, and "pass" or a dash is a pass.
    if not any(map(str.isalpha, word)) or word.casefold() in ("pass", "패스"):
        raise Refusal("library.not_a_word", line=tidy(line)[:MAX_TITLE])
    for mood in built_in_dials()["16"].moods:
        if word.casefold() in (mood.word[language] for language in LANGUAGES):
            return replace(mood, definition=definition) if definition.en else mood
    return Mood(word.casefold(), Words.same(word), definition, face="")


def _text(typed: str, limit: int) -> str:
    text = tidy(typed)
    if len(text) > limit:
        raise Refusal("library.too_long", text=text[:MAX_WORD], limit=limit)
    return text


def _text_or(typed: str, limit: int, stand_in: str) -> Words:
    text = _text(typed, limit)
    area, entry = stand_in.split(".")
    return Words.same(text) if text else catalogue(area)[entry]
