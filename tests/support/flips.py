"""Flip one bit of a class's data, and do all that its teacher would do next.

`FLIPS=1000 pytest tests/core/backup/test_damage.py` is the long run.
"""

from contextlib import closing

from core.backup.backing_up import back_up
from core.backup.damage import set_damaged_games_aside
from core.backup.recovery import Recovery
from core.backup.restoring import restore
from core.engine.refusal import Refusal
from core.feeling.hosting.plan import last_plan
from core.feeling.hosting.start import start_session
from core.game_list import GAMES
from core.groups.erasing import erase_players
from core.review.exports import export, export_rows
from core.review.loading import read_folder
from core.store.groups import pupils
from core.store.store import Store
from dashboard.review.charts.questions import QUESTIONS, answer
from tests.support.games import play_turn


def flip(path, bit):
    content = bytearray(path.read_bytes())
    content[bit // 8] ^= 1 << bit % 8
    path.write_bytes(content)


def results(history):
    """Every dial and score, by game."""
    tables = {each.game_id: (each.session.id, each.played) for each in history.tables}
    return tables | {each.session.games[0]: each.sheet for each in history.matches}


def started(folder):
    """Start as the server does, and accept what it offers. Gives the store, and what was said."""
    try:
        with closing(Store(folder)) as store:
            return store, set_damaged_games_aside(store) and "set aside"
    except Refusal as refusal:
        if refusal.code != "store.damaged":
            raise
    recovery = Recovery.find(folder)
    assert "The latest good copy" in recovery.offer["en"]
    recovery.accept()
    return Store(folder), "went back"


def goes_on(folder, before):
    """Check that nothing changed unseen and that all still works. Gives what the start said."""
    store, said = started(folder)
    with closing(store):
        history = read_folder(folder)
        assert results(history) == {g: was for g, was in before.items() if g not in store.damaged}
        assert bool(history.set_aside) == (said == "set aside")
        assert len(store.damaged) <= 1
        export(export_rows(history, GAMES, "en", False), "json")
        for question in QUESTIONS:
            answer(question, history, "en")
        with store.write() as db:
            class_list = [*pupils(db, 1)]
            start_session(db, last_plan(1).get(db), [class_list[:5]], group_id=1)
        play_turn(store, max(before) + 1, [0, 0, 1, 2, None])
        store.run(erase_players, class_list[:1])
        back_up(folder, folder.parent / "backup")
        restore(folder.parent / "restored", folder.parent / "backup")
    return said or "no harm"
