import pytest

from core.engine.refusal import Refusal
from core.feeling import commands as c
from core.feeling.hosting.actions import revise, seat, tell_all, undo
from core.feeling.hosting.decks import save_own_card
from core.feeling.hosting.guests import seat_new
from core.feeling.hosting.plan import Plan, preset_plan
from core.feeling.hosting.session import HostedSession
from core.feeling.hosting.start import play_again
from core.feeling.rules import RULES
from core.feeling.state import Ending as FeelingEnding
from core.groups.comments import set_comment
from core.groups.erasing import erase_group, erase_players, mentions_to_offer
from core.lessons.teaching import begin_lesson
from core.packs.built_in import built_in_course
from core.packs.homemade import read_moods, with_faces
from core.packs.library import save_card, save_dial
from core.ratatat import hosting
from core.ratatat.commands import CorrectRound, EnterRound, Start, Undo
from core.ratatat.hosting import start_match
from core.ratatat.match import RULES as RATATAT
from core.ratatat.sheet import Ending
from core.store import groups
from core.store.people import ungrouped_players
from core.store.players import rename_player, session_names
from core.store.schema import notes
from core.store.session_edits import delete_session
from core.store.sessions import get_session, list_sessions
from core.store.store import Store
from tests.support.disks import contents, copy_on, files_with
from tests.support.games import forget_games, host_session, next_turn, play_turn
from tests.support.matches import store_match
from tests.support.packs import draft_of
from tests.support.review import add_note, give_title

TABLES = [["Quillon Wexcombe", "Ben", "Dev", "Eve"], ["김하람", "Leo", "Ava"]]
QUILLON, BEN, HARAM = 1, 2, 5


@pytest.fixture
def hosted(store):
    hosted = host_session(store, TABLES, group="Sunflowers")
    play_turn(store, hosted.session.games[0], [0, 0, 1, 2])
    return hosted


def on_disk(store, text):
    return bool(files_with(store.folder, text))


def add_notes(store, game, *texts):
    with store.write() as db:
        rows = [{"game_id": game, "deal": deal, "text": text} for deal, text in enumerate(texts)]
        db.execute(notes.insert(), rows)


def offered(store, *people, group=None):
    with store.read() as db:
        return mentions_to_offer(db, people, group)


def ticks(store, *people, group=None):
    return {each.text: each.likely for each in offered(store, *people, group=group)}


def all_notes(store):
    with store.read() as db:
        return [row.text for row in db.execute(notes.select())]


def test_no_byte_of_the_name_or_the_notes_stays_in_any_file(store, hosted):
    add_notes(store, hosted.session.games[0], "Quillon cried about the hamster")
    with store.write() as db:
        rename_player(db, QUILLON, "Quillon Tervane")
    assert all(on_disk(store, text) for text in ("Wexcombe", "Tervane", "hamster"))
    store.run(erase_players, [QUILLON])
    assert not any(on_disk(store, text) for text in ("Quillon", "Wexcombe", "Tervane", "hamster"))
    assert on_disk(store, "김하람")


def test_the_others_keep_their_scores_and_play_on(store, hosted):
    table = hosted.session.games[0]
    before = hosted.tables()[table].totals
    store.run(erase_players, [QUILLON])
    reopened = Store(store.folder)
    game = reopened.game(RULES, table)
    reopened.close()
    assert game.totals == before
    assert (before[BEN], game.present) == (5, (2, 3, 4))
    assert play_turn(store, table, [0, 0, 4]).totals[BEN] == 10
    with store.read() as db:
        assert session_names(db, hosted.session.id, "en")[QUILLON] == "Erased player"
        assert QUILLON not in groups.pupils(db, 1) | groups.former_pupils(db, 1)


def test_notes_at_other_tables_go_only_if_they_name_the_pupil(store, hosted):
    first, second = hosted.session.games
    add_notes(store, second, "like Quillon's story", "talk about the bench")
    store.run(erase_players, [QUILLON, BEN])
    assert all_notes(store) == ["talk about the bench"]
    add_notes(store, first, "하람이가 말한 것처럼", "a good turn")
    store.run(erase_players, [HARAM])
    assert sorted(all_notes(store)) == ["a good turn", "talk about the bench"]


def test_a_word_that_is_also_a_name_is_listed_and_stays_unless_it_is_ticked(store):
    host_session(store, [["Will Brown", "Ben", "Dev"], TABLES[1]], group="4B")
    add_notes(store, 2, "We will come back to this")
    [mention] = offered(store, 1)
    assert (mention.text, mention.likely) == ("We will come back to this", False)
    store.run(erase_players, [1])
    assert all_notes(store) == ["We will come back to this"]


