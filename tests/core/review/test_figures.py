"""Each figure against a small case that can be checked with pencil and paper."""

import pytest

from core.feeling import commands as c
from core.feeling.debrief import debrief_turns
from core.feeling.hosting.plan import Plan, preset_plan
from core.feeling.moods import mood_counts, set_dials, spread
from core.feeling.paper_game import play_sheet
from core.feeling.rules import RULES
from core.feeling.state import Ending
from core.packs.built_in import built_in_dials
from core.review.highlights import BestGuesser, best_guessers, boldest_miss
from core.review.pooling import Pool
from core.review.roles import roles_held
from core.review.stories import widest_turns
from core.review.trends import closeness_counts
from core.store.schema import players
from tests.support.games import host_session, play_turn
from tests.support.review import (
    ANGRY,
    BORED,
    CALM,
    EXCITED,
    HAPPY,
    SAD,
    SCARED,
    add_sheets,
    eventful_game,
    history_of,
)

EIGHT = built_in_dials()["8"]


def paper(*rows):
    return play_sheet(EIGHT, range(len(rows[0])), rows, now=0)[0]


@pytest.fixture
def eventful(store):
    eventful_game(store)
    return history_of(store)


def turns_of(history):
    return [each.turn for each in history.turns]


def test_moods_count_only_dials_that_were_revealed_and_still_stand(eventful):
    chosen, guessed = mood_counts(turns_of(eventful))
    assert chosen == {HAPPY: 1, SAD: 1}
    assert guessed == {HAPPY: 1, CALM: 1, SAD: 2, EXCITED: 1}


def test_pairs_run_from_the_protagonists_mood_to_the_guess(eventful):
    assert Pool([EIGHT]).pair_counts(eventful.turns) == {
        (HAPPY, HAPPY): 1,
        (HAPPY, CALM): 1,
        (SAD, SAD): 2,
        (SAD, EXCITED): 1,
    }


def test_closeness_is_measured_round_the_ring(eventful):
    assert closeness_counts(turns_of(eventful)) == {"exact": 3, "near": 1, "far": 1}


def test_an_offered_turn_counts_for_its_protagonist_alone_when_called_off(eventful):
    assert roles_held(eventful, "en") == {
        "Ana": {"protagonist": 1, "namer": 1},
        "Ben": {"protagonist": 1, "caster": 1, "storyteller": 1},
        "Chloé": {"protagonist": 1, "namer": 1},
        "Dev": {"storyteller": 1, "caster": 1},
    }


@pytest.mark.parametrize(
    ("dials", "steps"),
    [
        ((SAD, SAD, SAD), 0),
        ((HAPPY, CALM, EXCITED), 4 / 3),  # 1, 1 and 2 across the top of the ring
        ((HAPPY, ANGRY, ANGRY), 8 / 3),
        ((HAPPY, None, EXCITED), 1),
        ((HAPPY, None, None), 0),
    ],
)
def test_spread_is_the_mean_distance_between_two_dials(dials, steps):
    assert spread(set_dials(paper(dials).played[0]), EIGHT) == pytest.approx(steps)


def test_the_debrief_takes_the_three_widest_turns_of_all_tables():
    first = paper((HAPPY, HAPPY, EXCITED), (HAPPY, ANGRY, HAPPY), (SAD, SAD, None))
    second = paper((SAD, SAD, SAD), (SCARED, SAD, SAD), (HAPPY, HAPPY, SAD))
    chosen = debrief_turns([first, second])
    assert [(each.table, each.number) for each in chosen] == [(1, 2), (2, 3), (2, 2)]
    assert (chosen[0].mood, chosen[0].guesses, chosen[0].other_view) == (
        ANGRY,
        ((HAPPY, 2),),
        HAPPY,
    )


def test_a_lone_guess_does_not_lead_the_debrief_and_agreement_comes_last():
    game = paper((SAD, SAD, SAD), (None, HAPPY, ANGRY), (HAPPY, EXCITED, HAPPY))
    chosen = debrief_turns([game])
    assert [each.number for each in chosen] == [3, 2, 1]
    assert chosen[-1].other_view is None


def test_the_debrief_shows_a_card_only_once(store):
    hosted = host_session(store, [["A", "B", "C"], ["D", "E", "F"]])
    for table, moods in zip(hosted.session.games, [(0, 1, 1), (0, 4, 4)], strict=True):
        store.send(RULES, table, c.UseDeck(("blanket-fort",)))
        play_turn(store, table, moods)
    assert [each.table for each in widest_turns(history_of(store))] == [2]


def test_a_teams_role_counts_for_each_member(store):
    teams = [["Ana", "Ben"], ["Chloé"], ["Dev"]]
    hosted = host_session(store, teams, preset_plan("classroom", "teams"))
    play_turn(store, hosted.session.games[0], (HAPPY, SAD, SAD))
    assert roles_held(history_of(store), "en") == {
        "Ana": {"protagonist": 1},
        "Ben": {"protagonist": 1},
        "Chloé": {"caster": 1, "namer": 1},
        "Dev": {"storyteller": 1},
    }


def test_an_erased_pupil_is_not_waited_for(store):
    add_sheets(store, [(HAPPY, SAD, SAD)], names=["Ana", "Ben", "Dev"])
    with store.write() as db:
        db.execute(players.update().where(players.c.name == "Ben").values(name=None))
    assert list(roles_held(history_of(store), "en")) == ["Ana", "Dev"]


EVENING = [(HAPPY, HAPPY, HAPPY), (EXCITED, SAD, SAD), (SCARED, SAD, BORED)]


def test_the_best_reading_is_the_exact_one_that_others_missed(store):
    add_sheets(store, EVENING)
    history = history_of(store)
    ana, ben, dev = history.tables[0].seats
    assert best_guessers(history) == [BestGuesser(dev, ben)]
    played, score = boldest_miss(history)
    assert (played.turn.number, score.player, score.steps) == (2, ana, 4)


@pytest.mark.parametrize("preset", ["classroom", "circle"])
def test_nobody_is_singled_out_in_a_lesson(store, preset):
    add_sheets(store, EVENING, preset=preset)
    history = history_of(store)
    assert (best_guessers(history), boldest_miss(history)) == ([], None)


def test_a_game_night_without_points_calls_no_guess_best_or_boldest(store):
    eventful_game(store, Plan(ending=Ending(), scoring="none"))
    history = history_of(store)
    assert (best_guessers(history), boldest_miss(history)) == ([], None)
