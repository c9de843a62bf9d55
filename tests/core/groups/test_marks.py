"""A pupil who only guesses, and an adult among the pupils."""

from random import Random

import msgspec
import pytest

import catch_my_feeling
from core.engine.audience import HOST
from core.feeling import commands as c
from core.feeling.hosting import actions
from core.feeling.hosting.plan import preset_plan
from core.feeling.hosting.start import start_session
from core.feeling.rules import RULES
from core.feeling.state import Ending
from core.feeling.views import view
from core.feeling.wording import instruction
from core.groups.marks import mark
from core.store.groups import create_group, pupils_on_screen
from core.store.people import merge_players
from core.store.sessions import get_session
from tests.support.games import forget_games, next_turn, play_turn

NAMES = ["Ana Silva", "Ben Roth", "Cy Lind", "Di Rao", "Ms Han"]
ANA, BEN, CY, DI, HAN = EVERYONE = range(1, 6)


@pytest.fixture(autouse=True)
def group(store):
    with store.write() as db:
        return create_group(db, "4B", NAMES)


def start(store, way="tables", preset="classroom", seats=EVERYONE, **ending):
    plan = msgspec.structs.replace(preset_plan(preset, way), ending=Ending(**ending))
    with store.write() as db:
        return get_session(db, start_session(db, plan, [[*seats]], group_id=1)).games[0]


def called_on(turn):
    return set(msgspec.structs.astuple(turn.roles))


@pytest.mark.parametrize("way", ["tables", "whole_class"])
def test_one_who_only_guesses_has_no_role_and_nobody_waits_for_their_turn(store, way):
    store.run(mark, 1, ANA, "guesses_only", True)
    table = start(store, way, turns_each=1)
    for _ in range(4):
        game = play_turn(store, table, [0] * 5)
        assert ANA not in called_on(game.turn)
    assert game.is_finished(0)
    review = catch_my_feeling.load(store.folder)
    assert list(review.only(player=ANA).dials["role"]) == ["guesser"] * 4
    assert review.sentence("roles").startswith("All 4 have had")
    assert "Ana" not in str(review.figures("roles"))


def test_a_mark_reaches_the_open_turn_and_outlasts_an_undo_and_a_restart(store):
    table = start(store)
    assert store.game(RULES, table).turn.protagonist == ANA
    store.run(mark, 1, ANA, "guesses_only", True)
    forget_games(store)
    game = store.game(RULES, table)
    assert (game.turn.protagonist, ANA in called_on(game.turn), game.earlier) == (BEN, False, ())
    store.run(mark, 1, ANA, "guesses_only", False)
    for _ in range(5):
        game = play_turn(store, table, [0] * 5)
    assert game.turn.protagonist == ANA


@pytest.mark.parametrize("seed", range(5))
def test_no_coming_and_going_casts_them(store, seed):
    random, table = Random(seed), start(store)
    store.run(mark, 1, CY, "guesses_only", True)
    for _ in range(25):
        game = store.game(RULES, table)
        away = [each for each in EVERYONE if each not in game.present]
        if away and random.random() < 0.6:
            store.run(actions.seat, 1, random.choice(away), table)
        elif len(game.present) > 3 and random.random() < 0.6:
            store.run(actions.unseat, 1, random.choice(game.present))
        elif game.turn.closed:
            store.send(RULES, table, next_turn(game))
        else:
            store.send(RULES, table, c.Reveal(game.turn.deal, dict.fromkeys(game.turn.players, 0)))
        assert CY not in called_on(store.game(RULES, table).turn)


def test_the_mark_is_in_no_view_of_the_game(store):
    table = start(store)
    before = view(store.game(RULES, table), HOST, 0)
    store.run(mark, 1, HAN, "guesses_only", True)
    after = view(store.game(RULES, table), HOST, 0)
    assert b"guesses_only" not in msgspec.json.encode(after)
    assert (after.turn, {*after.due_first}) == (before.turn, {*EVERYONE})


def test_in_a_pair_the_other_tells_every_story(store):
    store.run(mark, 1, ANA, "guesses_only", True)
    table = start(store, preset="pair", seats=[ANA, HAN])
    turns = [play_turn(store, table, [0, 1]).turn for _ in range(3)]
    assert [called_on(each) - {None, 0} for each in turns] == [{HAN}] * 3


def test_an_adult_is_called_as_typed_and_their_dials_are_no_pupils(store):
    store.run(mark, 1, HAN, "adult", True)
    with store.read() as db:
        assert list(pupils_on_screen(db, 1).values())[-2:] == ["Di", "Ms Han"]
    table = start(store)
    for _ in range(5):
        play_turn(store, table, [0, 0, 0, 0, 5])
    review = catch_my_feeling.load(store.folder)
    moods = review.figures("moods").set_index("mood")
    assert (moods["protagonists"].sum(), moods["guesses"].sum()) == (4, 16)
    assert moods["guesses"].max() == 16  # none of hers
    assert set(review.dials.query("adult")["player"]) == {"Ms Han"}
    assert review.attendance["adult"].sum() == 1


def test_korean_speaks_politely_to_an_adult(store):
    store.run(mark, 1, HAN, "adult", True)
    table, names = start(store, seats=[HAN, ANA, BEN]), dict(enumerate(NAMES, start=1))
    said = instruction(view(play_turn(store, table, [0] * 3), HOST, 0), names, "ko")
    assert said.startswith("Ms Han")
    assert said.endswith("요.")


def test_a_mark_outlasts_a_merge(store):
    store.run(mark, 1, DI, "guesses_only", True)
    with store.write() as db:
        merge_players(db, DI, CY)
    table = start(store, seats=[ANA, BEN, CY, HAN])
    assert not any(CY in called_on(play_turn(store, table, [0] * 4).turn) for _ in range(4))
