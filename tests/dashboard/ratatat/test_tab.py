"""The Rat-a-Tat Cat tab."""

import pytest

from core.feeling.hosting.plan import Plan
from core.feeling.hosting.start import start_session
from core.groups.erasing import erase_players
from core.ratatat.commands import Start
from core.ratatat.hosting import start_match
from core.ratatat.match import RULES
from core.ratatat.sheet import Ending, Entry
from core.store.groups import create_group
from core.store.players import add_players
from core.store.recognising import players_named
from core.store.rooms import ROOM_PORT
from tests.support.forms import enter_hands, result, totals
from tests.support.matches import store_dealt_match, store_match
from tests.support.server import SAMPLES, free_port
from tests.support.stage_play import CLASS

CORRECT = "Correct or delete a round"


def test_a_ten_round_match_is_corrected_resumed_and_played_again(visit):
    screen = visit("ratatat")
    screen.type("2–6 names in seat order. The first deals.", "Ana, *Mia*, <b>Kim</b>")
    screen.type("Number of rounds", 10)
    screen.press("Start the match")
    for number in (1, 2, 3):
        enter_hands(screen, 1, "0 0 1 1", 3)
        assert totals(screen) == [number, 2 * number, 3 * number]
    screen.choose(CORRECT, "Round 2")
    enter_hands(screen, 11, 2, 3, form="correct")
    assert totals(screen) == [13, 6, 9]
    assert "Delete round 2" not in screen.buttons

    screen = visit("ratatat")
    screen.press("Resume", key="match_resume_1")
    assert ("Round 4 of 10" in screen.text, "Ana deals." in screen.text) == (True, True)
    for number in range(4, 11):
        enter_hands(screen, 1, 2, 3)
        assert totals(screen) == [10 + number, 2 * number, 3 * number]
    assert "Ana, *Mia* share the win with 20 points!" in result(screen)
    assert screen.texts(".ranks td") == ["1st", "1st", "3rd"]

    screen.press("Play again")
    assert "Round 1 of 10" in screen.text
    assert "<b>Kim</b>" in screen.texts(".hands .name")


def test_an_undone_round_is_offered_again_and_a_correction_asks_for_missing_hands(visit, store):
    store_match(store, ending=("out_at", 30), rounds=[(30, 1, 1), (None, 1, 1)])
    screen = visit("ratatat", session=1)
    enter_hands(screen, "3 3 3 3", "3 0 0 0")
    refusal = screen.data("hands_1_enter")["refusal"]
    assert "Chloé: that makes 5 cards showing 3" in refusal["message"]
    enter_hands(screen, "1 2 3 4", 9, knocker=3)
    assert totals(screen) == [30, 12, 11]
    assert len(screen.find("tbody .knock")) == 1

    screen.press("Undo round 3")
    assert totals(screen) == [30, 2, 2]
    assert [field.get("value") for field in screen.find(".hands input")] == ["1 2 3 4", "9"]
    screen.choose(CORRECT, "Round 1")
    enter_hands(screen, 3, 1, 1, form="correct")
    assert "Ana is back in and has no hand in round 2" in screen.notices
    enter_hands(screen, 0, 1, 1, form="correct")
    assert totals(screen) == [3, 2, 2]


def test_a_group_starts_a_timed_match_whose_clock_can_stand_still(visit, store):
    with store.write() as db:
        group = create_group(db, "Club", ["Mia Stone", "Liam Ash"])
    screen = visit("ratatat", group=group)
    screen.choose("The match ends by", "Time")
    assert screen.widget("Minutes").value == 20
    screen.press("Start the match")
    assert "Mia deals." in screen.text
    screen.press("Pause")
    assert "Start the clock" in screen.buttons
    assert not screen.data("countdown")["running"]
    assert visit("ratatat", session=1).data("countdown") == screen.data("countdown")


