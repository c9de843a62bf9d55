"""Checking what a host or a pack's author has written: cards, dials and any other words."""

import re
import unicodedata
from collections.abc import Iterator, Mapping, Sequence
from typing import TypeVar

from msgspec.structs import replace

from core.engine.names import tidy
from core.engine.refusal import Refusal
from core.language import LANGUAGES, Language, in_every_language
from core.language.text import Translated, Typed, typed
from core.packs.deck import CardDraft
from core.packs.dial import MAX_MOODS, MIN_MOODS, Dial, Mood, built_in_moods
from core.packs.words import FieldPath, field_of, longest, rewritten, texts_in, wordings

MAX_WORD, MAX_TITLE, MAX_DEFINITION = map(longest, ("word", "title", "definition"))

_Value = TypeVar("_Value")


def tidied(value: _Value) -> _Value:
    """Tidy all words in a card, a lesson or a pack, as a name is."""

    def tidy_one(place: FieldPath, each: object) -> object:
        if isinstance(each, Typed):
            return typed(tidy(each.text))
        if isinstance(each, Translated):
            return Translated(tuple((code, tidy(words)) for code, words in each.wordings))
        return tidy(str(each)) if field_of(place) in ("word", "definition") else each

    return rewritten(value, tidy_one)


def too_long_in(value: object) -> Iterator[tuple[FieldPath, Refusal]]:
    for place, text in texts_in(value):
        limit = longest(field_of(place))
        for each in (each for each in wordings(text) if len(each) > limit):
            yield place, Refusal("library.too_long", text=each[:MAX_WORD], limit=limit)


def checked_words(value: _Value) -> _Value:
    value = tidied(value)
    for _, refusal in too_long_in(value):
        raise refusal
    return value


def checked_card(draft: CardDraft) -> CardDraft:
    if not (draft := checked_words(draft)).title:
        raise Refusal("library.no_title")
    return replace(draft, starters=tuple(filter(None, draft.starters)))


def read_moods(text: str) -> list[Mood]:
    """Read one mood a line, as `word` or `word: definition`, or words between commas.

    A built-in word brings its face, translation and definition. Any other has no face yet.
    """
    lines = [line for line in text.splitlines() if tidy(line)]
    if len(lines) == 1 and ":" not in lines[0]:
        lines = [part for part in re.split("[,;，、\t]", lines[0]) if tidy(part)]
    return check_moods([_mood(line) for line in lines])


def check_moods(moods: Sequence[Mood]) -> list[Mood]:
    for mood in moods:
        _text(mood.typed_definition, MAX_DEFINITION)
        if mood.typed_word:
            _check_word(_text(mood.typed_word, MAX_WORD), mood.typed_word)
    if not MIN_MOODS <= len(moods) <= MAX_MOODS:
        raise Refusal("library.mood_count", least=MIN_MOODS, most=MAX_MOODS, count=len(moods))
    keys = [mood.key for mood in moods]
    if twice := next((mood for mood in moods if keys.count(mood.key) > 1), None):
        raise Refusal("library.mood_twice", word=twice.word)
    return list(moods)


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
    _check_word(word, line)
    for language in LANGUAGES:
        for mood in built_in_moods().values():
            if word.casefold() == mood.word[language].casefold():
                return replace(mood, typed_definition=definition)
    return Mood(word.casefold(), face="", typed_word=word, typed_definition=definition)


def _check_word(word: str, line: str) -> None:
    """On a score sheet a number is a place on the dial, and "pass" or a dash is a pass."""
    passes = map(str.casefold, in_every_language("game.pass"))
    if not any(map(str.isalpha, word)) or word.casefold() in passes:
        raise Refusal("library.not_a_word", line=tidy(line)[:MAX_TITLE])


def _text(written: str, limit: int) -> str:
    text = tidy(written)
    if len(text) > limit:
        raise Refusal("library.too_long", text=text[:MAX_WORD], limit=limit)
    return text
