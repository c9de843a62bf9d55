from random import Random

import pytest

from core.engine.audience import HOST, Seat, SharedTablet
from core.feeling import commands as c
from core.feeling.finale import Award, Together
from core.feeling.state import Ending
from core.feeling.views import view
from tests.support.table import Table


def ended(table, *turns):
    for moods in turns:
        table.play(*moods)
    return table.game if table.game.ended else table.do(c.End())


def test_awards_tell_what_happened():
    game = ended(Table(4), (0, 0, 4, 1), (2, 5, 6, 6), (3, 7, 7, 4))
    assert view(game, HOST).awards == (
        Award(1, "storyteller", 3),  # the second story
        Award(2, "only_one", 2),
        Award(3, "mystery", 2),
        Award(4, "streak", 2),
    )


@pytest.mark.parametrize("seed", range(10))
def test_everyone_gets_one_award_and_the_race_adds_up(seed):
    random, seats = Random(seed), 3 + seed % 6
    turns = [random.choices([*range(8), None], k=seats) for _ in range(1 + seed)]
    game = ended(Table(seats, ending=Ending()), [0] * (seats - 1) + [None], *turns)
    seen = view(game, HOST)
    assert [award.player for award in seen.awards] == [*game.seats]
    assert {player: sum(laps) for player, laps in seen.laps.items()} == game.totals


def test_a_class_gets_what_it_did_together_and_no_awards():
    table = Table(3, classroom=True, scoring="shared", ending=Ending())
    seen = view(ended(table, (0, 0, 4), (4, None, 1), (2, 2, 2)), HOST)
    assert seen.together == Together(2, {1, 3}, 3, {0: 2, 2: 3, 4: 1})
    assert (seen.awards, seen.standings) == ((), ())


@pytest.mark.parametrize("audience", [Seat(2), SharedTablet(())])
def test_awards_do_not_name_a_whole_classs_guesses(audience):
    game = ended(Table(9, whole_class=True, ending=Ending()), [0, 0, *range(1, 8)])
    assert (len(view(game, HOST).awards), view(game, audience).awards) == (9, ())


def test_a_game_night_plays_on_until_all_have_been_the_protagonist():
    table = Table(3, ending=Ending(target=5))
    assert table.play(0, 0, 4).ended
    play_on = c.PlayOn(table.deal)
    assert table.do(play_on).turn.protagonist == 2
    assert table.refusal(play_on) == "game.stale"
    assert not table.play(0, 0, 4).ended
    game = table.play(0, 4, 4)
    assert (game.ended, game.may_play_on, len(game.played)) == ("goal", False, 3)


def test_playing_on_is_not_offered_after_the_host_ended_the_game():
    table = Table(3, ending=Ending(target=5))
    table.reveal(0, 0, 4)
    assert table.game.may_play_on
    assert not table.do(c.End()).may_play_on


def test_a_page_turns_only_after_the_reveal_and_is_no_step_to_undo():
    table = Table(3)
    assert table.refusal(c.TurnPage(table.deal, "question")) == "game.stale"
    table.reveal(0, 1, 2)
    seen = view(table.do(c.TurnPage(table.deal, "question")), HOST)
    assert (seen.page, seen.undoes) == ("question", "reveal")
    table.next()
    assert view(table.reveal(0, 1, 2), HOST).page == "guesses"