def test_a_name_is_found_and_erased_wherever_the_host_has_typed_it(store):
    tables = [*TABLES, ["Ida", "Kai", "Noé"]]
    hosted = host_session(store, tables, Plan(way="teams"), group="Quillon’s club")
    give_title(store, 1, "Quillon’s birthday")
    with store.write() as db:
        rename_player(db, next(iter(hosted.teams())), "Team Wexcombe")
        save_card(db, draft_of("home", "Quillon’s trip"), None)
    mentions = offered(store, QUILLON)
    assert sorted(each.kind for each in mentions) == ["card", "group", "team", "title"]
    store.run(erase_players, [QUILLON])
    assert not any(on_disk(store, text) for text in ("Quillon", "Wexcombe"))


def test_the_only_jacks_cards_are_ticked_and_no_note_that_does_not_name_him(store):
    host_session(store, [["Jack Lowe", "Ben", "Dev"]], group="4B")
    for text in ("Talk about sharing", "Ask again next week"):  # on his turn, and on Ben's
        add_note(store, 1, play_turn(store, 1, [0, 0, 1]).turn.number, text)
    titles = ["Jack’s new puppy", "Jack is late", "With jack", "Lowe’s shop", "JACK"]
    with store.write() as db:
        for title in (*titles, "The red jacket"):
            save_card(db, draft_of("home", title), None)
    assert ticks(store, 1) == dict.fromkeys(titles, True) | {"Talk about sharing": False}
    store.run(erase_players, [1])
    assert all_notes(store) == ["Talk about sharing", "Ask again next week"]
    assert (on_disk(store, "…’s new puppy"), on_disk(store, "red jacket")) == (True, True)


def test_the_hosts_own_ticks_count_in_the_copies_too(store, hosted):
    add_note(store, 1, 1, "A hard week at home")
    give_title(store, 1, "Quillon the Great")
    copy = copy_on(store, "2020-01-01")
    store.run(erase_players, [QUILLON], {each: not each.likely for each in offered(store, QUILLON)})
    assert (on_disk(store, "hard week"), b"the Great" in copy.read_bytes()) == (False, True)


def test_a_note_that_names_another_pupil_too_loses_only_the_name(store, hosted):
    add_notes(store, 1, "Quillon helped Ben")
    store.run(erase_players, [QUILLON])
    assert all_notes(store) == ["… helped Ben"]


def test_a_name_that_a_classmate_shares_is_listed_and_stays(store):
    host_session(store, [["Liam Ashgrove", "Liam Brook", "Dev"]], group="4B")
    add_notes(store, 1, "Liam was kind", "Liam Ashgrove was late", "Liam Brook was early")
    assert ticks(store, 1) == {"Liam Ashgrove was late": True, "Liam was kind": False}


def test_erasing_last_years_group_takes_nothing_of_this_years(store):
    host_session(store, [["Mia Albrook", "김하람", "May Quillon"]], group="Oak")
    host_session(store, [["Mia Stone", "김하람", "Dev"]], group="Elm")
    add_notes(store, 1, "Mia was kind", "Talk about sharing")
    add_notes(
        store, 2, "Mia was late", "하람이가 웃었어요", "Again in May", "Like Quillon last year"
    )
    give_title(store, 1, "Oak’s last day")
    with store.write() as db:
        set_comment(db, 2, "Mia and 김하람 did well")
    assert [text for text, ticked in ticks(store, 1, 2, 3, group=1).items() if ticked] == [
        *("Mia was kind", "Talk about sharing", "Like Quillon last year", "Oak’s last day")
    ]
    store.run(erase_group, 1)
    assert all_notes(store) == [
        *("Mia was late", "하람이가 웃었어요", "Again in May", "Like … last year")
    ]
    assert [row[:3] for row in contents(store.folder)["groups"]] == [
        (2, "Elm", "Mia and 김하람 did well")
    ]


