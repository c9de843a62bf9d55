"""The socket's messages keep every field that a release has sent."""

from core.lesson.plan import preset_plan
from tests.support.games import play_turn

YOU = {"game", "table", "name", "seats", "passed_round"}
SHARED = {
    *("status", "turn", "deal", "step", "since", "card", "character", "classroom", "roles"),
    *("players", "present", "waiting_for", "locked", "own_mood", "scores", "next_protagonist"),
    *("scoring", "standings", "shared_points", "names", "say", "whole_class", "straight_to_dials"),
    *("ring", "reasons", "ask"),
}
SCORE = {"player", "mood", "steps", "points", "reason"}


def test_a_reveal_has_every_released_field(classroom):
    classroom.open(plan=preset_plan("classroom", "whole_class"))
    [phone] = classroom.seated([1])
    play_turn(classroom.store, classroom.table, [0, 0, 1, 2, 4])
    shared = phone.sees(step=6)

    assert phone.screen.keys() >= {"type", "you", "shared", "private"}
    assert phone.screen["you"].keys() >= YOU
    assert shared.keys() >= SHARED
    assert [each.keys() >= SCORE for each in shared["scores"]] == [True] * 5
