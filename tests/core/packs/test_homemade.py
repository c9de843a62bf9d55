import unicodedata

import pytest

from core.engine.refusal import Refusal
from core.feeling.wording import dial_names
from core.language import LANGUAGES
from core.language.text import Typed
from core.packs.built_in import built_in_dials
from core.packs.homemade import checked_card, make_dial, read_moods, with_faces, write_moods
from tests.support.packs import draft_of

SIX = built_in_dials()["8"].moods[:6]
WORDS = [mood.word["en"] for mood in SIX]


def refusal_of(action, *arguments):
    with pytest.raises(Refusal) as caught:
        action(*arguments)
    return caught.value


def test_a_card_needs_only_a_title():
    card = checked_card(draft_of("home", "  Our   trip ", starters=("", " "))).as_card("id")
    assert card.title == Typed("Our trip")
    assert card.starters == ()
    assert (card.people[0]["en"], card.people[1]["ko"]) == ("the person on the left", "오른쪽 사람")
    assert refusal_of(checked_card, draft_of("home", " \u200b")).code == "library.no_title"
    assert refusal_of(checked_card, draft_of("home", "x" * 41)).code == "library.too_long"


@pytest.mark.parametrize(
    "typed",
    [
        "\n".join(WORDS),
        "\r\n\r\n".join(f"  {word.upper()} " for word in WORDS),
        "\n".join(f"{number}. {word}" for number, word in enumerate(WORDS, 1)),
        "\n".join(f"• {word}," for word in WORDS),
        ", ".join(WORDS),
        "\t".join(WORDS),
        unicodedata.normalize("NFD", "\n".join(mood.word["ko"] for mood in SIX)),
    ],
    ids=["plain", "untidy", "numbered", "bulleted", "commas", "spreadsheet row", "korean"],
)
def test_our_own_words_are_known_however_they_are_typed(typed):
    assert tuple(read_moods(typed)) == SIX


@pytest.mark.parametrize("separator", [": ", "：", "\t"])
def test_a_definition_follows_its_word(separator):
    lines = [f"Curious{separator}Hmm: what, why?", f"happy{separator}Sunny inside.", *WORDS[1:]]
    curious, happy, *_ = read_moods("\n".join(lines))
    assert (curious.word["ko"], curious.definition["ko"]) == ("Curious", "Hmm: what, why?")
    assert (happy.face, happy.word["ko"], happy.definition["en"]) == (
        "happy",
        "행복해요",
        "Sunny inside.",
    )


@pytest.mark.parametrize("language", LANGUAGES)
def test_a_dial_opens_for_editing_as_it_was_typed(language):
    moods = read_moods("\n".join(["curious: Why?", "tired", "calm: Still.", *WORDS]))
    assert read_moods(write_moods(moods, language)) == moods


def test_a_dial_holds_4_to_24_moods():
    def listing(count):
        return "\n".join(f"mood {number}" for number in range(count))

    assert [len(read_moods(listing(count))) for count in (4, 24)] == [4, 24]
    for count in (0, 3, 25):
        assert f"this list has {count}" in str(refusal_of(read_moods, listing(count)))


@pytest.mark.parametrize(
    ("line", "code"),
    [
        ("Happy", "library.mood_twice"),
        ("행복해요", "library.mood_twice"),
        ("3", "library.not_a_word"),
        ("Pass", "library.not_a_word"),
        ("—", "library.not_a_word"),
        (": no word", "library.not_a_word"),
        ("x" * 21, "library.too_long"),
        ("tired: " + "z" * 71, "library.too_long"),
    ],
)
def test_a_word_that_a_sheet_or_a_dial_cannot_hold_is_refused(line, code):
    assert refusal_of(read_moods, "\n".join([*WORDS, line])).code == code


def test_a_new_word_needs_a_face_and_a_dial_a_name():
    moods = read_moods("\n".join([*WORDS, "Tired"]))
    assert str(refusal_of(make_dial, "key", "Ours", moods)) == "Choose a face for “Tired”."
    moods = with_faces(moods, {"tired": "bored"})
    assert refusal_of(make_dial, "key", " ", moods).code == "library.no_dial_name"
    assert [mood.face for mood in make_dial("key", "Ours", moods).moods] == [*WORDS, "bored"]


def test_a_dial_named_like_a_built_in_one_can_be_told_from_it():
    dials = built_in_dials() | {"own": make_dial("own", "8 feelings", built_in_dials()["8"].moods)}
    assert len(set(dial_names(dials, "en").values())) == len(dials)
