import pytest

from core.engine.audience import HOST, Seat
from core.engine.refusal import Refusal
from core.feeling import commands as c
from core.feeling.events import Left
from core.feeling.permissions import seat_may
from core.feeling.roles import Step
from core.feeling.rules import RULES
from core.feeling.state import Ending
from core.feeling.views import own_dial, view
from core.feeling.wording import instruction
from tests.support.table import DECK, NAMES, Table

OPEN_STEPS = [step for step in Step if step is not Step.REVEAL]


@pytest.mark.parametrize(("seats", "code"), [(2, "game.too_few"), (9, "game.too_many")])
def test_a_table_seats_three_to_eight(seats, code):
    with pytest.raises(Refusal) as refused:
        Table(seats)
    assert refused.value.code == code


def test_each_step_names_who_acts():
    table, said = Table(deck=()), []
    for step in OPEN_STEPS:
        table.reach(step)
        said.append(instruction(view(table.game, HOST), NAMES, "en").split()[0])
    assert said == ["Ana", "Ben", "Chloé", "Dev", "Set"]


def test_the_classroom_prompt_suggests_nobody_real():
    table = Table(classroom=True)
    table.reach(Step.PARTNER)
    assert "Make someone up" in instruction(view(table.game, HOST), NAMES, "en")


def test_only_a_card_from_the_box_has_to_be_drawn():
    assert view(Table(deck=()).game, HOST).steps == tuple(Step)
    assert view(Table().game, HOST).steps == tuple(Step)[1:]


def test_pressing_next_twice_moves_on_once():
    table = Table()
    step = c.FinishStep(table.deal, Step.CHARACTER)
    table.do(step)
    assert table.refusal(step) == "game.stale"
    table.reveal(0, 0, 1, 2, 3)
    next_turn = c.NextTurn(table.deal, finish=False)
    table.do(next_turn)
    assert table.refusal(next_turn) == "game.stale"
    assert table.game.turn.number == 2


def test_the_game_ends_with_the_turn_in_which_someone_reaches_twenty():
    table = Table(3)
    for moods in [(0, 0, 4), (0, 0, 4), (0, 4, 0), (0, 0, 4)]:
        assert not table.game.ended
        table.play(*moods)
    assert table.game.ended == "goal"
    assert table.game.totals == {1: 20, 2: 15, 3: 5}


def test_equal_highest_totals_share_the_win():
    table = Table(3, ending=Ending(target=5))
    game = table.play(0, 0, 1)
    assert game.ranks() == {1: 1, 2: 1, 3: 3}
    assert instruction(view(game, HOST), NAMES, "en") == "Ana, Ben share the win with 5 points!"


def test_a_protagonist_who_leaves_before_any_step_has_had_no_turn():
    game = Table().do(c.Leave(1))
    assert (game.turn.protagonist, game.turn.number, game.played) == (2, 1, ())


@pytest.mark.parametrize("step", OPEN_STEPS[1:])
def test_a_protagonist_who_leaves_voids_the_turn_and_the_role_moves_on(step):
    table = Table(deck=())
    table.reach(step)
    assert table.do(c.Leave(1)).turn.voided
    turn = table.next().turn
    assert (turn.protagonist, turn.players) == (2, (2, 3, 4, 5))


@pytest.mark.parametrize("step", OPEN_STEPS[:-1])
def test_a_storyteller_who_leaves_hands_the_role_to_whoever_sits_there_now(step):
    table = Table()
    table.reach(step)
    assert table.do(c.Leave(4)).turn.roles.storyteller == 5
    table.reach(Step.DIALS)
    assert table.reveal(0, 0, 0, 0).totals == {1: 5, 2: 5, 3: 5, 4: 0, 5: 0}


@pytest.mark.parametrize(
    ("leaver", "totals"), [(2, [5, 0, 5, 0, 5]), (3, [5, 5, 0, 0, 5]), (4, [5, 5, 5, 0, 5])]
)
def test_the_storytellers_zero_goes_to_whoever_told_the_story(leaver, totals):
    table = Table()
    table.reach(Step.DIALS)
    table.do(c.Leave(leaver))
    assert [*table.reveal(0, 0, 0, 0).totals.values()] == totals


def test_a_turn_stored_without_its_roles_keeps_the_points_that_it_was_played_for():
    table = Table()
    table.reach(Step.DIALS)
    table.game = RULES.evolve(table.game, Left(0, 2))
    assert table.reveal(0, 0, 0, 0).totals == {1: 5, 2: 0, 3: 5, 4: 5, 5: 0}


@pytest.mark.parametrize(("returns", "said"), [(False, "Chloé wins"), (True, "Ana, Chloé share")])
def test_a_leader_who_has_left_is_marked_and_wins_only_by_returning(returns, said):
    table = Table(4)
    table.play(0, 4, 0, 1)
    table.do(c.Leave(1))
    if returns:
        table.do(c.Join(1))
    seen = view(table.do(c.End()), HOST)
    assert instruction(seen, NAMES, "en").startswith(said)
    assert [(each.player, each.points) for each in seen.standings if each.gone] == (
        [] if returns else [(1, 5)]
    )


def test_once_the_timer_has_run_out_on_a_reveal_the_only_way_on_is_to_finish():
    table = Table(3, ending=Ending(minutes=1))
    assert view(table.reveal(0, 1, 2), HOST, now=59).next_protagonist == 2
    table.now = 61
    assert view(table.game, HOST, table.now).next_protagonist is None
    assert table.refusal(c.NextTurn(table.deal, finish=False)) == "game.stale"
    assert table.do(c.NextTurn(table.deal, finish=True)).ended == "goal"


