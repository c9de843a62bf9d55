from core.ratatat.hosting import replay_matches
from core.store.sessions import list_sessions
from tests.support.server import SAMPLES, run_command

GAME = ("--game", "rat-a-tat-cat")


def test_the_sample_gives_its_listed_result_and_is_saved(store, tmp_path):
    sample = SAMPLES / "sheets" / "rat-a-tat-cat.csv"
    done = run_command("score", sample, *GAME, "--save", "--data-dir", tmp_path / "data")
    assert done.stdout.splitlines() == ["player,points,rank", "Ana,9,1", "Ben,9,1", "Chloé,12,3"]
    with store.read() as db:
        (match,) = replay_matches(db, list_sessions(db, "rat-a-tat-cat")).values()
    assert list(match.sheet.totals.values()) == [9, 9, 12]
    assert match.sheet.is_over


def test_an_empty_cell_needs_its_player_to_be_out(tmp_path):
    sheet = tmp_path / "match.csv"
    sheet.write_text("Round,Ana,Ben,Cy\n1,30,2,3\n2,,4,36\n", encoding="utf-8")
    scored = run_command("score", sheet, *GAME, "--out-at", 30)
    assert scored.stdout.splitlines()[1:] == ["Ana,30,3", "Ben,6,1", "Cy,39,2"]
    refused = run_command("score", sheet, *GAME, "--language", "en")
    assert (refused.returncode, refused.stdout) == (2, "")
    assert "Row 3, Ana: the hand is missing" in refused.stderr


def test_names_in_the_last_column_are_asked_about(tmp_path):
    (sheet := tmp_path / "match.csv").write_text("R1,R2,R3,Wer\n3,9,12,Ana\n7,0,4,Ben\n")
    asked = run_command("score", sheet, "--game", "rat-a-tat-cat")
    assert (asked.returncode, asked.stdout) == (2, "")
    assert "move that column to the front" in asked.stderr
    assert "R1,10" in run_command("score", sheet, "--game", "rat-a-tat-cat", "--skip", "D").stdout
