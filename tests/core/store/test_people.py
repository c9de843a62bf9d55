"""One person is one player."""

import pytest
import sqlalchemy as sa

import catch_my_feeling
from core.engine.names import clean_name
from core.engine.refusal import Refusal
from core.feeling.hosting.due import earlier_turns
from core.feeling.hosting.plan import Plan
from core.feeling.hosting.start import start_session
from core.groups.erasing import erase_players
from core.store.groups import (
    add_group,
    create_group,
    import_again,
    keep_apart,
    pairs_kept_apart,
    pupils,
    pupils_ever,
)
from core.store.people import merge_players, merged, ungrouped_players
from core.store.players import add_players
from core.store.recognising import players_named
from core.store.schema import players
from core.store.sessions import enrolled
from tests.support.games import play_turn
from tests.support.matches import store_match


def test_a_name_typed_again_is_the_same_player_and_namesakes_stay_two(store):
    first = store_match(store, ["Sam", "Sam", "Ana"])
    with store.write() as db:
        sam, other_sam, ana = sorted(enrolled(db, first))
        assert players_named(db, [" Ana", "Sam", "Sam"]) == [ana, sam, other_sam]


def test_a_typed_name_is_never_taken_for_a_pupil(store):
    with store.write() as db:
        listed = add_players(db, ["Ana"], add_group(db, "3B"))
        assert players_named(db, ["Ana"]) != listed


def test_a_refused_match_leaves_no_names_behind(store):
    with pytest.raises(Refusal, match="2 to 6"):
        store_match(store, ["Ana"])
    with store.read() as db:
        assert db.execute(sa.select(players)).all() == []


@pytest.mark.parametrize(
    ("before", "listed"),
    [("Jack Robinson", "Jack Cole"), ("Anna Maria Kowalski", "Anna"), ("김하람A", "김하람")],
)
def test_a_pupil_imported_again_takes_the_name_that_was_confirmed(store, before, listed):
    with store.write() as db:
        group = create_group(db, "4B", [before])
        import_again(db, group, [(listed, 1)], drop_others=True)
        assert pupils(db, group) == {1: listed}


@pytest.mark.parametrize("name", ["\u3164", "\u115f\u1160", "\uffa0", "\u2800", "\u200b \u200d"])
def test_a_name_that_shows_nothing_is_empty(name):
    with pytest.raises(Refusal, match="cannot be empty"):
        clean_name(name)


def test_merged_entries_are_erased_together(store):
    store_match(store, ["Ana", "Ben"])
    store_match(store, ["Annie", "Ben"])
    with store.write() as db:
        merge_players(db, 3, 1)
        assert merged(db) == {3: 1}
    store.run(erase_players, [3])
    with store.read() as db:
        assert list(ungrouped_players(db)) == ["Ben"]


def test_two_who_played_together_cannot_be_merged(store):
    store_match(store, ["Ana", "Annie"])
    with pytest.raises(Refusal, match="two people"), store.write() as db:
        merge_players(db, 1, 2)


def test_two_entries_of_one_group_are_merged_with_their_games_and_their_pairs(store):
    with store.write() as db:
        group = create_group(db, "4B", ["Jon", "Ben", "Cy", "John"])
        keep_apart(db, 1, 2)
        for seats in ([1, 2, 3], [4, 2, 3]):
            start_session(db, Plan(), [seats], group_id=group, first=seats[0])
    for game in (1, 2):
        play_turn(store, game, [0, 0, 1])
    with store.write() as db:
        merge_players(db, 1, 4)
        assert (pupils_ever(db, group), (2, 4) in pairs_kept_apart(db, group)) == (
            {4: "John", 2: "Ben", 3: "Cy"},
            True,
        )
        assert earlier_turns(db, group) == {4: 2}
    dials = catch_my_feeling.load(store.folder).dials
    assert set(zip(dials.player_id, dials.player, strict=True)) == {
        (4, "John"),
        (2, "Ben"),
        (3, "Cy"),
    }
    assert set(dials.protagonist) == {"John"}


def test_merged_players_have_one_id_in_the_hands(store):
    for name in ("Ana", "Annie"):
        store_match(store, [name, "Ben"], rounds=[(1, 2)])
    with store.write() as db:
        merge_players(db, 3, 1)
    hands = catch_my_feeling.load(store.folder).hands
    assert [*zip(hands.player_id, hands.player, strict=True)] == [(1, "Ana"), (2, "Ben")] * 2
