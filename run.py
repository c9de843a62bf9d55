"""Set up Catch My Feeling in `.venv` if need be, and start it.

    python3 run.py             the dashboard
    python3 run.py test        the tests
    python3 run.py notebook    the example notebook, in JupyterLab
    python3 run.py bench       the benchmark
    python3 run.py package     the installer for Windows

Any other arguments go to `catch-my-feeling`. This file uses the standard library only, and no
syntax newer than Python 3.6, so that an old Python gets as far as the message below.
"""

import re
import sys
from pathlib import Path

if sys.version_info < (3, 11):  # noqa: UP036
    # Such a Python cannot read TOML, so "install.old_python" is picked out of each language's file.
    found = Path(__file__).resolve().parent.glob("data/languages/*/messages/install.toml")
    files = sorted(found, key=lambda file: file.parts[-3] != "en")
    lines = re.findall(
        '(?m)^old_python = "(.*)"', "\n".join(file.read_text("utf-8") for file in files)
    )
    sys.exit("\n".join(sorted(set(lines), key=lines.index)).format(found=sys.version.split()[0]))

import hashlib
import locale
import os
import platform
import signal
import subprocess
import sysconfig
import tomllib
from typing import NoReturn

ROOT = Path(__file__).resolve().parent
ENVIRONMENT = ROOT / ".venv"
PYTHON = ENVIRONMENT / ("Scripts/python.exe" if os.name == "nt" else "bin/python")
INSTALLED = ENVIRONMENT / "installed.txt"  # a digest of pyproject.toml, then the extras
UNFINISHED = ENVIRONMENT / "install-unfinished"
LOG = ENVIRONMENT / "install.log"

# For each verb: the extra that it needs, then the module to run and its arguments.
VERBS = {
    # Three workers for two cores, as browser tests wait. In order, as those are the slowest.
    "test": (
        "test",
        [
            "pytest",
            "--numprocesses=3",
            "--dist=loadfile",
            "--no-loadscope-reorder",
            "-m",
            "not thorough",
        ],
    ),
    "bench": ("test", ["tests.bench"]),
    "package": ("package", ["installer"]),
    "notebook": (
        "notebook",
        [
            "jupyterlab",
            str(ROOT / "examples" / "review.ipynb"),
            f"--ServerApp.root_dir={ROOT / 'examples'}",
            # JupyterLab goes online for each of these three.
            "--LabApp.news_url=None",
            "--LabApp.check_for_updates_class=jupyterlab.NeverCheckForUpdate",
            "--LabApp.extension_manager=readonly",
        ],
    ),
}

NO_NETWORK = re.compile("NewConnectionError|NameResolutionError|ProxyError|SSLError|TimeoutError")
NO_WHEEL = re.compile("No matching distribution found|no matching distributions available")


def language() -> str:
    """Find the language that `--language` names, or else the system's."""
    asked = re.search(r"--language[ =](\S+)", " ".join(sys.argv))
    system = os.environ.get("LANG") or locale.setlocale(locale.LC_CTYPE)
    # Windows spells its languages out, as in Korean_Korea, and `normalize` knows those.
    return asked[1] if asked else locale.normalize(system.split("_")[0]).split("_")[0]


def text(key: str, **values: object) -> str:
    """Fill in a message, in English if the language lacks it."""
    area, entry = key.split(".")

    def in_language(code: str) -> str:
        file = ROOT / "data" / "languages" / code / "messages" / f"{area}.toml"
        return str(tomllib.loads(file.read_text("utf-8-sig"))[entry]).format(**values)

    try:
        return in_language(language())
    except (OSError, ValueError, LookupError):
        return in_language("en")


def say(message: str, end: str = "\n") -> None:
    """Print on stderr, so that a command's own output can be piped."""
    print(message, end=end, file=sys.stderr, flush=True)


def works(*arguments: str) -> bool:
    try:
        return subprocess.run([PYTHON, "-I", *arguments], capture_output=True).returncode == 0
    except OSError:
        return False


def installed() -> list[str]:
    """Read what is installed: nothing, if the environment's Python has been replaced."""
    if INSTALLED.exists() and works("-c", "import pip"):
        return INSTALLED.read_text("ascii").split()
    return []


