"""Short ways to set up and play Catch My Feeling in a store."""

import time
from pathlib import Path
from tempfile import TemporaryDirectory

from core.feeling import commands as c
from core.feeling.hosting.plan import Plan
from core.feeling.hosting.session import HostedSession
from core.feeling.hosting.start import start_session
from core.feeling.roles import Step
from core.feeling.rules import RULES
from core.game_list import read_paper_game
from core.store.groups import add_group, add_pupils
from core.store.players import add_players

FIVE = ["Ana", "Ben", "Chloé", "Dev", "하람"]


def host_session(store, tables=(FIVE,), plan=None, group=None):
    """`tables` holds names; with a `group` name they are saved as that group."""
    with store.write() as db:
        group_id = add_group(db, group) if group else None
        seats = [add_pupils(db, group_id, t) if group else add_players(db, t) for t in tables]
        session_id = start_session(db, plan or Plan(), seats, group_id=group_id)
    return HostedSession(store, session_id)


def forget_games(store):
    """Have the store read its games from the file again, as after a restart."""
    with store.file_released():
        pass


def next_turn(game, now=None):
    """The command behind the button that follows a reveal."""
    return c.NextTurn(game.turn.deal, game.is_finished(time.time() if now is None else now))


def reach_the_dials(store, game_id):
    """Finish the steps of the story."""
    with store.unit_of_work(shared_rows=False) as work:
        while (turn := work.game(RULES, game_id).turn).step < Step.DIALS:
            work.send(RULES, game_id, c.FinishStep(turn.deal, turn.step))


def play_turn(store, game_id, moods):
    """Reveal one dial a player, in seat order, beginning a new turn if need be."""
    game = store.game(RULES, game_id)
    if game.turn.closed:
        game = store.send(RULES, game_id, next_turn(game))
    dials = dict(zip(game.turn.players, moods, strict=True))
    return store.send(RULES, game_id, c.Reveal(game.turn.deal, dials))


def paper_game(text, kind="feeling"):
    """Read a score sheet that is given as its text."""
    with TemporaryDirectory() as folder:
        Path(folder, "sheet.csv").write_text(text, "utf-8")
        return read_paper_game(Path(folder, "sheet.csv"), kind)