@pytest.mark.parametrize("name", ["Quillon", "하람"])
def test_a_name_leaves_an_own_dial_and_the_games_that_were_played_with_it(store, hosted, name):
    moods = read_moods(f"happy: as {name} is\n{name}\n{name} too\nsad\ncalm\nangry")
    with store.write() as db:
        faces = dict.fromkeys((mood.key for mood in moods), "calm")
        dial = save_dial(db, f"{name}’s dial", with_faces(moods, faces))
    [table] = host_session(store, [["Ida", "Kai", "Noé"]], Plan(dial=dial.key)).session.games
    totals = play_turn(store, table, [1, 1, 2]).totals
    copy_on(store, "2020-01-01")
    pupil = QUILLON if name == "Quillon" else HARAM
    assert [each.kind for each in offered(store, pupil)] == ["dial"]
    store.run(erase_players, [pupil])
    assert not on_disk(store, name)
    game = store.game(RULES, table)
    assert (game.setup.dial.name, game.totals) == ("…’s dial", totals)
    forget_games(store)
    assert store.game(RULES, table) == game


def test_a_feeling_that_is_also_a_pupils_name_stays_on_its_dial(store):
    host_session(store, [["Joy", "Ben", "Dev"]], group="4B")
    moods = read_moods("Joy, sad, calm, angry, scared, bored")
    with store.write() as db:
        save_dial(db, "Ours", with_faces(moods, {"joy": "happy"}))
    assert ticks(store, 1) == {"Joy": False}


def test_an_old_name_is_kept_only_if_a_text_holds_it_and_is_erased_with_its_pupil(store, hosted):
    give_title(store, 1, "Quillon’s birthday")
    with store.write() as db:
        rename_player(db, QUILLON, "Tervane")
        rename_player(db, BEN, "Bea")
    assert "Ben" not in str(contents(store.folder)["players"])
    store.run(erase_players, [QUILLON])
    assert not on_disk(store, "Quillon")


def test_a_typed_name_on_a_card_can_still_be_erased_when_its_session_is_deleted(store):
    host_session(store, [["Quillon", "Ben", "Cy"]])
    with store.write() as db:
        save_card(db, draft_of("home", "Quillon’s party", question="Ben or Cyril?"), None)
    store.run(delete_session, 1)
    with store.read() as db:
        assert ungrouped_players(db) == {"Ben": [2], "Quillon": [1]}
    store.run(erase_players, [1])
    assert not on_disk(store, "Quillon")


def test_a_ticked_card_shows_only_the_words_that_lose_a_name(store):
    host_session(store, [["Zoë", "Anne", "Cy"]], group="Oak")
    host_session(store, [["Anne", "Ben", "Di"]], group="Elm")
    with store.write() as db:
        save_card(db, draft_of("home", "Zoë’s party", question="Like Anne?"), None)
    assert ticks(store, 1, 2, 3, group=1) == {"Zoë’s party": True}


def test_two_groups_that_were_named_after_their_pupils_are_still_told_apart(store):
    for name in ("Quillon", "Tervane"):
        host_session(store, [[name, "Ben", "Cy"]], group=name)
    store.run(erase_players, [1, 4])
    assert [name for _, name, *_ in contents(store.folder)["groups"]] == ["… 1", "… 2"]


def test_a_picture_taken_off_a_card_in_play_is_erased_and_no_longer_dealt(store):
    draft = draft_of("home", "Our trip")
    with store.write() as db:
        card = save_card(db, draft, b"the class photo")
    host_session(store)
    store.run(save_own_card, draft, None, card.id)
    assert not on_disk(store, "the class photo")
    assert card.id not in store.game(RULES, 1).deck


def test_undoing_the_end_of_a_match_seats_nobody_erased(store):
    store_match(store, ending=("rounds", 1))
    store.send(RATATAT, 1, EnterRound(0, {1: 3, 2: 1, 3: 1}))
    store.run(erase_players, [2])
    with store.read() as db:
        session = get_session(db, 1)
    store.run(hosting.send, session, Undo(store.game(RATATAT, 1).revision))
    assert list(store.game(RATATAT, 1).sheet.playing) == [1, 3]


def test_pairs_to_keep_apart_go_with_the_pupil(store, hosted):
    with store.write() as db:
        groups.keep_apart(db, QUILLON, HARAM)
        groups.keep_apart(db, BEN, HARAM)
    store.run(erase_players, [QUILLON])
    with store.read() as db:
        assert groups.pairs_kept_apart(db, 1) == [(BEN, HARAM)]


def test_an_erased_member_leaves_their_team_and_the_team_plays_on(store):
    hosted = host_session(store, [*TABLES, ["Ida", "Kai", "Noé"]], Plan(way="teams"), group="4B")
    add_notes(store, hosted.session.games[0], "Quillon spoke")
    store.run(erase_players, [QUILLON])
    assert [len(members) for members in hosted.teams().values()] == [3, 3, 3]
    assert all_notes(store) == []
    with store.read() as db:
        assert ungrouped_players(db) == {}