@pytest.mark.parametrize("leaver", [1, 4])
def test_leaving_after_the_reveal_changes_no_points(leaver):
    table = Table()
    totals = table.reveal(0, 0, 0, 0, 0).totals
    table.do(c.Leave(leaver))
    assert table.next().totals == totals
    assert table.game.turn.protagonist == 2


def test_with_two_present_the_game_waits_until_someone_joins():
    table = Table(3)
    table.do(c.Leave(3))
    assert view(table.game, HOST).status == "waiting"
    assert table.refusal(c.Reveal(table.deal, {1: 0})) == "game.waiting"
    assert table.do(c.Join(6)).turn.players == (1, 2, 6)


def test_a_newcomer_starts_with_the_next_turn_and_one_who_returns_keeps_their_points():
    table = Table(4)
    table.play(0, 0, 0, 1)
    table.do(c.Leave(3))
    assert table.do(c.Join(6)).turn.players == (1, 2, 4)
    game = table.do(c.Join(3))
    assert (game.totals[3], game.totals[6]) == (5, 0)
    assert table.play(0, 0, 0, 1).turn.players == (1, 2, 3, 4, 6)


def test_no_card_repeats_within_a_pass_of_the_deck():
    table, cards = Table(3, ending=Ending()), []
    for _ in range(2 * len(DECK)):
        cards.append(table.game.turn.card)
        table.play(0, 1, 2)
    assert sorted(cards[:64]) == sorted(cards[64:]) == sorted(DECK)
    assert cards[63] != cards[64]


def test_swapping_the_card_clears_the_dials_and_refuses_late_ones():
    table = Table()
    before = table.do(c.SetDials(table.deal, {2: 3})).turn
    after = table.do(c.SwapCard(table.deal, table.game.turn.step)).turn
    assert after.card != before.card
    assert (after.number, after.dials) == (1, {})
    assert table.refusal(c.SetDials(before.deal, {3: 3})) == "game.stale"


def test_void_turns_count_as_offered_and_only_those_present_are_waited_for():
    table = Table(4, ending=Ending(turns_each=1))
    table.do(c.VoidTurn(table.deal, table.game.turn.step))
    table.next()
    table.play(0, None, 0, 0)
    table.do(c.Leave(4))
    assert table.play(0, 1, 2).ended == "goal"


def test_after_the_time_limit_the_turn_in_play_is_finished_and_a_pause_is_not_counted():
    table = Table(3, ending=Ending(minutes=1))
    table.now = 30
    table.do(c.Pause(True))
    assert table.refusal(c.FinishStep(table.deal, Step.CHARACTER)) == "game.paused"
    table.now = 1000
    table.do(c.Pause(False))
    assert not table.play(0, 1, 2).ended
    table.now = 1031
    game = table.play(0, 1, 2)
    assert (game.ended, len(game.played)) == ("goal", 2)


def test_a_correction_can_end_a_game_and_another_can_reopen_it():
    table = Table(3, ending=Ending(target=8))
    table.play(0, 4, 4)
    table.play(0, 0, 4)
    assert table.do(c.CorrectDial(1, 2, 0)).ended == "goal"
    game = table.do(c.CorrectDial(1, 2, None))
    assert (game.ended, game.turn.number, game.totals) == (None, 3, {1: 5, 2: 5, 3: 0})


def test_undo_takes_back_a_reveal_but_not_a_pause():
    table = Table(3)
    table.reveal(0, 0, 1)
    table.do(c.Pause(True))
    twice = c.Undo(table.game.version)
    game = table.do(twice)
    assert (game.totals, game.turn.dials) == ({1: 0, 2: 0, 3: 0}, {})
    assert view(game, HOST).status == "paused"
    assert table.refusal(twice) == "game.stale"


def test_a_whole_class_returns_to_whoever_is_due_after_the_hosts_pick():
    table = Table(61, whole_class=True, ending=Ending())
    table.do(c.PickProtagonist(table.deal, 2))
    due = [table.play(*[0] * 61).turn.protagonist for _ in range(3)]
    assert due == [1, 3, 4]
    assert table.refusal(c.Join(62)) == "game.table_full"


def test_before_the_reveal_views_differ_only_for_the_one_who_chose():
    one, other = Table(), Table()
    one.do(c.SetDials(one.deal, {1: 2, 2: 5}))
    other.do(c.SetDials(other.deal, {1: 2, 2: None}))
    for audience in (HOST, Seat(1), Seat(2), Seat(3)):
        assert view(one.game, audience) == view(other.game, audience)
    differing = [
        p for p in (1, 2, 3) if own_dial(one.game, Seat(p)) != own_dial(other.game, Seat(p))
    ]
    assert differing == [2]


def test_a_game_without_points_shows_none():
    table = Table(3, scoring="none", ending=Ending())
    seen = view(table.reveal(0, 0, 0), HOST)
    assert {score.points for score in seen.scores} == {0}
    assert (seen.standings, seen.shared_points) == ((), None)


def test_a_seat_acts_only_for_itself():
    table = Table()
    assert seat_may(table.game, 1, c.FinishStep(table.deal, Step.CARD))
    assert not seat_may(table.game, 2, c.FinishStep(table.deal, Step.CARD))
    table.reach(Step.DIALS)
    assert seat_may(table.game, 2, c.SetDials(table.deal, {2: 0}))
    for command in (c.SetDials(table.deal, {2: 0, 3: 0}), c.Reveal(table.deal), c.End()):
        assert not seat_may(table.game, 2, command)
