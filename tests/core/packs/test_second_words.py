"""A second word under each feeling."""

import pytest

from core.engine.refusal import Refusal
from core.packs.built_in import built_in_dials
from core.packs.dial import built_in_moods
from core.packs.second_words import (
    second_languages,
    second_words_of,
    set_second_words,
    with_second_words,
    words_by_key,
)
from core.store.groups import create_group


def words_on(chosen, language="en"):
    dial = with_second_words(built_in_dials()["4"], chosen, language)
    return {mood.key: mood.second_word for mood in dial.moods if mood.second_word}


@pytest.mark.parametrize("code", ["en", "ko", "vi", "zh", "ru"])
def test_each_language_has_a_word_of_its_own_for_every_feeling(code):
    words = words_by_key(code)
    assert code in second_languages()
    assert len({words[key] for key in built_in_moods()}) == len(built_in_moods())


def test_a_word_is_not_shown_twice():
    assert (words_on("ko", "ko"), words_on("ko")["sad"]) == ({}, built_in_moods()["sad"].word["ko"])


def test_typed_words_go_by_the_feeling_in_either_language(store):
    sad = built_in_moods()["sad"].word["ko"]
    with store.write() as db:
        group = create_group(db, "4B", ["Ana"])
        set_second_words(db, group, f"Happy: <b>баяртай\r\n\n{sad}：гунигтай\nangry:")
        assert words_on(second_words_of(db, group)) == {"happy": "<b>баяртай", "sad": "гунигтай"}


@pytest.mark.parametrize(
    ("typed", "code"),
    [("glad: vui", "groups.no_such_feeling"), ("sad: " + "a" * 21, "library.too_long")],
)
def test_a_line_that_cannot_be_shown_is_refused(store, typed, code):
    with store.write() as db, pytest.raises(Refusal) as refusal:
        set_second_words(db, create_group(db, "4B", ["Ana"]), typed)
    assert refusal.value.code == code
