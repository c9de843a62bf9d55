"""Undo takes back the latest thing, and Redo returns it."""

from contextlib import suppress

import msgspec
import pytest

from core.engine.refusal import Refusal
from core.language import LANGUAGES
from core.ratatat import commands as do
from core.ratatat import events as ev
from core.ratatat.match import RULES
from core.ratatat.moves import GotIt
from core.ratatat.round import legal_moves
from core.ratatat.sheet import Ending
from core.ratatat.wording import redo_words, undo_words
from tests.core.ratatat.playing import ANA, BEN, CHLOE, DEV, Driver

NAMES = {ANA: "Ana", BEN: "Ben", CHLOE: "Chloé", DEV: "Dev"}


def offers(game, language="en"):
    return undo_words(game.match, NAMES, language), redo_words(game.match, NAMES, language)


def move(game):
    player = game.random.choice(game.table.waiting_for)
    game.play(player, game.random.choice(legal_moves(game.table, player)))


def play_out(game):
    while game.match.in_play:
        move(game)


def in_round_two():
    game = Driver()
    game.deal()
    play_out(game)
    game.deal()
    game.play(ANA, GotIt())
    return game


def test_in_round_two_undo_takes_the_deal_before_round_one_and_both_come_back():
    game = in_round_two()
    sheet, table = game.sheet, game.table
    assert offers(game) == ("Undo the deal of round 2", None)
    game.undo()
    assert (game.sheet, game.table) == (sheet, None)
    assert offers(game) == ("Undo round 1", "Bring back the cards of round 2")
    game.undo()
    assert offers(game) == (None, "Bring back round 1")
    game.redo()
    game.redo()
    assert (game.sheet, game.table) == (sheet, table)


def test_an_undone_round_can_be_brought_back_though_the_dealer_has_dealt_again():
    game = in_round_two()
    sheet = game.sheet
    game.undo()
    game.undo()
    game.deal()
    table = game.table
    game.redo()
    assert (game.sheet, game.table) == (sheet, table)
    assert offers(game) == ("Undo round 1", None)


def test_a_cancelled_round_goes_on_where_it_was():
    game = in_round_two()
    table = game.table
    game.send(do.CancelDeal(game.match.step))
    assert offers(game) == ("Go on with round 2", None)
    game.undo()
    assert game.match.in_play == table


def test_a_round_that_puts_its_players_out_is_scored_while_others_play_on():
    game = Driver(NAMES, Ending("out_at", 1))
    for player in (CHLOE, DEV):
        game.send(do.Leave(player))
    game.deal()
    for player in (CHLOE, DEV):
        game.send(do.Return(player))
    play_out(game)
    assert offers(game) == ("Undo round 1", None)


def test_a_button_from_before_the_deal_or_pressed_twice_takes_nothing():
    game = Driver()
    game.enter(1, 2, 3)
    for between in (game.deal, game.undo):
        pressed = do.Undo(game.match.revision)
        between()
        with pytest.raises(Refusal) as refused:
            game.send(pressed)
        assert refused.value.code == "game.stale"


def test_a_stored_undo_after_a_deal_still_takes_the_round_which_can_now_be_brought_back():
    game = in_round_two()
    sheet, table = game.sheet, game.table
    game.match = RULES.replay([*game.log, ev.Undone()])
    assert (game.sheet.entries, game.table) == ((), table)
    game.redo()
    assert game.sheet == sheet


@pytest.mark.parametrize("seed", range(40))
def test_whatever_has_happened_each_undo_has_words_and_can_be_redone(seed):
    game = Driver(NAMES, Ending("out_at", 60), seed=seed)
    chance = game.random

    def hands():
        return [chance.randrange(30) for _ in NAMES]

    actions = [
        *(game.deal, game.deal, game.undo, game.undo, game.undo, game.redo),
        lambda: game.match.in_play and move(game),
        lambda: play_out(game),
        lambda: game.enter(*hands()),
        lambda: game.correct(1, *hands()),
        lambda: game.send(do.DeleteRound(game.match.revision, 1)),
        lambda: game.send(do.CancelDeal(game.match.step)),
        lambda: game.send(do.Leave(chance.choice([*NAMES]))),
        lambda: game.send(do.Return(chance.choice([*NAMES]))),
        lambda: game.send(do.Stop(game.match.revision)),
    ]
    for _ in range(150):
        action, before = chance.choice(actions), game.match
        with suppress(Refusal):
            action()
        for language in LANGUAGES:
            undo, redo = offers(game, language)
            assert (bool(undo), bool(redo)) == (
                bool(game.match.undoable),
                bool(game.match.redoable),
            )
        if action == game.undo and before.undoable and game.match.redoable:
            game.redo()
            assert game.sheet == before.sheet
            game.undo()
    stored = msgspec.json.decode(msgspec.json.encode(game.log), type=list[RULES.event_type])
    assert RULES.replay(stored) == game.match
