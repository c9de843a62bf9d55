"""Streamlit's private markup is known in few places, and the installed Streamlit still has it."""

import re
from pathlib import Path

import pytest
import streamlit

from tests.support.server import ROOT

KNOWING = [
    "dashboard/shell/scripts/streamlit_words.js",
    "dashboard/shell/styles/streamlit.css",
    "tests/support/streamlit_markup.py",
]
PRIVATE = re.compile(
    r"data-(?:test|stale|baseweb|retained)|\bst[A-Z][a-z]+|st-emotion|element-container|by_test_id"
)


def read(path):
    return (ROOT / path).read_text(encoding="utf-8")


def test_no_other_file_knows_it():
    sources = [
        path.relative_to(ROOT).as_posix()
        for folder in ("core", "dashboard", "tests")
        for path in (ROOT / folder).rglob("*")
        if path.suffix in (".py", ".js", ".css", ".html") and not path.samefile(__file__)
    ]
    assert sorted(path for path in sources if PRIVATE.search(read(path))) == KNOWING


@pytest.fixture(scope="module")
def frontend():
    scripts = (Path(streamlit.__file__).parent / "static").rglob("*.js")
    return "".join(script.read_text(encoding="utf-8") for script in scripts)


@pytest.mark.parametrize("path", KNOWING)
def test_the_installed_streamlit_still_has_it(frontend, path):
    source = read(path)
    attributes = re.findall(r'\[(data-[\w-]+)="(\w+)', source)  # a kind is added after a hyphen
    names = {*re.findall(r"\.(st[A-Z]\w+)", source), *(n for pair in attributes for n in pair)}
    assert names
    missing = [name for name in names if not re.search(rf"{name}(?!\w)", frontend)]
    assert missing == []
