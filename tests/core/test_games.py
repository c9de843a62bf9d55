"""A game that is added to the list is backed up, erased from, exported and scored."""

import json

from core.backup.damage import set_damaged_games_aside
from core.engine.rules import Record, Rules
from core.game_list import GAMES
from core.game_type import GameType, PaperGame, Result
from core.groups.erasing import erase_players
from core.paper_games import read_paper_game
from core.review.exports import export, export_tables
from core.review.rows import Rows
from core.store.log import add_game
from core.store.players import add_players
from core.store.sessions import add_session
from tests.support.disks import backup_bytes, execute
from tests.support.review import history_of


class Seated(Record, frozen=True):
    players: tuple[int, ...]


class ChairsOnPaper(PaperGame):
    names = ()

    def __init__(self, names):
        self.names = names

    def results(self):
        return [Result(name, 0, 1) for name in self.names]

    def save(self, db):
        players = add_players(db, self.names)
        session = add_session(db, "chairs", players, 0)
        add_game(db, session, [Seated(tuple(players))], over=False)
        return session, self.results()


class Chairs(GameType):
    """Its state is who still has a chair."""

    export_name = "chairs"
    rules = Rules(
        "chairs", Seated, (), lambda _, c, __: [c], lambda _, e: e.players, lambda _: False
    )
    view = private_view = holds_secret = remove = readmit = None

    def seats(self, state):
        return state

    ever_seated = seats

    def withdraw(self, work, session, erased):
        [game] = session.games
        left = tuple(each for each in work.game(self.rules, game) if each not in erased)
        work.send(self.rules, game, Seated(left))

    def export_rows(self, history, language, *, anonymous):
        seated = [(each,) for _, state in history.matches_of(self.rules) for each in state]
        return Rows({"player_id": int}, seated)

    def read_sheet(self, content, filename, **options):
        return ChairsOnPaper(content.decode().split())


def test_a_third_game_needs_only_its_entry_in_the_list(store, tmp_path, monkeypatch):
    monkeypatch.setitem(GAMES, "chairs", Chairs())
    (tmp_path / "sheet.txt").write_text("Ana Ben Cy")
    with store.write() as db:
        read_paper_game(tmp_path / "sheet.txt", "chairs").save(db)

    store.run(erase_players, [2])
    exported = json.loads(export(export_tables(history_of(store), GAMES, "en", False), "json"))
    assert exported == {"dials": [], "hands": [], "chairs": [{"player_id": 1}, {"player_id": 3}]}

    assert backup_bytes(store)
    execute(store.path, "UPDATE events SET body = '{}'")
    assert "1 game is damaged" in set_damaged_games_aside(store)["en"]
