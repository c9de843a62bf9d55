"""The command line as a whole, and its backup commands."""

import pytest

from tests.support.disks import DAMAGE, contents, run_unprivileged
from tests.support.games import host_session
from tests.support.server import run_command


@pytest.mark.parametrize(
    "arguments",
    [["dance"], ["--port", "0"], ["--port", "eighty"], ["score"], ["backup"], ["--language", "fr"]],
    ids=" ".join,
)
def test_wrong_arguments_exit_with_2_and_no_traceback(arguments):
    result = run_command(*arguments)
    assert (result.returncode, result.stdout) == (2, "")
    assert result.stderr.splitlines()[-1].startswith("Error: ")


@pytest.fixture
def backup(store, tmp_path):
    host_session(store)
    result = run_command("backup", tmp_path / "class.backup", "--data-dir", store.folder)
    assert result.stdout.startswith("Backup saved in"), result.stderr
    return tmp_path / "class.backup"


def test_restore_brings_a_damaged_folder_back_and_says_where_the_old_file_is(store, backup):
    before = contents(store.folder)
    store.close()
    DAMAGE["header"](store.path)
    result = run_command("restore", backup, "--data-dir", store.folder)
    [kept] = (store.folder / "copies").glob("*unreadable*")
    assert result.stdout == f"The backup is restored.\nWhat it replaced is kept in {kept}\n"
    assert contents(store.folder) == before


def test_beside_a_running_server_backup_works_and_restore_points_to_the_button(
    store, server, backup
):
    host_session(store)
    server.start()
    result = run_command("restore", backup, "--data-dir", store.folder)
    assert (result.returncode, "Library tab" in result.stderr) == (2, True)
    assert run_command("backup", backup, "--data-dir", store.folder).returncode == 0
    assert len(contents(backup)["sessions"]) == 2


def test_a_read_only_folder_can_be_backed_up_but_takes_no_backup(store, backup):
    host_session(store)
    store.close()
    store.folder.chmod(0o555)
    assert run_unprivileged("backup", backup, "--data-dir", store.folder).returncode == 0
    assert len(contents(backup)["sessions"]) == 2
    refused = run_unprivileged("backup", store.folder / "new", "--data-dir", store.folder)
    assert (refused.returncode, "could not be saved" in refused.stderr) == (2, True)


@pytest.mark.parametrize(
    ("command", "file", "words"),
    [
        ("restore", "missing", "could not be opened"),
        ("restore", ".", "could not be opened"),
        ("backup", "missing/class.backup", "There is no folder"),
    ],
)
def test_a_wrong_path_is_named(store, tmp_path, command, file, words):
    result = run_command(command, tmp_path / file, "--data-dir", store.folder)
    assert (result.returncode, words in result.stderr) == (2, True)
