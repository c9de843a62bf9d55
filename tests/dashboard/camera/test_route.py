import io
import json
import re
import sys
from pathlib import Path
from urllib.error import HTTPError
from urllib.request import Request

import psutil
import pytest
from PIL import Image

from dashboard.server.guard import cookie_name
from tests.support.classroom import HD, Camera, photograph, seat_class
from tests.support.server import direct

PUPILS = seat_class(0, count=3)


def post(server, picture, query="tally=a&dial=8&photo=true", *, as_host=True):
    secret = server.link.split("key=")[1]
    headers = {"Cookie": f"{cookie_name(secret)}={secret}"} if as_host else {}
    try:
        with direct.open(Request(f"{server.url}/read-dials?{query}", picture, headers)) as answer:
            return {each["card"]: each["mood"] for each in json.load(answer)}
    except HTTPError as error:
        return error.code, error.read().decode()


def test_the_hosts_pictures_add_up_within_one_reading_and_bad_ones_are_explained(server):
    server.start()
    first, rest = (photograph(some, 0, Camera(HD)) for some in (PUPILS[:1], PUPILS[1:]))
    assert post(server, first, as_host=False)[0] == 403
    assert post(server, first, "tally=a&dial=99")[0] == 400
    assert post(server, first) == {PUPILS[0].card: PUPILS[0].mood}
    assert post(server, first[:9000], "tally=a&dial=8&language=ko")[1].startswith(
        "그림 파일이 손상"
    )
    assert post(server, first.ljust(26 * 2**20))[1].startswith("This file is larger than 25 MB")
    assert post(server, rest) == {pupil.card: pupil.mood for pupil in PUPILS}
    assert post(server, rest, "tally=b&dial=8") == {pupil.card: None for pupil in PUPILS[1:]}


@pytest.mark.skipif(sys.platform != "linux", reason="it reads Linux's counts for a process")
def test_a_picture_is_written_nowhere_and_opencv_is_loaded_for_the_first_frame(server):
    process = psutil.Process(server.start().process.pid)
    picture = photograph(PUPILS).ljust(3 * 2**20)  # an upload of this size is usually spooled

    def has_opencv():
        return any("cv2" in each.path for each in process.memory_maps())

    def written_for(query):
        before = process.io_counters().write_chars  # to any file or pipe, by its children too
        assert len(post(server, picture, query)) == 3
        return process.io_counters().write_chars - before

    photo, frame = "tally=a&dial=8&photo=true", "tally=b&dial=8"
    written_for(photo)  # Python may write its byte code now
    assert not has_opencv()
    written_for(frame)
    assert has_opencv()
    log = server.output
    assert written_for(frame) < 1000  # the answer
    assert written_for(photo) < len(picture) + 2000  # once, to the process that reads it
    assert server.output == log
    assert {each.laddr.port for each in process.net_connections()} == {server.port}


@pytest.mark.skipif(sys.platform != "linux", reason="it reads Linux's counts for a process")
def test_a_phones_largest_photo_is_read_and_takes_none_of_the_servers_memory(server):
    status = Path("/proc", str(server.start().process.pid), "status")
    small, photo = Image.open(io.BytesIO(photograph(PUPILS, 0, Camera((1360, 1024))))), io.BytesIO()
    small.resize((8160, 6144), Image.Resampling.NEAREST).save(photo, "JPEG")

    def peak_megabytes():
        return int(re.search(r"VmHWM:\s*(\d+)", status.read_text())[1]) / 1000

    before = peak_megabytes()
    moods = post(server, photo.getvalue().ljust(24 * 2**20))
    assert moods == {pupil.card: pupil.mood for pupil in PUPILS}
    assert peak_megabytes() - before < 15


def test_an_opencv_that_cannot_start_is_explained(server, tmp_path):
    (tmp_path / "cv2.py").write_text("raise ImportError('DLL load failed')")
    server.start(env={"PYTHONPATH": str(tmp_path)})
    status, why = post(server, b"")
    assert (status, "(DLL load failed)" in why, "Media Feature Pack" in why) == (422, True, True)
