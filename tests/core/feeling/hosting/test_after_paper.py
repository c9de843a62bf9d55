"""Playing again after a sheet was scored."""

import pytest
from msgspec.structs import replace

from core.engine.audience import HOST
from core.feeling import commands as c
from core.feeling.hosting.plan import preset_plan
from core.feeling.hosting.start import play_again
from core.feeling.rules import RULES
from core.feeling.state import Ending
from core.feeling.views import view
from core.feeling.wording import instruction
from core.groups.filing import keep_sheet
from core.store.recognising import recognise
from core.store.sessions import get_session
from tests.support.games import host_session, paper_game, play_turn


def again(store, session_id):
    with store.write() as db:
        session = get_session(db, play_again(db, get_session(db, session_id)))
    return session, store.game(RULES, session.games[0])


def after_sheet(store, text):
    with store.write() as db:
        paper = paper_game(text)
        session_id, _ = keep_sheet(db, paper, recognise(db, paper.names))
    return again(store, session_id)


@pytest.mark.parametrize(("rows", "turns_each"), [(1, 1), (4, 2), (5, 3), (50, 20)])
def test_two_names_go_on_as_a_pair_with_cards_and_an_ending(store, rows, turns_each):
    session, game = after_sheet(store, "Ana,Ben\n" + "happy,sad\n" * rows)
    assert (session.preset, game.setup.pair, len(game.deck)) == ("pair", True, 64)
    assert game.setup.ending == Ending(turns_each=turns_each)
    assert "box" not in instruction(view(game, HOST), {1: "Ana", 2: "Ben"}, "en")


def test_more_names_go_on_as_a_game_night(store):
    session, game = after_sheet(store, "Ana,Ben,Cy\nhappy,sad,calm\n")
    assert (session.preset, len(game.deck), game.setup.ending.target) == ("game_night", 64, 20)


def test_a_pair_that_chose_the_boxs_cards_keeps_them(store):
    plan = replace(preset_plan("pair"), physical_cards=True, scoring="shared")
    host_session(store, [["Ana", "Ben"]], plan)
    play_turn(store, 1, [0, 1])
    store.send(RULES, 1, c.End())
    _, game = again(store, 1)
    assert (game.deck, game.setup.ending) == ((), Ending())
