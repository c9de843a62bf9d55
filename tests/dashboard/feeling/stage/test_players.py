"""The drawer's section for the players."""

from core.feeling import commands as c
from core.feeling.hosting.plan import preset_plan
from core.feeling.hosting.session import HostedSession
from core.feeling.rules import RULES
from tests.support.games import FIVE, host_session, play_turn, reach_the_dials
from tests.support.review import HAPPY, SAD
from tests.support.stage_play import CLASS

NEW = "New player’s name"


def seats(stage):
    return [name.removeprefix("★ ") for name in stage.texts(".seats b")]


def test_players_are_added_renamed_and_taken_out(stage, store):
    host_session(store, [FIVE[:4]])
    shown, revision = stage(1).tools("Players"), store.revision
    shown.submit(NEW, name=" ")
    assert (bool(shown.news), store.revision) == (True, revision)
    shown.submit(NEW, name="ana")
    assert shown.news == "ana 2 has a seat."
    assert seats(shown) == ["Ana 1", "Ben", "Chloé", "Dev", "ana 2"]
    shown.press("ana 2")
    shown.submit("Rename", name="Flo")
    assert seats(shown) == ["Ana", "Ben", "Chloé", "Dev", "Flo"]
    shown.press("Dev · 0")
    shown.press("Take Dev out of the game")
    assert seats(shown) == ["Ana", "Ben", "Chloé", "Flo"]
    shown.press("Undo taking out")
    assert "Dev" in seats(shown)


def test_the_name_of_a_player_who_was_taken_out_offers_to_bring_them_back(stage, store):
    host_session(store)
    play_turn(store, 1, [HAPPY, HAPPY, SAD, SAD, SAD])
    store.send(RULES, 1, c.Leave(2))
    shown, revision = stage(1).tools("Players"), store.revision
    shown.submit(NEW, name="ben")
    assert store.revision == revision
    shown.press("Bring Ben back")
    assert "Ben · 5" in shown.buttons
    assert "Bring Ben back" not in shown.buttons


def test_someone_else_of_that_name_is_added_instead(stage, store):
    host_session(store)
    store.send(RULES, 1, c.Leave(2))
    shown = stage(1).tools("Players")
    shown.submit(NEW, name="Ben")
    shown.press("Add someone else of that name")
    assert store.game(RULES, 1).present == (1, 3, 4, 5, 6)


def test_a_player_added_during_the_dials_is_announced(stage, store):
    host_session(store)
    reach_the_dials(store, 1)
    shown = stage(1).tools("Players")
    shown.submit(NEW, name="Flo")
    assert shown.texts(".news") == ["Playing from the next turn: Flo"]


def test_a_latecomer_joins_the_table_that_is_opened_and_is_moved_to_another(stage, store):
    host_session(store, [CLASS[:3], CLASS[3:8]], preset_plan("classroom"))
    shown = stage(1, table=2).tools("Players")
    shown.submit(NEW, name="Flo")
    assert shown.news == "Flo is now in Table 2."
    shown.press("Flo")
    assert shown.texts(".chosen .chips button") == ["Table 1"]
    shown.press("Table 1")
    assert (shown.news, store.game(RULES, 1).present) == ("Flo is now in Table 1.", (1, 2, 3, 9))


def test_a_pupil_changes_teams_and_a_team_is_renamed(stage, store):
    host_session(store, [CLASS[:2], CLASS[2:4], CLASS[4:6]], preset_plan("classroom", "teams"))
    shown = stage(1).tools("Players")
    shown.press("Bolo")
    [other] = [each for each in shown.find(".chosen button") if each.text == "Team 3"]
    shown.send(other.get("data-do"))
    assert shown.news == "Bolo is now in Team 3."
    assert [*map(len, HostedSession(store, 1).teams().values())] == [1, 2, 3]
    shown.press("Team 3")
    assert not [words for words in shown.buttons if words.startswith("Take")]
    shown.submit("Rename", name="Otters")
    assert seats(shown) == ["Team 1", "Team 2", "Otters"]