def test_a_paper_sheet_joins_the_records_and_is_deleted(visit, store):
    store_match(store, ["Mia", "Liam"])
    screen = visit("ratatat")
    screen.upload("paper.csv", (SAMPLES / "sheets" / "rat-a-tat-cat.csv").read_bytes())
    assert totals(screen) == [9, 9, 12]
    screen.press("Keep this match")
    assert "Ana, Ben share the win with 9 points!" in result(screen)
    screen.press("All matches")
    assert "Ana 1 of 1 4.5 –" in screen.texts("tbody tr")

    screen.press("Open")
    screen.unfold("More")
    screen.unfold("Delete this match")
    screen.press("Delete it for good")
    assert ("Still to finish" in screen.text, "Ana" in screen.text) == (True, False)


def test_a_paper_sheet_in_doubt_is_kept_only_once_that_is_settled(visit):
    screen = visit("ratatat")
    screen.upload("paper.csv", b"Giro,Ivo,Remy,Bram\n1,9,0,4\n2,5,12,3")
    assert (screen.texts("td.doubt"), "Keep this match" in screen.buttons) == (
        ["Giro", "1", "2"],
        False,
    )
    screen.press("No, leave it out", commits=0)
    assert totals(screen) == [14, 12, 7]
    screen.answer("match_file_grid", "clicked", [None, 3])
    assert totals(screen) == [14, 12]
    screen.upload("next.csv", b"Round,Ivo,Remy,Bram\n1,9,0,4")
    assert totals(screen) == [9, 0, 4]


def test_a_link_to_a_deleted_match_leads_to_the_first_screen(visit):
    screen = visit("ratatat", session=7)
    assert screen.notices
    assert "Start the match" in screen.buttons


def test_an_erased_player_has_no_record_and_no_way_back_into_a_match(visit, store):
    with store.write() as db:
        for names in (["Mia", "Ben", "Dev"], ["Mia", "Eve"]):
            players = tuple(add_players(db, names))
            played = (Entry(dict.fromkeys(players, 9)),)
            start_match(db, Start(players, Ending("rounds", 5), entries=played))
    store.run(erase_players, [2])
    screen = visit("ratatat")
    assert screen.texts("tbody th") == ["Dev", "Eve", "Mia 1", "Mia 2"]
    screen.press("Resume", key="match_resume_1")
    screen.unfold("More")
    assert "Mia leaves" in screen.buttons
    assert not [words for words in screen.buttons if "comes back" in words or "Undo" in words]


def test_a_round_on_devices_has_the_stage_in_the_tab_and_a_player_can_leave_it(visit, store):
    session, _ = store_dealt_match(store, ())
    screen = visit("ratatat", session=session)
    assert (screen.data("stage")["session"], screen.data("stage")["covering"]) == (session, False)
    screen.unfold("More")
    screen.press("Chloé leaves")
    assert store.game(RULES, 1).in_play.waiting_for == (2, 1)


def test_letting_devices_join_brings_the_stage_with_its_code(visit, store, stage):
    session = store_match(store)
    with store.write() as db:
        ROOM_PORT.set(db, free_port())
    screen = visit("ratatat", session=session)
    screen.press("Let devices join")
    assert stage(screen.data("stage")["session"]).screen == "invitation"


def test_an_undone_round_is_brought_back(visit, store):
    store_match(store)
    screen = visit("ratatat", session=1)
    enter_hands(screen, 1, 2, 3)
    screen.press("Undo round 1")
    assert "No rounds yet" in screen.text
    screen.press("Bring back round 1")
    assert totals(screen) == [1, 2, 3]
    assert "Bring back round 1" not in screen.buttons


def test_people_from_a_game_of_feelings_keep_their_one_record(visit, store):
    store_match(store, ["Ana", "Ben", "Dev"], rounds=[(1, 2, 3)])
    with store.write() as db:
        start_session(db, Plan(), [players_named(db, ["dev", "ana", "ben"])])
    screen = visit("ratatat")
    screen.choose("As before", "Dev, Ana, Ben")
    screen.press("Start the match")
    assert screen.texts(".hands .name") == ["Dev", "Ana", "Ben"]
    enter_hands(screen, 1, 2, 3)
    assert visit("ratatat").texts("tbody th") == ["Ana", "Ben", "Dev"]