def test_an_erased_pupil_leaves_an_unfinished_match(store, hosted):
    with store.write() as db:
        [match] = get_session(db, start_match(db, Start((1, 2, 3), Ending("rounds", 5)), 1)).games
    store.run(erase_players, [QUILLON])
    assert list(store.game(RATATAT, match).sheet.playing) == [2, 3]


def test_erasing_a_group_takes_its_name_guests_and_former_pupils_and_ends_its_games(store, hosted):
    store.run(seat_new, hosted.session.id, "Brannoch")
    other = host_session(store, [["Ida", "Kai", "Noé"]])
    with store.write() as db:
        start_match(db, Start((1, 2), Ending("rounds", 5)), 1)
        groups.set_list(db, 1, [BEN])
    store.run(begin_lesson, hosted.session.id, built_in_course()["naming"])
    store.run(erase_group, 1)
    assert not any(on_disk(store, text) for text in ("Sunflowers", "Quillon", "김하람", "Brannoch"))
    with store.read() as db:
        assert groups.list_groups(db) == []
        assert list_sessions(db, unfinished=True) == [other.session]
        assert list(ungrouped_players(db)) == ["Ida", "Kai", "Noé"]


def test_undo_does_not_seat_an_erased_player_again(store):
    hosted = host_session(store)
    [table] = hosted.session.games
    play_turn(store, table, [0, 0, 1, 2, 3])
    store.run(erase_players, [BEN])
    with pytest.raises(Refusal):
        store.send(RULES, table, c.Undo(hosted.tables()[table].version))


@pytest.mark.parametrize(
    "reopen",
    [
        lambda game: (undo, 1, 1, game.version),
        lambda game: (revise, 1, 1, c.CorrectDial(1, BEN, 4)),
        lambda game: (revise, 1, 1, c.PlayOn(game.turn.deal)),
    ],
)
def test_reopening_a_finished_game_does_not_seat_an_erased_player(store, reopen):
    hosted = host_session(store, plan=Plan(ending=FeelingEnding(target=5)))
    game = play_turn(store, 1, [0, 0, 4, 4, 4])
    store.send(RULES, 1, next_turn(game))
    store.run(erase_players, [3])
    store.run(*reopen(hosted.tables()[1]))
    game = hosted.tables()[1]
    assert (game.ended, game.present, game.earlier) == (None, (1, 2, 4, 5), ())


@pytest.mark.parametrize("way", ["tables", "teams", "whole_class"])
def test_playing_again_leaves_out_whoever_was_erased_since(store, way):
    tables = [["Ana", "Ben"], ["Cy"], ["Di"], ["Eli"]]
    tables = tables if way == "teams" else [[name for table in tables for name in table]]
    session = host_session(store, tables, preset_plan("classroom", way), group="4B").session
    store.run(tell_all, session.id, c.End())
    store.run(erase_players, [2, 3])
    with store.write() as db:
        again = play_again(db, session)
    assert HostedSession(store, again).here() == {1, 4, 5}


def test_erasing_adds_no_turn_to_a_game_that_the_host_ended(store, hosted):
    store.run(tell_all, hosted.session.id, c.End())
    before = [game.played for game in hosted.tables().values()]
    store.run(erase_players, [HARAM])
    assert [game.played for game in hosted.tables().values()] == before


def test_a_screen_from_before_the_erasing_neither_seats_nor_names_the_pupil(store, hosted):
    store.run(erase_players, [QUILLON])
    with pytest.raises(Refusal, match="erased"):
        store.run(seat, hosted.session.id, QUILLON)
    with pytest.raises(Refusal, match="erased"), store.write() as db:
        rename_player(db, QUILLON, "Quillon")


def test_a_match_that_lacks_a_hand_does_not_hold_up_erasing(store, hosted):
    with store.write() as db:
        [match] = get_session(db, start_match(db, Start((1, 2, 3), Ending("out_at", 20)), 1)).games
    store.send(RATATAT, match, EnterRound(0, {1: 30, 2: 1, 3: 1}))
    store.send(RATATAT, match, EnterRound(1, {2: 1, 3: 1}))
    assert store.send(RATATAT, match, CorrectRound(2, 1, {1: 3, 2: 1, 3: 1})).sheet.incomplete
    store.run(erase_group, 1)
    assert not on_disk(store, "Quillon")
