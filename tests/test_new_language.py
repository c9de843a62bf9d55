"""A copy of the product that has two more language folders, and no other change."""

import html
import json
import re
import shutil
import subprocess
import sys
from urllib.request import Request

import pytest

from tests.support.dashboard_socket import first_screen
from tests.support.device import Device
from tests.support.games import host_session
from tests.support.room import let_in, open_room
from tests.support.server import ROOT, direct

FRENCH = {
    "language.toml": 'name = "Français"',
    "moods.toml": '[happy]\nword = "Joyeux"\n[calm]\nword = "sad"',
    "messages/app.toml": '\ufefftab_play = "Jouer"\r\ntab_review = ""',  # as Notepad saves it
    "messages/game.toml": (
        'do_character = "{name}, qui est {protagonist} ?"\npass = "Passe"\nturn = "Tour {n}"'
    ),
    "messages/print.toml": 'turn = "Tour"\ntotal = "Somme"',
    "messages/export.toml": 'written_dials = "{count:cadran|cadrans|cadrans} dans {file}"',
    "messages/room.toml": 'type_code = "Tape le code"',
    "messages/cli.toml": "saved = not TOML",
    "cards/home.toml": '[pancake-flip]\ntitle = "La crêpe"\nalt = "Une crêpe vole."',
}
ELSEWHERE = {"PYTHONPATH": ""}


@pytest.fixture(scope="module")
def product(tmp_path_factory):
    """`xx` is a plain copy of English, and `fr` has a few lines."""
    root = tmp_path_factory.mktemp("product")
    for folder in ("core", "dashboard", "data"):
        shutil.copytree(ROOT / folder, root / folder)
    languages = root / "data" / "languages"
    shutil.copytree(languages / "en", languages / "xx")
    for name, text in FRENCH.items():
        (languages / "fr" / name).parent.mkdir(parents=True, exist_ok=True)
        (languages / "fr" / name).write_bytes(text.encode())
    return root


def run(product, *arguments):
    command = [sys.executable, "-m", "dashboard", *map(str, arguments)]
    result = subprocess.run(command, cwd=product, capture_output=True, encoding="utf-8")
    assert result.returncode == 0, result.stderr
    return result


def test_cards_print_in_it_and_in_english_where_it_has_nothing(product, tmp_path):
    run(product, "print", "cards", "--language", "fr", "--out", tmp_path / "cards.html")
    page = (tmp_path / "cards.html").read_text(encoding="utf-8")
    for words in ('<html lang="fr">', "La crêpe", 'alt="Une crêpe vole."', "The blanket fort"):
        assert words in page


def test_its_sheets_are_read_and_a_broken_file_is_named(product, tmp_path):
    sheet = tmp_path / "sheet.csv"
    sheet.write_text(
        "Tour;Ana;Ben;Cy\n1;joyeux;happy;passe\n2;6;sad;-\nSomme;10;10;0\n", encoding="utf-8"
    )
    result = run(product, "score", sheet, "--save", "--language", "fr")
    assert result.stdout.split() == ["player,points,rank", "Ana,10,1", "Ben,10,1", "Cy,0,3"]
    assert "Saved for review" in result.stderr
    assert "languages/fr/messages/cli.toml cannot be read" in result.stderr
    assert "languages/fr/messages/game.toml: turn is empty, or has other" in result.stderr

    said = run(product, "export", "--out", tmp_path / "out.csv", "--language", "fr").stderr
    assert "export.toml: written_dials cannot be filled in" in said
    assert "Wrote 6 dials" in said


def test_every_switch_offers_it_and_every_screen_speaks_it(product, store, server):
    room = open_room(store, host_session(store).session.id)
    let_in(server.start("--language", "fr", cwd=product, env=ELSEWHERE), room)
    others = ["English", "한국어", "English (xx)"]

    screen = first_screen(server)
    assert screen.tabs[:2] == ["Jouer", "Review"]
    assert screen.buttons[:3] == others

    wanted = {"Accept-Language": "de, fr-CA;q=0.9, en;q=0.8"}
    join, page = (
        direct.open(Request(url, headers=wanted)).read().decode()
        for url in (f"{room.url}/join", room.link)
    )
    assert "Tape le code" in join
    assert [html.unescape(each) for each in re.findall(r'class="tool".*>(.*)</a>', join)] == others
    texts = json.loads(re.search(r'id="texts"[^>]*>(.*)</script>', page)[1])
    assert {each["name"] for each in texts.values()} == {"Français", *others}

    phone = Device(room.socket, language="fr")
    phone.sit(player=1)
    assert phone.until("table")["shared"]["say"] == "Ben, qui est Ana ?"
    [kit] = [each["kit"] for each in phone.heard if each["type"] == "kit"]
    assert [mood["word"] for mood in kit["moods"][:2]] == ["Joyeux", "excited"]
    phone.close()
