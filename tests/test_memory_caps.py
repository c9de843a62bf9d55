"""The stated limits, tried where memory is short. The table reader's own tests do its refusals."""

import subprocess
import sys
from contextlib import closing, suppress

import psutil
import pytest
from PIL import Image
from websockets.exceptions import ConnectionClosed

from core.files.limits import MAX_BYTES, MAX_ROWS
from dashboard.room.protocol import Close
from tests.support.device import Device
from tests.support.games import host_session
from tests.support.room import let_in, open_room
from tests.support.server import ROOT

pytestmark = [
    pytest.mark.thorough,
    pytest.mark.skipif(sys.platform != "linux", reason="only Linux enforces the cap"),
]

MEGABYTE = 2**20
CAPPED = """
import pathlib, resource, sys
resource.setrlimit(resource.RLIMIT_DATA, ({megabytes} * 2**20,) * 2)
from core.engine.refusal import Refusal
content = pathlib.Path(sys.argv[1]).read_bytes()
try:
    {code}
except Refusal as refusal:
    print(refusal.code)
"""
PICTURE = (
    "from core.files.pictures import card_picture; print(card_picture(content)[6:10].decode())"
)
ROSTER = "from core.files.roster import read_roster; print(len(read_roster(content, 'a').names))"
SHEET = (
    "from core.packs.built_in import built_in_dials as dials; "
    "from core.feeling.paper_game import play_sheet; "
    "from core.feeling.score_sheet import read_feeling_sheet as read; "
    "turns = read(content, 'a', dials()['8']).turns; "
    "print(len(play_sheet(dials()['8'], range(8), turns, now=0)[0].played))"
)


def capped(code, path, megabytes=256):
    script = CAPPED.format(code=code, megabytes=megabytes)
    return subprocess.check_output(
        [sys.executable, "-c", script, path], cwd=ROOT, text=True
    ).strip()


@pytest.mark.parametrize(("kind", "mode"), [("JPEG", "RGB"), ("PNG", "RGBA")])
def test_a_picture_of_65_megapixels_is_taken(tmp_path, kind, mode):
    Image.new(mode, (10_000, 6500), "teal").save(tmp_path / "large", kind, compress_level=1)
    assert capped(PICTURE, tmp_path / "large", megabytes=768) == "JFIF"


def test_a_small_file_of_more_pixels_is_refused_undecoded(tmp_path):
    Image.new("1", (10_000, 6501)).save(tmp_path / "bomb", "PNG")
    assert capped(PICTURE, tmp_path / "bomb", megabytes=48) == "library.picture_too_large"


def test_the_longest_sheet_is_scored(tmp_path):
    rows = ["A,B,C,D,E,F,G,H", *["1,2,3,4,5,6,7,8"] * (MAX_ROWS - 1)]
    (tmp_path / "sheet").write_text("\n".join(rows))
    assert capped(SHEET, tmp_path / "sheet") == str(MAX_ROWS - 1)


def test_the_largest_roster_is_read(tmp_path):
    def name(number):
        return "Mia X" + "".join(chr(ord("a") + int(digit)) for digit in f"{number:04}")

    filler = ",0123456789" * 90
    rows = ["Name" + ",Mark" * 90, *(name(n) + filler for n in range(MAX_ROWS - 1))]
    (tmp_path / "roster").write_text("\n".join(rows))
    assert 0.9 * MAX_BYTES < (tmp_path / "roster").stat().st_size <= MAX_BYTES
    assert capped(ROSTER, tmp_path / "roster") == str(MAX_ROWS - 1)


def test_a_socket_message_larger_than_the_servers_memory_closes_only_its_socket(store, server):
    hosted = host_session(store)
    room = open_room(store, hosted.session.id)
    process = psutil.Process(let_in(server.start(), room).process.pid)
    with closing(Device(room.socket)) as pupil:
        assert pupil.sit(player=1) is None
        process.rlimit(psutil.RLIMIT_DATA, (process.memory_info().data + 96 * MEGABYTE,) * 2)
        for port in (room.port, server.port):
            url = room.socket.replace(f":{room.port}/", f":{port}/")
            with closing(Device(url, compression=None)) as greedy:
                with suppress(ConnectionClosed):
                    greedy.socket.send(["x" * 4000] * 32_000)  # one message, in pieces
                assert greedy.hung_up() in (Close.TOO_BIG, None)  # a reset can overtake the code
        assert pupil.act("SwapCard", step=2) is None