def keep_paths_readable() -> None:
    """Name this folder by a relative path in the environment, if its name is not ASCII.

    pip writes the path as UTF-8. Python 3.11 reads it in the system's code page, and so dies at
    every start in a folder such as 바탕 화면.
    """
    libraries = Path(sysconfig.get_path("purelib", "venv", {"base": str(ENVIRONMENT)}))
    for file in libraries.glob("*catch_my_feeling.pth"):
        if not file.read_bytes().isascii():
            file.write_text(os.path.relpath(ROOT, libraries), "ascii")


def make_environment() -> None:
    say(text("install.making", folder=ENVIRONMENT))
    ENVIRONMENT.mkdir(exist_ok=True)
    made = subprocess.run(
        [sys.executable, "-I", "-m", "venv", "--clear", ENVIRONMENT],
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        errors="replace",
    )
    if made.returncode:
        no_venv = "ensurepip" in made.stdout or "No module named venv" in made.stdout
        sys.exit(
            text("install.no_venv" if no_venv else "install.failed", detail=made.stdout.strip())
        )


def install(extras: set[str]) -> str | None:
    """Install the project with these extras. Returns what went wrong, if anything did."""
    say(text("install.installing"))
    project = f".[{','.join(sorted(extras))}]" if extras else "."
    command = [str(PYTHON), "-I", "-m", "pip", "install", "--disable-pip-version-check"]
    command.append("--only-binary=:all:")  # a teacher's computer has no compiler
    if UNFINISHED.exists():
        command.append("--force-reinstall")  # pip takes a half-written package for a whole one
    UNFINISHED.touch()
    lines = []
    with subprocess.Popen(
        [*command, "--editable", project],
        cwd=ROOT,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        errors="replace",
    ) as pip:
        for line in pip.stdout or ():
            lines.append(line)
            say("." if line.startswith(("Collecting", "Installing")) else "", end="")
    say("")
    keep_paths_readable()
    LOG.write_text("".join(lines), "utf-8")
    if pip.returncode == 0:
        UNFINISHED.unlink()
        return None
    if any(map(NO_NETWORK.search, lines)):
        return text("install.no_network", log=LOG)
    if any(map(NO_WHEEL.search, lines)):
        system = f"Python {platform.python_version()}, {sysconfig.get_platform()}"
        return text("install.no_wheel", system=system, log=LOG)
    return text("install.failed", detail="".join(lines[-12:]).strip())


def set_up(needed: set[str]) -> None:
    digest = hashlib.sha256((ROOT / "pyproject.toml").read_bytes()).hexdigest()
    keep_paths_readable()
    before = installed()
    extras = set(before[1:])
    usable = bool(before) and needed <= extras
    if usable and before[0] == digest:
        return
    if not works("-m", "pip", "--version"):
        usable = False
        make_environment()
    trouble = install(extras | needed)
    if trouble is None:
        INSTALLED.write_text(" ".join([digest, *sorted(extras | needed)]), "ascii")
        say(text("install.ready"))
    elif usable:  # an update must not cost a lesson in a room with no network
        say(text("install.not_updated", log=LOG))
    else:
        sys.exit(trouble)


def hand_over(arguments: list[str]) -> NoReturn:
    # The environment's own scripts and paths name the folder where it was made. This way it
    # still works after a move. -P keeps the caller's files from being taken for modules.
    paths = [str(ROOT), os.environ.get("PYTHONPATH", "")]
    os.environ["PYTHONPATH"] = os.pathsep.join(filter(None, paths))
    command = [str(PYTHON), "-P", "-m", *arguments]
    if os.name != "nt":
        os.execv(PYTHON, command)
    signal.signal(signal.SIGINT, lambda *_: None)  # Ctrl+C reaches the child too; let it finish
    sys.exit(subprocess.call(command))


def main(arguments: list[str]) -> None:
    verb = arguments[0] if arguments else ""
    if verb in VERBS:
        extra, module = VERBS[verb]
        needed, command = {extra}, [*module, *arguments[1:]]
    else:
        needed, command = set(), ["dashboard", *arguments]
    try:
        set_up(needed)
    except KeyboardInterrupt:
        say(text("install.interrupted"))
        sys.exit(130)
    except OSError as error:
        sys.exit(text("install.cannot_write", folder=ROOT, detail=error.strerror))
    if verb == "test":
        os.chdir(ROOT)
    hand_over(command)


if __name__ == "__main__":
    main(sys.argv[1:])
