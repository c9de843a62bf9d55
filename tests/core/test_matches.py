import pytest
import sqlalchemy as sa

from core.matches import players_named
from core.refusal import Refusal
from core.store.groups import add_group
from core.store.players import add_players
from core.store.schema import players
from core.store.sessions import enrolled
from tests.support.matches import store_match


def test_a_name_typed_again_is_the_same_player_and_namesakes_stay_two(store):
    first = store_match(store, ["Sam", "Sam", "Ana"])
    with store.write() as db:
        sam, other_sam, ana = sorted(enrolled(db, first))
        assert players_named(db, [" Ana", "Sam", "Sam"]) == [ana, sam, other_sam]


def test_a_typed_name_is_never_taken_for_a_pupil(store):
    with store.write() as db:
        pupils = add_players(db, ["Ana"], add_group(db, "3B"))
        assert players_named(db, ["Ana"]) != pupils


def test_a_refused_match_leaves_no_names_behind(store):
    with pytest.raises(Refusal, match="2 to 6"):
        store_match(store, ["Ana"])
    with store.read() as db:
        assert db.execute(sa.select(players)).all() == []
