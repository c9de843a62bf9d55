"""The packs in `data/packs`. Their words are in `data/languages`, so a folder translates them."""

import tomllib
from collections.abc import Iterable
from functools import cache
from typing import Any

from msgspec.structs import asdict

from core.language import ENGLISH, catalogue, files_in
from core.language.text import BuiltIn
from core.packs.activities import kinds
from core.packs.deck import USUAL_THEMES, Card, CardId, PackId
from core.packs.dial import Dial
from core.packs.lesson import Lesson, LessonId, LessonPlan
from core.packs.loader import load_pack
from core.packs.pack import Pack, lessons_renamed, with_ids
from core.resources import DATA

DECK: PackId = "deck"
UNIT: PackId = "unit"
YEAR: PackId = "year"

_FOLDER = DATA / "packs"


@cache
def built_in_packs() -> dict[PackId, Pack]:
    index = tomllib.loads((_FOLDER / "packs.toml").read_text(encoding="utf-8"))
    packs: dict[PackId, Pack] = {}
    for name in index["packs"]:
        pack = load_pack(_document(name), packs.values())
        if name not in index["plain_ids"]:  # dials keep theirs, which people type
            cards = {each.id: f"{name}:{each.id}" for each in pack.cards}
            pack = lessons_renamed(with_ids(pack, {"cards": cards}), name)
        packs[name] = pack
    return packs


@cache
def built_in_deck() -> dict[CardId, Card]:
    """The cards of all built-in packs, by id."""
    return {
        card.id: card.as_card(card.id, "" if pack.id == DECK else pack.id)
        for pack in built_in_packs().values()
        for card in pack.cards
    }


@cache
def usual_deck() -> dict[CardId, Card]:
    """The built-in cards that are dealt when the host has chosen nothing."""
    return {card.id: card for card in built_in_deck().values() if card.shelf in USUAL_THEMES}


@cache
def built_in_dials() -> dict[str, Dial]:
    drafts = (dial for pack in built_in_packs().values() for dial in pack.dials)
    return {each.id: Dial(each.id, each.moods) for each in drafts}


def course_of(pack: Pack) -> dict[LessonId, Lesson]:
    """Number a pack's lessons, in the order in which they are taught."""
    plans = {each.id: each for one in (*built_in_packs().values(), pack) for each in one.lessons}
    return {
        each: Lesson(**asdict(plans[each]), course=pack.id, number=number, count=len(pack.order))
        for number, each in enumerate(pack.order, start=1)
    }


@cache
def built_in_course(pack: PackId = UNIT) -> dict[LessonId, Lesson]:
    """Get a course. One that a later version brought has no lessons here."""
    return course_of(built_in_packs()[pack]) if pack in built_in_packs() else {}


def _document(name: PackId) -> dict[str, Any]:
    """Read a pack's folder, and put in its words wherever an item of that id has some."""
    files = (_FOLDER / name / "pack.toml", *sorted((_FOLDER / name).glob("lessons/*.toml")))
    document = tomllib.loads("\n".join(file.read_text(encoding="utf-8") for file in files))
    words = _words((*document.pop("words", ()), *files_in(f"packs/{name}")))
    document["cards"] = [
        {"picture": card["id"]} | card | words[card["id"]] for card in document.get("cards", ())
    ]
    document["lessons"] = [_lesson(each, words[each["id"]]) for each in document.get("lessons", ())]
    return {**document, **_words(["packs"])[name], "id": name}


def _words(files: Iterable[str]) -> dict[str, Any]:
    """Nest the entries of a language's files. One with only an id is a field named as its file."""
    tree: dict[str, Any] = {}
    for file in files:
        for entry in catalogue(file, ENGLISH):
            *branches, leaf = entry.split(".") if "." in entry else (entry, file)
            branch = tree
            for name in branches:
                branch = branch.setdefault(name, {})
            branch[leaf] = BuiltIn(file, entry)
    return {name: _with_lists(each) for name, each in tree.items()}


def _with_lists(words: Any) -> Any:
    if not isinstance(words, dict):
        return words
    inner = {name: _with_lists(each) for name, each in words.items()}
    return list(inner.values()) if "0" in inner else inner


def _lesson(lesson: dict[str, Any], words: dict[str, Any]) -> dict[str, Any]:
    """An activity's words stand under its id or kind, or else directly under the lesson."""
    activities = []
    for each in lesson["activities"]:
        fields = set(kinds()[each["kind"]].__struct_fields__) - set(LessonPlan.__struct_fields__)
        own = words.pop(each.get("id", each["kind"]), {})
        own |= {field: words.pop(field) for field in fields & words.keys()}
        if "tasks" in own:
            own["tasks"] = [a | b for a, b in zip(each["tasks"], own["tasks"], strict=True)]
        activities.append(each | own)
    return lesson | words | {"activities": activities}
