import pytest
import sqlalchemy as sa

from core.engine.refusal import Refusal
from core.feeling.hosting.plan import preset_plan
from core.feeling.hosting.start import play_again
from core.feeling.rules import RULES
from core.store import schema
from core.store.session_edits import delete_session
from tests.support.games import host_session, play_turn
from tests.support.review import add_note, add_paper_match, give_title, history_of

GUESTS = ["Quillon", "Xanthe", "Zebedee"]


def on_disk(store):
    return b"".join(path.read_bytes() for path in store.folder.iterdir() if path.is_file())


def names(store):
    with store.read() as db:
        return set(db.scalars(sa.select(schema.players.c.name)))


def test_a_session_can_be_renamed_and_unnamed(store):
    session = host_session(store).session
    give_title(store, session.id, " Friendship\tweek ")
    with pytest.raises(Refusal, match="at most 60"):
        give_title(store, session.id, "x" * 61)
    assert history_of(store).sessions[0].title == "Friendship week"
    give_title(store, session.id, "")
    assert history_of(store).sessions[0].title == ""
    with pytest.raises(Refusal, match="no longer there"):
        give_title(store, session.id + 1, "Other")


def test_a_deleted_session_is_gone_from_the_file_and_from_memory(store):
    kept = add_paper_match(store)
    session = host_session(store, [GUESTS]).session
    [game] = session.games
    play_turn(store, game, (0, 1, 2))
    add_note(store, game, 1, "a private remark")
    give_title(store, session.id, "a private title")
    traces = [b"private remark", b"private title", b"Revealed", *map(str.encode, GUESTS)]
    assert all(trace in on_disk(store) for trace in traces)

    store.run(delete_session, session.id)

    assert not any(trace in on_disk(store) for trace in traces)
    assert [each.id for each in history_of(store).sessions] == [kept]
    with pytest.raises(Refusal, match="no longer there"):
        store.game(RULES, game)


def test_players_stay_until_their_last_session_goes(store):
    first = host_session(store, [GUESTS]).session
    with store.write() as db:
        second = play_again(db, first)
    store.run(delete_session, first.id)
    assert names(store) == set(GUESTS)
    store.run(delete_session, second)
    assert names(store) == set()


def test_a_group_keeps_its_pupils_and_loses_the_teams(store):
    teams = [[name] for name in GUESTS]
    hosted = host_session(store, teams, preset_plan("classroom", "teams"), group="Oak")
    store.run(delete_session, hosted.session.id)
    assert names(store) == set(GUESTS)


def test_subscribers_hear_of_a_deletion_only_once_the_games_are_out_of_memory(store):
    hosted = host_session(store)
    hosted.tables()
    heard = []

    def subscriber(_change):
        with pytest.raises(Refusal) as refusal:
            hosted.tables()
        heard.append(refusal.value.code)

    store.subscribers.append(subscriber)
    store.run(delete_session, hosted.session.id)
    assert heard == ["store.no_such_game"]
