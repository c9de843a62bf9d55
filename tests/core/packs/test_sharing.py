"""Adding, replacing, removing and saving packs, beside games, erasing and backups."""

import pytest
from msgspec.structs import replace

from core.backup.damage import damage_in
from core.engine.refusal import Refusal
from core.feeling.hosting.plan import usual_plan
from core.feeling.rules import RULES
from core.groups.erasing import erase_players
from core.language.text import Typed
from core.lessons.progress import chosen_course, course_of_group
from core.lessons.taught import lesson_of
from core.lessons.teaching import start_lesson
from core.packs import editing, library, sharing
from core.packs.archive import read_pack, write_pack
from core.packs.built_in import built_in_course, built_in_dials, usual_deck
from core.packs.shelf import get_lesson
from core.store.groups import add_group, add_pupils
from core.store.sessions import get_session
from tests.support.disks import files_with
from tests.support.packs import draft_of, pets, png, zipped


def add(store, document):
    with store.write() as db:
        return sharing.add_pack(db, read_pack(zipped(document)), "en")


def teach(store, course, names=("Quillon", "Ben", "Cy", "Di")):
    with store.unit_of_work() as work:
        group = add_group(work.db, "4B")
        here, plan = add_pupils(work.db, group, names), usual_plan("classroom", "nothing", 9)
        seating = {"group_id": group, "first": None, "table_names": (), "language": "en"}
        return start_lesson(work, get_lesson(work.db, course, 1), plan, [here], **seating)


def titles(db, cards):
    return [library.find_card(db, card).title["ko"] for card in cards]


def her_course(db, title, cards=()):
    course, _ = editing.copy_lesson(db, built_in_course()["naming"], None)

    def change(lesson):
        return replace(editing.with_cards(lesson, cards or lesson.cards), title=Typed(title))

    editing.change_lesson(db, course, get_lesson(db, course, 1).id, change)
    return course


def test_an_added_packs_cards_are_dealt_in_its_lesson_and_in_other_games_only_once_chosen(store):
    add(store, pets())
    game = store.game(RULES, teach(store, "pets"))
    with store.write() as db:
        assert titles(db, game.deck) == ["The empty cage", "At the vet"]
        assert library.playable_deck(db) == tuple(usual_deck())
        library.use_shelf(db, "pets", True)
        assert library.playable_deck(db) == (*usual_deck(), *game.deck)
    assert [mood.word["ko"] for mood in game.setup.dial.moods[:2]] == ["행복해요", "curious"]


def test_a_newer_version_replaces_the_older_and_a_played_session_outlasts_both(store):
    add(store, pets())
    teach(store, "pets")
    newer = pets(version=2)
    newer["cards"][0]["title"], newer["lessons"][0]["title"] = "The full cage", "Caring more"
    add(store, newer)
    add(store, newer)
    with pytest.raises(Refusal, match="You have version 2"):
        add(store, pets())
    with store.write() as db:
        chosen_course(1).set(db, "pets")
        _, cards, dials = sharing.contents(db, "pets")
        assert (titles(db, [c.id for c in cards]), len(dials)) == (
            ["The full cage", "At the vet"],
            1,
        )
        sharing.remove_pack(db, "pets")
        assert (sharing.pack_ids(db).count("pets"), library.all_dials(db)) == (0, built_in_dials())
        assert ("own" in sharing.pack_ids(db), course_of_group(db, 1) == "pets") == (False, False)
        played = store.game(RULES, 1).deck
        assert titles(db, played) == ["The empty cage", "At the vet"]
        assert library.own_picture(db, played[0])
        assert lesson_of(get_session(db, 1)).numbered["en"] == "1. Taking care"
        assert damage_in(db, store.folder) is None


def test_what_her_copy_of_a_lesson_needs_stays_hers_when_its_pack_goes(store):
    add(store, pets())
    with store.write() as db:
        course, _ = editing.copy_lesson(db, get_lesson(db, "pets", 1), None)
        sharing.remove_pack(db, "pets")
        _, cards, [dial] = sharing.contents(db, "own")
        assert (len(cards), get_lesson(db, course, 1).dial) == (2, dial.key)
        with pytest.raises(Refusal, match="“Taking care” uses this dial"):
            library.delete_dial(db, dial.key)


def test_a_lesson_follows_an_edit_of_her_card_and_never_gets_a_later_card_for_a_deleted_one(store):
    with store.write() as db:
        card = library.save_card(db, draft_of("home", "Our trip"), None)
        course = her_course(db, "Ours", [card.key, "dog-bath"])
        card = library.save_card(db, draft_of("home", "Our walk"), png(), card.id)
        assert [each.title["en"] for each in sharing.gather(db, course).pack.cards] == ["Our walk"]
        library.delete_card(db, card.id)
        library.save_card(db, draft_of("home", "Private"), None)
        saved = read_pack(write_pack(sharing.gather(db, course))).pack
    assert (saved.cards, card.key in saved.lessons[0].every_card) == ((), False)


def test_a_file_never_takes_the_place_of_what_is_built_in_or_of_her_later_edits(store):
    with store.write() as db:
        course = her_course(db, "Ours")
        saved = read_pack(write_pack(sharing.gather(db, course)))
        with pytest.raises(Refusal, match="your own course"):
            sharing.add_pack(db, saved, "en")
        editing.change_course(db, course, lambda pack: replace(pack, title=Typed("Later")))
        with pytest.raises(Refusal, match="older version"):
            sharing.add_pack(db, saved, "en")
    assert [add(store, pets(id=each)).id for each in ("unit", "own")] == ["unit-copy", "own-copy"]
    with store.write() as db:
        assert {dial.name for dial in library.all_dials(db).values()} > {"With animals 2"}
        for pack in ("unit", "own"):
            with pytest.raises(Refusal, match="cannot be removed"):
                sharing.remove_pack(db, pack)


def test_a_pupils_name_is_found_in_her_words_and_not_in_ours(store):
    with store.write() as db:
        add_pupils(db, add_group(db, "4B"), ["Quillon Roth", "김하람", "Here", "Name"])
        card = library.save_card(db, draft_of("home", "Our trip", starters=["하람이가 왔어"]), None)
        course = her_course(db, "Quillon’s day", [card.key])
        found = sharing.names_in(db, sharing.gather(db, course).pack)
    assert [(item["en"], text) for item, text in found] == [
        ("Our trip", "하람이가 왔어"),
        ("Quillon’s day", "Quillon’s day"),
    ]


def test_erasing_takes_a_name_out_of_her_lesson_its_sessions_and_an_added_pack(store):
    document = pets()
    document["cards"][1]["title"] = {"en": "Quillon at the vet", "ko": "Quillon 병원"}
    document["lessons"][0]["activities"][2]["questions"] = [{"en": "Why?", "ko": "Quillon 왜?"}]
    add(store, document)
    with store.write() as db:
        course = her_course(db, "Quillon’s day")
    teach(store, course)
    store.run(erase_players, [1])
    assert not files_with(store.folder, "Quillon")
    with store.read() as db:
        assert lesson_of(get_session(db, 1)) == get_lesson(db, course, 1)
        assert get_lesson(db, course, 1).title["en"].endswith("’s day")
        assert damage_in(db, store.folder) is None
