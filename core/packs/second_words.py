"""A second word under each feeling, for pupils who speak another language at home.

A group's choice is one text: a language's code, or the teacher's own lines of `feeling: word`.
"""

import re
import tomllib
from functools import cache, lru_cache

import sqlalchemy as sa
from msgspec.structs import replace

from core.engine.names import tidy
from core.engine.refusal import Refusal
from core.language import LANGUAGES, Language, language_names
from core.packs.dial import Dial, built_in_moods
from core.packs.homemade import MAX_TITLE, MAX_WORD
from core.packs.library import all_dials
from core.resources import DATA
from core.store.schema import groups


def second_languages() -> dict[str, str]:
    """Name each language that has second words, in its own."""
    return {code: words["name"] for code, words in _home_languages().items()} | language_names()


def second_words_of(db: sa.Connection, group: int | None) -> str:
    return db.scalar(sa.select(groups.c.second_words).filter_by(id=group)) or ""


def set_second_words(db: sa.Connection, group: int, chosen: str) -> None:
    if chosen and chosen not in second_languages():
        dials = all_dials(db).values()
        known = {mood.key for dial in dials for mood in dial.moods} | built_in_moods().keys()
        lines = [tidy(line) for line in chosen.splitlines() if tidy(line)]
        for line in lines:
            key, word = _pair(line)
            if key not in known:
                raise Refusal("groups.no_such_feeling", line=line[:MAX_TITLE])
            if len(word) > MAX_WORD:
                raise Refusal("library.too_long", text=word[:MAX_WORD], limit=MAX_WORD)
        chosen = "\n".join(f"{key}: {word}" for key, word in map(_pair, lines) if word)
    db.execute(groups.update().filter_by(id=group).values(second_words=chosen))


def words_by_key(chosen: str) -> dict[str, str]:
    if chosen in LANGUAGES:
        return {key: mood.word[chosen] for key, mood in built_in_moods().items()}
    return _home_languages().get(chosen) or dict(map(_pair, chosen.splitlines()))


@lru_cache(maxsize=64)
def with_second_words(dial: Dial, chosen: str, language: Language) -> Dial:
    """Give a dial as it is drawn for a group. A word is not shown twice."""
    if not chosen or chosen == language:
        return dial
    words = words_by_key(chosen)
    return replace(
        dial, moods=tuple(replace(m, second_word=words.get(m.key, "")) for m in dial.moods)
    )


def _pair(line: str) -> tuple[str, str]:
    feeling, word, *_ = *map(str.strip, re.split("[:：\t]", line, maxsplit=1)), ""
    ours = (k for k, m in built_in_moods().items() for each in LANGUAGES if m.word[each] == feeling)
    return next(ours, feeling.casefold()), word


@cache
def _home_languages() -> dict[str, dict[str, str]]:
    return tomllib.loads((DATA / "second_words.toml").read_text(encoding="utf-8"))
