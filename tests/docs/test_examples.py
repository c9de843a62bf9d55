"""Each page's examples run from top to bottom, in one folder that has `tests/samples`.

    sh, bat          each line is run and must succeed, and so must a command in a span
    console          the same after each `$`, and the output is compared; `echo $?` shows a failure
    python, pycon    run in one namespace, and pycon's output is compared
    csv NAME         saved as that file, for the examples below it

Any other command or kind of block fails until it is listed here.
"""

import doctest
import re
import shlex
import shutil

import pytest
from click.testing import CliRunner

from core.packs.built_in import built_in_dials
from core.packs.library import save_dial
from dashboard.cli import cli
from tests.docs.manual import PAGES, code_in, commands, read
from tests.support.review import add_paper_match, eventful_game
from tests.support.server import ROOT, SAMPLES

COMMAND = re.compile(
    r"(?m)^ *(\$ |>>> |import \w|from \S+ import |"
    r"(\w+=\S+ )*(catch-my-feeling|python3?|py|pytest|pip|streamlit|bash|sudo) )"
)
TRANSCRIPT = re.compile(r"\$ (.*)\n((?:(?!\$ ).*\n)*)(?:\$ echo \$\?\n(\d+)\n)?")
NOT_RUN = {
    "is a pattern": r"(catch-my-feeling|(python3|py) run\.py) ARGUMENTS",
    "installs": r"pip install \.|sudo apt install nsis|bash \.ci/platforms",
    "is for Windows": r"set PROGRAM=.*|netsh advfirewall .*",
    # test_pages.py checks that the files which these name exist.
    "serves for good": r"streamlit run \S+\.py",
    "runs tests": r"(\w+=\d+ )?pytest( -sv)?( tests/\S+)+|python3 run\.py test( tests/\S+)*",
    "simulates for minutes": r"python -m tests\.[\w.]+",
    "opens JupyterLab": r"python3 run\.py notebook",
}
ONLY_PARSED = ("serve", "demo", "run.py bench", "run.py package")


@pytest.fixture
def folder(store, tmp_path, monkeypatch):
    """A teacher's computer, with the group and the dial that the examples name."""
    eventful_game(store, group="Maple class")
    add_paper_match(store)
    with store.write() as db:
        save_dial(db, "Class 3B", built_in_dials()["16"].moods[:7])
    store.close()
    monkeypatch.setenv("CATCH_MY_FEELING_DATA_DIR", str(store.folder))
    shutil.copytree(SAMPLES, tmp_path / "work" / SAMPLES.relative_to(ROOT))
    monkeypatch.chdir(tmp_path / "work")
    for name in ONLY_PARSED:
        monkeypatch.setattr(commands()[name], "callback", None)
    return tmp_path / "work"


def run(line, status=0):
    """Returns what a terminal would show."""
    words = shlex.split(line, comments=True)
    if any(re.fullmatch(pattern, " ".join(words)) for pattern in NOT_RUN.values()):
        return None
    match words:
        case ["python3", "run.py", verb, *arguments] if commands().get(f"run.py {verb}"):
            command = commands()[f"run.py {verb}"]
        case ["python3", "run.py", *arguments] | ["catch-my-feeling", *arguments]:
            command = cli
        case _:
            pytest.fail(f"Make this example runnable, or list it in NOT_RUN: {line}")
    result = CliRunner().invoke(command, arguments, catch_exceptions=False)
    assert result.exit_code == status, f"{line}\n{result.output}"
    return result.output


def run_transcript(text):
    assert text.startswith("$ ")
    for line, output, status in TRANSCRIPT.findall(text):
        assert run(line, int(status or 0)) == output


def run_doctest(text, names):
    example = doctest.DocTestParser().get_doctest(text, names, "example", None, 0)
    result = doctest.DocTestRunner(verbose=False).run(example)
    assert (result.failed, result.attempted > 0) == (0, True)


def examples(page):
    for code in code_in(read(page)):
        if (page.name, code.kind) == ("command-line.md", "usage"):
            continue  # test_command_line.py has these
        is_diagram = (page.name, code.kind) == ("architecture.md", "indented")
        is_prose = is_diagram or code.kind in ("inline", "text", "toml")
        if not is_prose or COMMAND.search(code.text):
            yield code


@pytest.mark.parametrize("page", [p for p in PAGES if any(examples(p))], ids=lambda p: p.name)
def test_the_examples_run_and_print_what_the_page_shows(page, folder, store):
    names = {"store": store} if page.name == "architecture.md" else {}
    for kind, text, file in examples(page):
        match kind:
            case "sh" | "bat" | "inline":
                for line in text.splitlines():
                    run(line)
            case "console":
                run_transcript(text)
            case "python":
                exec(text, names)
            case "pycon":
                run_doctest(text, names)
            case "csv" if file:
                (folder / file).write_text(text, encoding="utf-8")
            case _:
                pytest.fail(f"Give this block a fence that is run:\n{text}")
