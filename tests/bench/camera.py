"""Reading cards: a frame against OpenCV's default detector, and what it costs the devices."""

import threading
import time
from contextlib import closing, contextmanager
from itertools import cycle, islice
from urllib.request import Request

import numpy as np
import psutil

from core.camera.opencv import DICTIONARY, cv2
from core.camera.photos import cards_in
from core.camera.tally import Tally
from core.files.pictures import grey_photo
from dashboard.server.guard import cookie_name
from tests.bench.classes import Classes
from tests.bench.crowd import Crowd
from tests.bench.servers import open_session, product
from tests.support.classroom import FULL_HD, HD, Camera, film, seat_class
from tests.support.server import direct

TABLES = 4
FRAME_SECONDS = 0.2  # as `camera.js` sends them


def measure_camera(scratch, results):
    films = {size: list(islice(film(seat_class(1), 1, Camera(size)), 5)) for size in (HD, FULL_HD)}
    for (_, height), frames in films.items():
        ours, default = _readers(frames)
        results.repeat(**{f"frame_{height}": ours, f"detector_{height}": default})
    _measure_devices(scratch / "camera", results, films[FULL_HD])


def _readers(frames):
    """Both have one thread. Ours starts from the JPEG, and OpenCV's from its pixels."""
    tally, detector = Tally(8), cv2.aruco.ArucoDetector(DICTIONARY)
    jpegs, pixels = cycle(frames), cycle([np.asarray(grey_photo(each)) for each in frames])
    return (
        lambda: _seconds(lambda: tally.add_frame(cards_in(next(jpegs)))),
        lambda: _seconds(detector.detectMarkers, next(pixels)),
    )


def _seconds(work, *arguments):
    started = time.perf_counter()
    work(*arguments)
    return time.perf_counter() - started


def _measure_devices(folder, results, frames):
    hosted = open_session(folder, TABLES)
    with product(folder, hosted) as server, closing(Crowd()) as crowd:
        classes = Classes(crowd)
        classes.join(hosted)
        results.repeat(reveal_32=classes.reveal)
        memory = psutil.Process(server.process.pid).memory_info
        before = memory().rss
        with _filming(server, frames):
            results.repeat(reveal_32_while_reading=classes.reveal)
        results.megabytes["added_by_reading"] = (memory().rss - before) / 1e6


@contextmanager
def _filming(server, frames):
    secret = server.link.split("key=")[1]
    headers = {"Cookie": f"{cookie_name(secret)}={secret}"}
    over = threading.Event()

    def send(frame):
        direct.open(Request(f"{server.url}/read-dials?tally=a&dial=8", frame, headers)).close()

    def keep_sending():
        for frame in cycle(frames):
            if over.wait(max(0, FRAME_SECONDS - _seconds(send, frame))):
                return

    send(frames[0])  # which loads OpenCV
    camera = threading.Thread(target=keep_sending)
    camera.start()
    try:
        yield
    finally:
        over.set()
        camera.join()
