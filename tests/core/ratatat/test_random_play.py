"""What holds after every move of thousands of random rounds, with a host who interferes."""

from collections import Counter
from dataclasses import replace
from itertools import chain

import msgspec
import pytest

from core.ratatat import commands as do
from core.ratatat.cards import DECK, check_hands
from core.ratatat.match import RULES
from core.ratatat.moves import EndTurn, GotIt, Peek
from core.ratatat.round import Options
from core.ratatat.sheet import Ending
from tests.core.ratatat.playing import Driver, seen_by

pytestmark = pytest.mark.thorough

MATCHES, ROUNDS = 40, 10  # for each of five table sizes: 2,000 rounds
ALL_CARDS = Counter(DECK)
SECRET = -1


class Referee:
    """Keeps its own account of who may see what, from the moves alone."""

    def __init__(self, game):
        self.game = game
        self.open_places = (0, 3) if game.match.options.outer_face_up else ()
        self.in_sight = {} if self.open_places else dict.fromkeys(game.table.hands, (0, 3))

    def note(self, player, move=None):
        if isinstance(move, Peek):
            self.in_sight[player] = (move.place,)
        elif move in (GotIt(), None):
            self.in_sight.pop(player, None)

    def check_cards(self):
        table = self.game.table
        held = () if table.held is None else (table.held,)
        rows = (table.pile, table.discards, held, *table.hands.values(), *table.aside.values())
        assert Counter(chain(*rows)) == ALL_CARDS

    def check_secrets(self, viewer):
        """A view must not change when every card that its viewer may not see is changed."""
        match, table = self.game.match, self.game.table

        def disguise(player, row):
            own = self.in_sight.get(player, ()) if player == viewer else ()
            return tuple(c if at in own + self.open_places else SECRET for at, c in enumerate(row))

        hides_held = isinstance(table.held, int) and viewer != table.player
        disguised = replace(
            table,
            hands={player: disguise(player, row) for player, row in table.hands.items()},
            aside=dict.fromkeys(table.aside, (SECRET,) * 4),
            pile=(SECRET,) * len(table.pile),
            discards=(SECRET,) * (len(table.discards) - 1) + table.discards[-1:],
            held=SECRET if hides_held else table.held,
        )
        assert seen_by(replace(match, table=disguised), viewer) == seen_by(match, viewer)


def play_round(game, patient):
    chance = game.random
    game.deal()
    referee = Referee(game)
    while table := game.match.in_play:
        referee.check_cards()
        referee.check_secrets(chance.choice([None, table.player, *table.seats]))
        player = chance.choice(table.waiting_for)
        moves = seen_by(game.match, player).moves
        assert moves
        luck = chance.random()
        if luck < 0.02:
            game.send(do.Skip(game.match.step, player))
            referee.note(player)
        elif luck < 0.03 and len(table.hands) > 2:
            leaver = chance.choice(list(table.hands))
            game.send(do.Leave(leaver))
            referee.note(leaver)
            if game.match.in_play and chance.random() < 0.8:
                game.undo()
        else:
            waits = patient and EndTurn() in moves and luck < 0.97
            move = EndTurn() if waits else chance.choice(moves)
            game.play(player, move)
            referee.note(player, move)
    referee.check_cards()
    check_hands(game.sheet.entries[-1].hands)


@pytest.mark.parametrize("players", range(2, 7))
def test_no_card_is_lost_no_secret_is_seen_and_there_is_always_a_move(players):
    happened = set()
    for seed in range(MATCHES):
        options = Options(may_discard_second=seed % 2 == 1, outer_face_up=seed % 3 == 2)
        game = Driver(range(players), Ending("rounds", ROUNDS), options, seed)
        for number in range(ROUNDS):
            play_round(game, patient=number == 0)
        assert game.sheet.winners
        stored = msgspec.json.encode(game.log)
        assert RULES.replay(msgspec.json.decode(stored, type=list[RULES.event_type])) == game.match
        happened |= {type(getattr(event, "move", event)).__name__ for event in game.log}
    assert happened >= {"Refilled", "PowerReplaced", "Skipped", "Peek", "Swap", "Take", "Keep"}
