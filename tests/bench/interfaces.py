"""Time every command, call of the Python API and tab, on one lesson and on ten years.

`python -m tests.bench.interfaces [commands] [calls] [tabs]` prints the quickest of three tries.
"""

import subprocess
import sys
import time
from contextlib import closing
from functools import partial
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory

import catch_my_feeling
from core.demo import add_evening, add_made_up_group, add_term, add_year
from core.store.groups import get_group, pupils
from core.store.store import Store
from tests.bench.browser import chromium, click_until_complete, open_page
from tests.bench.servers import product
from tests.support.classroom import photograph, seat_class
from tests.support.server import COMMAND, ROOT, SAMPLES

TRIES = 3
_WEEK = 7 * 24 * 3600
_SHEET = SAMPLES / "sheets" / "feeling-five-players.csv"
_TABS = ("Review", "Rat-a-Tat Cat", "Groups", "Library", "Play")


def fill(folder, years):
    """Give a class and a family so many of the demo's years, or else a lesson and an evening."""
    random, now = Random(1), time.time()
    with closing(Store(folder)) as store, store.write() as db:
        group, friends = (add_made_up_group(db, "en", kind) for kind in ("class", "friends"))
        for weeks in reversed(range(13 * years or 1)):
            add_evening(db, friends, now - (2 * weeks + 1) * _WEEK, random)
        for ago in reversed(range(years)):
            add_year(db, group, now - 52 * ago * _WEEK - 3600, random)
        if not years:
            add_term(db, group, 1, now - 3600, random)
        return get_group(db, group.id).name, pupils(db, group.id)[group.players[0]]


def timed(call):
    started = time.perf_counter()
    call()
    return time.perf_counter() - started


def commands(folder, group, pupil):
    out, data = folder.parent, ["--data-dir", folder]
    (out / "class.jpg").write_bytes(photograph(seat_class(1)))
    (out / "class.txt").write_text("Ana Silva\nBen Roth\n", "utf-8")
    report = ["report", *data, "--group", group, "--out"]
    lines = {
        "--version": ["--version"],
        "score": ["score", _SHEET],
        "roster": ["roster", out / "class.txt"],
        "read-dials": ["read-dials", out / "class.jpg"],
        "print cards": ["print", "cards", *data, "--out", out / "a.html"],
        "print unit, the year": ["print", "unit", *data, "--pack", "year", "--out", out / "a.html"],
        "pack list": ["pack", "list", *data],
        "pack save": ["pack", "save", "year", *data, "--out", out / "a.zip"],
        "pack add": ["pack", "add", out / "a.zip", *data],
        "report, page": [*report, out / "a.html"],
        "report, Word": [*report, out / "a.docx"],
        "report --plan": [*report, out / "a.docx", "--plan"],
        "report --pupil": [*report, out / "a.docx", "--pupil", pupil, "--notes"],
        **{
            f"export {each}": ["export", *data, "--out", out / f"a.{each}"]
            for each in ("csv", "json", "xlsx")
        },
        "backup": ["backup", out / "a.backup", *data],
        "restore": ["restore", out / "a.backup", *data],
    }
    for name, line in lines.items():
        run = partial(subprocess.run, [*COMMAND, *line], cwd=ROOT, check=True, capture_output=True)
        yield name, min(timed(run) for _ in range(TRIES))


def calls(folder, group, pupil):
    """Each is the first call on a review that was just loaded."""
    load = partial(catch_my_feeling.load, folder)
    asked = {
        **{
            name: lambda review, name=name: getattr(review, name)
            for name in ("sessions", "dials", "hands", "results", "attendance")
        },
        "only(lesson)": lambda review: review.only(lesson="naming"),
        "only(player)": lambda review: review.only(player=pupil),
        **{
            f"chart({key})": lambda review, key=key: review.only(group=group).chart(key)
            for key in catch_my_feeling.QUESTIONS
        },
        "turn_chart": lambda review: review.turn_chart(1),
        "match_chart": lambda review: review.match_chart(3),
        "score": lambda _: catch_my_feeling.score(_SHEET),
    }
    yield "load", min(timed(load) for _ in range(TRIES))
    for name, call in asked.items():
        yield name, min(timed(partial(call, load())) for _ in range(TRIES))


def tabs(folder, group, _pupil):
    with product(folder) as server, chromium() as browser:
        page, took = open_page(browser, server.link), {}
        clicks = [("link", each) for each in _TABS]
        clicks += [("button", each) for each in (group, "The year")]
        for _ in range(TRIES + 1):
            for role, name in clicks:
                target = page.get_by_role(role, name=name, exact=role == "link").first
                took.setdefault(name, []).append(click_until_complete(page, target))
            click_until_complete(page, page.get_by_role("link", name="Play", exact=True))
    return [(name, min(each[1:])) for name, each in took.items()]


def main(wanted):
    with TemporaryDirectory() as scratch:
        folders = [Path(scratch, str(years), "data") for years in (0, 10)]
        names = [fill(folder, int(folder.parent.name)) for folder in folders]
        print(f"{'ms':28}{'small':>7}{'ten years':>11}{'ratio':>7}")
        for kind in (each for each in (calls, tabs, commands) if each.__name__ in wanted):
            small, large = (dict(kind(f, *n)) for f, n in zip(folders, names, strict=True))
            for name, one in small.items():
                ten = large[name]
                print(f"{name:28}{1000 * one:7.0f}{1000 * ten:11.0f}{ten / one:7.1f}", flush=True)


if __name__ == "__main__":
    main(sys.argv[1:] or ["commands", "calls", "tabs"])
