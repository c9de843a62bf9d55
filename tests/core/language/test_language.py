import re

import pytest

from core.language import best_language, catalogue, own_entries, placeholders, translate
from core.language.korean import particle, vocative
from core.resources import DATA
from tests.support.server import ROOT

BOTH = ("en", "ko")
FOLDER = DATA / "languages"
FILES = sorted(
    path.relative_to(FOLDER / "en").with_suffix("").as_posix()
    for path in (FOLDER / "en").rglob("*.toml")
)
AREAS = [file.removeprefix("messages/") for file in FILES if file.startswith("messages/")]
KEYS = {
    f"{area}.{entry}": {code: own_entries(f"messages/{area}", code).get(entry) for code in BOTH}
    for area in AREAS
    for entry in own_entries(f"messages/{area}", "en")
}
# What looks like a key and is a column or a file name.
NOT_ENTRIES = {"", "id", "log", "ipynb", "html", "js", "css", "toml", "json", "csv", "xlsx", "nsi"}


def mentions():
    """Keys in the source, and the beginnings of keys that are put together."""
    paths = [ROOT / "catch_my_feeling.py", ROOT / "run.py"]
    for folder in ("core", "dashboard", "installer"):
        paths += [p for p in (ROOT / folder).rglob("*") if p.suffix in (".py", ".html", ".js")]
    source = "\n".join(path.read_text(encoding="utf-8") for path in paths)
    found = re.findall(rf"""["'`]((?:{"|".join(AREAS)})\.\w*)(\$?\{{|["'] ~|["'`])""", source)
    whole = {key for key, end in found if len(end) == 1 and end != "{"}
    prefixes = {key for key, end in found if end.endswith(("{", "~"))}
    return {key for key in whole if key.split(".")[1] not in NOT_ENTRIES}, prefixes


@pytest.mark.parametrize("file", FILES)
def test_english_and_korean_are_complete(file):
    english, korean = own_entries(file, "en"), own_entries(file, "ko")
    assert english.keys() == korean.keys()
    assert catalogue(file, "ko") == korean


def test_every_key_in_the_source_has_a_message():
    whole, prefixes = mentions()
    assert whole - KEYS.keys() == set()
    assert {p for p in prefixes if not any(key.startswith(p) for key in KEYS)} == set()


def test_every_message_is_used():
    whole, prefixes = mentions()
    assert {
        key for key in KEYS if key not in whole and not key.startswith(tuple(prefixes))
    } == set()


def test_both_languages_take_the_same_values():
    assert [k for k, w in KEYS.items() if placeholders(w["en"]) != placeholders(w["ko"])] == []


def test_no_sentence_is_left_in_english():
    def has_words(text):
        return re.search(r"[a-z]{3,} [a-z]{3,}", re.sub(r"\{.*?\}", "", text))

    assert [
        k for k, w in KEYS.items() if has_words(w["en"]) and not re.search("[가-힣]", w["ko"])
    ] == []


def test_no_particle_is_fixed_after_a_name():
    fixed = re.compile(r"\{(name|player|protagonist)\}(이|가|은|는|을|를|과|와|으로|로)\b")
    assert [key for key, words in KEYS.items() if fixed.search(words["ko"])] == []


@pytest.mark.parametrize(
    ("word", "forms", "right"),
    [
        ("하람", "이/가", "이"),
        ("나래", "이/가", "가"),
        ("이솔", "은/는", "은"),
        ("이솔", "으로/로", "로"),
        ("1모둠", "으로/로", "으로"),
        ("하람 2", "이/가", "가"),
        ("하람 1", "과/와", "과"),
        ("Ben", "을/를", "을"),
        ("Mia", "이/가", "가"),
        ("Liam B.", "이/가", "가"),
        ("Liam N.", "이/가", "이"),
        ("Jane", "이/가", "이(가)"),
        ("李", "으로/로", "(으)로"),
    ],
)
def test_particles_follow_the_last_sound(word, forms, right):
    assert particle(word, forms) == right


def test_grammar_is_applied_and_a_name_is_never_read_as_a_pattern():
    assert translate("game.won", "ko", name="하람", points=20) == "하람이 20점으로 이겼어요!"
    assert translate("game.won", "en", name="{0}", points=1) == "{0} wins with 1 point!"


@pytest.mark.parametrize(
    ("wanted", "found"),
    [
        ("ko-KR", "ko"),
        ("KO_kr", "ko"),
        ("zz,ko;q=0.8,en;q=0.5", "ko"),
        ("en-GB,ko;q=0.9", "en"),
        ("kok", "en"),
        ("../ko", "en"),
        (None, "en"),
    ],
)
def test_the_nearest_language_is_found(wanted, found):
    assert best_language(wanted) == found


@pytest.mark.parametrize(
    ("name", "called"),
    [
        ("윤하은", "하은아"),
        ("박지우", "지우야"),
        ("하람", "하람아"),
        ("김민준", "김민준아"),  # there are two
        ("남궁민수", "민수야"),
        ("Ana", "Ana"),
    ],
)
def test_a_child_is_called_as_a_teacher_would(name, called):
    assert vocative(name, [name, "이민준"]) == called


@pytest.mark.parametrize("file", [each for each in FILES if each.startswith("messages/room_")])
def test_what_a_device_words_by_itself_needs_no_particle(file):
    assert [each for each in own_entries(file, "ko").values() if re.search(r"\{\w+:", each)] == []