def test_two_entries_are_merged_into_one_record(visit, store):
    for name in ("Ana", "Annie"):
        store_match(store, [name, "Ben"], ending=("rounds", 1), rounds=[(1, 2)])
    screen = visit("ratatat")
    screen.unfold("One person listed twice?")
    screen.choose("This entry", "Ana")
    screen.choose("is the same person as", "Annie")
    screen.unfold("Merge them")
    screen.press("Yes, merge")
    assert screen.texts("tbody tr") == ["Ana 2 of 2 1.0 –", "Ben 0 of 2 2.0 –"]


def test_a_class_is_picked_from_with_a_guest_typed_beside(visit, store):
    with store.write() as db:
        group = create_group(db, "4B", CLASS)
    screen = visit("ratatat", group=group)
    screen.choose("2–6 players in seat order. The first deals.", "Dina", "Bina", typed=["Ms Han"])
    screen.press("Start the match")
    assert screen.texts(".hands .name") == ["Dina", "Bina", "Ms Han"]
    assert store.game(RULES, 1).sheet.players[:2] == (5, 1)


def test_a_latecomer_a_new_order_and_one_more_round(visit, store):
    store_match(store, ending=("rounds", 2), rounds=[(4, 9, 6)])
    screen = visit("ratatat", session=1)
    screen.unfold("More")
    screen.unfold("Seat a latecomer")
    screen.type("New player’s name", "Dev")
    screen.press("Add")
    assert screen.texts("td.missed") == ["9* (9)"]
    screen.unfold("More")
    screen.unfold("Change the seat order")
    screen.choose("Everyone, in the new order. The first deals next.", "Dev", "Ana")
    screen.press("Sit like this")
    assert "Choose all 4" in screen.notices
    screen.choose("Everyone, in the new order. The first deals next.", "Dev", "Ana", "Chloé", "Ben")
    screen.press("Sit like this")
    assert "Dev deals." in screen.text
    enter_hands(screen, 1, 7, 5, 3)
    assert (totals(screen), "Dev wins" in result(screen)) == ([10, 11, 11, 12], True)
    screen.press("One more round")
    assert ("Round 3 of 3" in screen.text, "Ana deals." in screen.text) == (True, True)
    enter_hands(screen, 9, 9, 9, 0)
    assert "Ben wins with 12 points!" in result(screen)
    screen.press("Play again")
    assert ("Round 1 of 2" in screen.text, "Dev deals." in screen.text) == (True, True)


@pytest.mark.parametrize(
    ("answer", "records"),
    [
        ("Yes: write Bea everywhere", ["Ana 0 of 1 5.0 –", "Bea 1 of 1 2.0 –"]),
        ("No: this match is Bea’s", ["Ana 0 of 1 5.0 –", "Bea – 3.0 –", "Ben 1 of 1 1.0 –"]),
    ],
)
def test_a_known_players_new_name_is_a_spelling_or_another_person(visit, store, answer, records):
    store_match(store, ["Ana", "Ben"], ("rounds", 1), [(5, 1)])
    store_match(store, ["Ana", "Ben"], rounds=[(5, 3)])
    screen = visit("ratatat", session=2)
    screen.unfold("More")
    screen.unfold("Correct a name")
    screen.choose("Player", "Ben")
    screen.type("The right name", "Bea")
    assert "Rename" not in screen.buttons
    screen.press(answer)
    assert screen.texts(".hands .name") == ["Ana", "Bea"]
    assert visit("ratatat").texts("tbody tr") == records


def test_past_matches_come_before_the_rules(visit, store):
    store_match(store, ending=("rounds", 1), rounds=[(1, 2, 3)])
    text = visit("ratatat").text
    assert text.index("Past matches") < text.index("How to play")


def test_a_paper_sheet_that_is_kept_twice_counts_once(visit):
    for _ in range(2):
        screen = visit("ratatat")
        screen.upload("paper.csv", (SAMPLES / "sheets" / "rat-a-tat-cat.csv").read_bytes())
        screen.press("Keep this match")
    assert ("kept already" in screen.notices, screen.query) == (True, {"session": "1"})
    assert "Ana 1 of 1 4.5 –" in visit("ratatat").texts("tbody tr")
