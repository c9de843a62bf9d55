"""One person is one player."""

import pytest
import sqlalchemy as sa

from core.engine.names import clean_name
from core.engine.refusal import Refusal
from core.groups.erasing import erase_players
from core.store.groups import add_group, create_group, import_again, pupils
from core.store.people import merge_players, merged, players_named, ungrouped_players
from core.store.players import add_players
from core.store.schema import players
from core.store.sessions import enrolled
from tests.support.matches import store_match


def test_a_name_typed_again_is_the_same_player_and_namesakes_stay_two(store):
    first = store_match(store, ["Sam", "Sam", "Ana"])
    with store.write() as db:
        sam, other_sam, ana = sorted(enrolled(db, first))
        assert players_named(db, [" Ana", "Sam", "Sam"], "feeling") == [ana, sam, other_sam]


def test_a_typed_name_is_never_taken_for_a_pupil(store):
    with store.write() as db:
        listed = add_players(db, ["Ana"], add_group(db, "3B"))
        assert players_named(db, ["Ana"], "feeling") != listed


def test_a_refused_match_leaves_no_names_behind(store):
    with pytest.raises(Refusal, match="2 to 6"):
        store_match(store, ["Ana"])
    with store.read() as db:
        assert db.execute(sa.select(players)).all() == []


@pytest.mark.parametrize(
    ("listed", "kept"), [("Jack Cole", "Jack Cole"), ("Jack", "Jack Robinson")]
)
def test_a_pupil_imported_again_takes_the_new_name_unless_it_only_shortens_the_old(
    store, listed, kept
):
    with store.write() as db:
        group = create_group(db, "4B", ["Jack Robinson"])
        import_again(db, group, [(listed, 1)], drop_others=True)
        assert pupils(db, group) == {1: kept}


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
