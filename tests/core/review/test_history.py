from datetime import timedelta

from core.feeling import commands as c
from core.feeling.hosting.plan import Plan
from core.feeling.hosting.start import start_session
from core.feeling.rules import RULES
from core.packs.homemade import read_moods, with_faces
from core.packs.library import save_dial
from core.review.loading import read_folder, read_history
from core.store.groups import create_group
from core.store.session_edits import delete_session
from core.store.sessions import list_sessions
from tests.support.games import host_session, play_turn
from tests.support.review import add_sheets, eventful_game, history_of, random_sheet


def test_the_turn_in_play_is_no_part_of_a_history(store):
    eventful_game(store)
    history = history_of(store)
    assert [each.turn.number for each in history.turns] == [1, 2, 3]
    assert [each.turn.number for each in history.scored] == [1, 3]


def test_narrowing_keeps_one_table_or_one_theme(store):
    hosted = host_session(store, [["A", "B", "C"], ["D", "E", "F"], ["G", "H", "I"]])
    decks = [("blanket-fort",), ("pancake-flip",), ()]
    for table, deck in zip(hosted.session.games, decks, strict=True):
        store.send(RULES, table, c.UseDeck(deck))
        play_turn(store, table, (0, 1, 2))
    history = history_of(store)

    def tables(**narrowing):
        return [each.table.number for each in history.narrowed(**narrowing).turns]

    assert tables() == [1, 2, 3]
    assert tables(table=2) == [2]
    assert tables(theme="home") == [1, 2]
    assert tables(theme="school") == []


def test_a_range_includes_both_its_days(store):
    add_sheets(store, *[random_sheet(1)] * 4)
    history = history_of(store)
    sessions = history.sessions
    since, until = sessions[1].first_day, sessions[2].first_day
    assert history.between(since, until).sessions == sessions[1:3]
    assert history.between(since + timedelta(1), None).sessions == sessions[2:]


def test_a_long_history_is_read_whole_and_in_order(store):
    add_sheets(store, *[random_sheet(1)] * 120)
    history = history_of(store)
    assert [each.table.session.id for each in history.turns] == list(range(1, 121))
    assert len(history.participants) == 120


def test_a_session_deleted_since_it_was_listed_has_no_turns(store):
    add_sheets(store, random_sheet(1), random_sheet(2))
    with store.read() as db:
        listed = list_sessions(db)
    store.run(delete_session, 1)
    with store.read() as db:
        assert len(read_history(db, listed).turns) == 2


def test_reading_makes_no_data_folder(tmp_path):
    assert read_folder(tmp_path / "none").sessions == ()
    assert not (tmp_path / "none").exists()


def test_pupils_are_called_what_the_game_called_them_whoever_was_absent(store):
    with store.write() as db:
        group = create_group(db, "4B", ["Liam Ash", "Liam Bell", "Sam", "Sam", "Mia Roe"])
        session = start_session(db, Plan(), [[2, 4, 5]], group_id=group)
    assert history_of(store).screen_names(session, "en") == {2: "Liam B.", 4: "Sam 2", 5: "Mia"}


def test_correcting_a_definition_does_not_split_a_dials_turns(store):
    def play_with(name, typed):
        with store.write() as db:
            moods = with_faces(read_moods(typed), {"wiggly": "excited", "sunny": "happy"})
            save_dial(db, name, moods, replacing="own-1")
        play_turn(store, host_session(store, plan=Plan(dial="own-1")).session.games[0], [0] * 5)

    others = "\nhappy\nsad\nangry\ncalm\nbored"
    play_with("Ours", f"wiggly: I cant sit still{others}")
    play_with("Class 4B", f"Wiggly: I can’t sit still{others}: So slow")
    history = history_of(store)
    [dial] = history.dials()
    assert (dial.name, dial.moods[0].definition["en"]) == ("Class 4B", "I can’t sit still")
    assert len(history.narrowed(dial=dial).scored) == 2

    play_with("Class 4B", f"sunny{others}")  # another feeling makes another dial
    assert len(history_of(store).dials()) == 2
