"""Results, standings, and who reads whom."""

import json
from random import Random

import pytest
from msgspec.structs import replace

import catch_my_feeling
from core.backup.backing_up import back_up
from core.backup.restoring import restore_while_open
from core.engine.refusal import Refusal
from core.feeling import commands as c
from core.feeling.hosting.plan import Plan, preset_plan
from core.feeling.rules import RULES
from core.ratatat import commands as do
from core.ratatat.match import RULES as MATCH
from core.review.exports import export, export_rows
from core.review.kept_outcomes import kept_outcomes
from core.review.outcomes import Guesses
from core.review.readers import readers
from core.review.standings import one_time_guests, standings
from core.store.sessions import list_sessions
from tests.support.evenings import FAMILY, add_family, game_night, totals_of
from tests.support.games import host_session, play_turn
from tests.support.matches import store_match
from tests.support.review import history_of

MUM, DAD, EVA, TOM, JOE = range(1, 6)
CAT = "rat-a-tat-cat"


def played(store):
    with store.read() as db:
        return kept_outcomes(store, list_sessions(db))


def wins(store):
    return {p: tally.wins.total() for p, tally in standings(played(store), {}).tallies.items()}


@pytest.fixture
def evenings(store):
    """A shared win; a match that Tom leaves with the lowest sum; and totals with a guest."""
    add_family(store)
    game_night(store, turns=[(0, 0, 1, 4)])
    store_match(store, FAMILY, ("rounds", 2), [(10, 8, 12, 1)])
    store.send(MATCH, 2, do.Leave(TOM))
    store.send(MATCH, 2, do.EnterRound(store.game(MATCH, 2).revision, {MUM: 9, DAD: 9, EVA: 2}))
    totals_of(store, CAT, days_ago=1, Mum=30, Tom=12, Joe=40)
    return catch_my_feeling.load(store.folder)


def test_results_have_a_row_for_each_player_and_crown_nobody_who_left(evenings):
    results = evenings.results
    assert (
        ", ".join(results)
        == "session, time, game, player, player_id, points, rank, won, left, group"
    )
    assert results[["session", "player", "points", "rank", "won", "left"]].to_numpy().tolist() == [
        [3, "Mum", 30, 2, False, False],
        [3, "Tom", 12, 1, True, False],
        [3, "Joe", 40, 3, False, False],
        [1, "Mum", 5, 1, True, False],
        [1, "Dad", 5, 1, True, False],
        [1, "Eva", 3, 3, False, False],
        [1, "Tom", 0, 4, False, False],
        [2, "Mum", 19, 3, False, False],
        [2, "Dad", 17, 2, False, False],
        [2, "Eva", 14, 1, True, False],
        [2, "Tom", 1, 4, False, True],
    ]


def test_only_a_game_or_a_player(evenings):
    assert set(evenings.only(game=CAT).results.session) == {2, 3}
    assert evenings.only(game=CAT).dials.empty
    dad = evenings.only(player="dad")
    assert (dad.sessions.session.tolist(), dad.results.points.tolist()) == ([1, 2], [5, 17])
    assert {*dad.dials.player, *dad.hands.player, *dad.only(game=CAT).results.player} == {"Dad"}
    assert evenings.only(player=JOE, game="feeling").results.empty
    for wrong in ({"player": "Nobody"}, {"player": 99}, {"game": "chess"}):
        with pytest.raises(Refusal, match="Choose from"):
            evenings.only(**wrong)


def test_namesakes_need_their_group_or_their_id(store):
    for group in ("4A", "4B"):
        host_session(store, group=group)
    review = catch_my_feeling.load(store.folder)
    with pytest.raises(Refusal, match="1, 6"):
        review.only(player="Ana")
    assert review.only(player="Ana", group="4B").attendance.player_id.tolist() == [6]


def test_anonymous_results_name_nobody(store, evenings):
    found = export(export_rows(history_of(store), ["feeling", CAT], "en", anonymous=True), "json")
    results = json.loads(found)["results"]
    assert (len(results), results[1]["player"]) == (len(evenings.results), "Player 2")
    assert not [word for word in (*FAMILY, "Joe", "Family", "player_id") if word.encode() in found]


def test_games_without_an_end_a_turn_or_points_of_ones_own_have_no_results(store):
    game_night(store, turns=[(0, 0, 1, 4)], end=False)
    game_night(store)
    game_night(store, turns=[(0, 0, 1, 4)], plan=replace(Plan(), scoring="shared"))
    host_session(store, [["A", "B"], ["C"], ["D"]], preset_plan("game_night", "teams"), "Club")
    play_turn(store, 4, [0, 0, 1])
    store.send(RULES, 4, c.End())
    store_match(store, rounds=[(1, 2, 3)])
    assert catch_my_feeling.load(store.folder).results.empty


@pytest.mark.usefixtures("evenings")
def test_standings_count_shared_wins_and_no_record_of_who_left(store):
    found = standings(played(store), {})
    assert found.ranks(found.tallies) == {DAD: 1, EVA: 1, MUM: 1, TOM: 1, JOE: 5}
    assert (found.games, len(found.days)) == (3, 2)
    assert [found.tallies[each].best[CAT].points for each in (MUM, TOM)] == [19, 12]
    assert (found.ahead[MUM, TOM], found.ahead[TOM, MUM], found.ahead[MUM, DAD]) == (2, 1, 0)
    assert one_time_guests(played(store), {}, range(1, 5)) == {JOE}


def test_a_correction_and_a_restore_reach_the_standings(store, tmp_path):
    game_night(store, turns=[(0, 0, 1, 4)])
    back_up(store.folder, tmp_path / "before.sqlite3")
    before = wins(store)
    store.send(RULES, 1, c.CorrectDial(1, TOM, 0))
    assert wins(store) == before | {TOM: 1} != before
    restore_while_open(store, tmp_path / "before.sqlite3")
    assert wins(store) == before


def family_guessing(random, count, gifted=0.35):
    pairs = [(a, b) for a in range(5) for b in range(5) if a != b]
    hits = {
        p: sum(random.random() < (gifted if p == (0, 1) else 0.35) for _ in range(count))
        for p in pairs
    }
    return readers([Guesses(*pair, count, hits[pair]) for pair in pairs], {}, range(5))


def test_a_handful_gives_no_share_and_no_claim():
    found = family_guessing(Random(1), 9, gifted=1)
    assert (found.share((0, 1)), found.standing_out()) == (None, None)


@pytest.mark.parametrize("count", [10, 30, 200])
def test_a_family_of_equals_is_seldom_told_of_a_best_reader(count):
    random = Random(count)
    assert sum(bool(family_guessing(random, count).standing_out()) for _ in range(200)) <= 10


def test_a_real_gift_is_found():
    random = Random(1)
    assert sum(family_guessing(random, 30, 0.8).standing_out() == (0, 1) for _ in range(100)) >= 90
