"""A seeded, simulated classroom in which pupils hold up the printed camera dials.

Lengths are metres. From the camera, x runs right, y down and z into the room.
"""

import io
import math
from dataclasses import dataclass, replace
from functools import cache

import cv2
import numpy as np
import vl_convert
from PIL import Image

from core.camera.cards import SIDE_DEGREES, SIDES, Octagon
from core.feeling.dial import built_in_dials
from dashboard.printables.camera_dials import CARD_WIDTH, octagon_svg

FULL_HD, HD = (1920, 1080), (1280, 720)
LENS_DEGREES = 70
NEAREST, FARTHEST = 2.5, 7
MOST_LEAN_DEGREES = 25
OFF_TRUE_DEGREES = 6  # s.d. of how a pupil holds the card
TREMBLE_DEGREES = 1.5  # s.d. from one frame to the next

_A_ROW = 7
_HALF_WIDTH = (CARD_WIDTH + 2) / 2000
_SUPERSAMPLING = 3
_INK, _PAPER = 35, 225


@dataclass(frozen=True)
class Pupil:
    card: int
    mood: int
    place: tuple[float, float, float]
    off_true: float = 0  # degrees anticlockwise
    lean: tuple[float, float] = (0, 0)  # degrees about the card's two axes
    facing: float = 1  # 0 is square to the front wall, and 1 is straight at the camera
    finger: float | None = None  # the direction, in radians, from which one reaches the marker


@dataclass(frozen=True)
class Camera:
    size: tuple[int, int] = FULL_HD
    roll: float = 0
    pitch: float = 0  # it is raised until it looks down at the class by so many degrees
    pan: float = 0
    mirrored: bool = False


def seat_class(seed, count=28, dial=8, fingers=0.0):
    """Seat pupils in rows, the back row at the farthest. `fingers` is the share who cover a bit."""
    random = np.random.default_rng(seed)
    rows = max(2, math.ceil(count / _A_ROW))
    pupils = []
    for seat, card in enumerate(random.permutation(count) + 1):
        row, column = divmod(seat, _A_ROW)
        distance = NEAREST + (FARTHEST - NEAREST) * (row + random.uniform()) / rows
        across = (column - 3 + random.uniform(-0.2, 0.2)) * 0.18
        down = 0.22 - 0.38 * row / (rows - 1) + random.uniform(-0.015, 0.015)
        lean, direction = random.uniform(0, MOST_LEAN_DEGREES), random.uniform(0, math.tau)
        pupils.append(
            Pupil(
                int(card),
                int(random.integers(dial)),
                (across * distance, down * distance, distance),
                random.normal(0, OFF_TRUE_DEGREES),
                (lean * math.cos(direction), lean * math.sin(direction)),
                random.uniform(),
                random.uniform(0, math.tau) if random.uniform() < fingers else None,
            )
        )
    return pupils


def film(pupils, seed, camera=Camera(), dial=8):
    """Yield JPEG frames for ever. The room and its light stay; hands and noise move."""
    random = np.random.default_rng(seed)
    room, light = _room(random, camera.size), _light(random, camera.size)
    blur = random.uniform(0.6, 1.0)
    while True:
        picture = room.copy()
        held = [_trembling(pupil, random) for pupil in pupils]
        for pupil in sorted(held, key=lambda pupil: -pupil.place[2]):
            _hold_up(picture, pupil, camera, dial)
        picture = cv2.GaussianBlur(picture, (0, 0), blur) * light
        picture += 4 * random.standard_normal(picture.shape, np.float32)
        picture = picture.clip(0, 255).astype(np.uint8)
        yield jpeg(picture[:, ::-1] if camera.mirrored else picture)


def photograph(pupils, seed=0, camera=Camera(), dial=8):
    return next(film(pupils, seed, camera, dial))


def jpeg(pixels):
    saved = io.BytesIO()
    Image.fromarray(pixels).save(saved, "JPEG", quality=75)
    return saved.getvalue()


def _trembling(pupil, random):
    place = tuple(pupil.place + random.normal(0, 0.004, 3))
    return replace(pupil, place=place, off_true=pupil.off_true + random.normal(0, TREMBLE_DEGREES))


@cache
def printed(octagon, dial):
    """The product's own drawing, as a black-and-white printer gives it: grey and alpha."""
    svg = str(octagon_svg(octagon, built_in_dials()[str(dial)], "en"))
    card = Image.open(io.BytesIO(vl_convert.svg_to_png(svg, scale=0.5))).convert("LA")
    grey, alpha = np.moveaxis(np.asarray(card, np.float32) / 255, 2, 0)
    return np.dstack([_INK + (_PAPER - _INK) * grey, alpha])


def _with_hands(card, finger):
    """Put a thumb on two edges, and perhaps a finger one cell deep into the marker."""
    card, width = card.copy(), len(card)
    reaches = [(0.2, 0.44), (math.pi + 0.1, 0.44)] + ([] if finger is None else [(finger, 0.27)])
    for direction, tip in reaches:
        along = np.array([math.cos(direction), math.sin(direction)])
        ends = [tuple((width * (0.5 + along * radius)).astype(int)) for radius in (tip, 0.5)]
        cv2.line(card, *ends, (140, 1), round(0.075 * width))
    return card


def _hold_up(picture, pupil, camera, dial):
    part, side = divmod(pupil.mood, SIDES)
    card = _with_hands(printed(Octagon(pupil.card, part), dial), pupil.finger)
    corners = _project(pupil, side * SIDE_DEGREES + pupil.off_true, camera)
    left, top = np.maximum(np.floor(corners.min(axis=0)).astype(int), 0)
    right, bottom = np.minimum(np.ceil(corners.max(axis=0)).astype(int) + 1, camera.size)
    if right <= left or bottom <= top:
        return
    # Drawn larger and then averaged, as a sensor gathers light.
    target = (corners - (left, top) + 0.5) * _SUPERSAMPLING - 0.5
    width = min(len(card), round(1.5 * np.linalg.norm(target[1] - target[0])))
    card = cv2.resize(card, (width, width), interpolation=cv2.INTER_AREA)
    source = np.float32([(0, 0), (width, 0), (width, width), (0, width)]) - 0.5
    size = np.array([right - left, bottom - top])
    warp = cv2.getPerspectiveTransform(source, np.float32(target))
    drawn = cv2.warpPerspective(card, warp, size * _SUPERSAMPLING)
    drawn[..., 0] *= drawn[..., 1]
    grey, alpha = cv2.split(cv2.resize(drawn, size, interpolation=cv2.INTER_AREA))
    picture[top:bottom, left:right] = picture[top:bottom, left:right] * (1 - alpha) + grey


def _project(pupil, degrees, camera):
    """Find the corners of a card's drawing in the picture."""
    x, _, z = pupil.place
    pose = (
        _turn(0, pupil.facing * math.degrees(math.atan2(x, z)), 0)
        @ _turn(*pupil.lean, 0)
        @ _turn(0, 0, -degrees)
    )
    square = _HALF_WIDTH * np.array([(-1, -1, 0), (1, -1, 0), (1, 1, 0), (-1, 1, 0)])
    raised = np.array([0, -4 * math.tan(math.radians(camera.pitch)), 0])
    view = _turn(0, 0, camera.roll) @ _turn(camera.pitch, 0, 0) @ _turn(0, -camera.pan, 0)
    seen = (square @ pose.T + pupil.place - raised) @ view.T
    focal = camera.size[0] / 2 / math.tan(math.radians(LENS_DEGREES / 2))
    return focal * seen[:, :2] / seen[:, 2:] + np.array(camera.size) / 2


def _turn(*degrees):
    return cv2.Rodrigues(np.radians(np.array(degrees, float)))[0]


def _room(random, size):
    """Clutter that looks as much like markers as a classroom does: frames, grids and writing."""
    room = np.full(size[::-1], 170, np.uint8)
    unit = size[0] / 100
    for _ in range(260):
        x, y = (int(each) for each in random.uniform(0, size))
        wide, high = (int(each) for each in random.uniform(1, 9, 2) * unit)
        shade, kind = int(random.integers(20, 240)), random.integers(6)
        if kind == 0:
            cv2.ellipse(room, (x, y), (wide // 2, high // 2), 0, 0, 360, shade, -1)
        elif kind == 1:
            words = "".join(random.choice(list("ABDEHMOPRS 0468"), 8))
            cv2.putText(room, words, (x, y), cv2.FONT_HERSHEY_SIMPLEX, wide / 90, shade, 2)
        elif kind == 2:  # a crossword or a QR code
            cells = np.uint8(random.choice([_INK, _PAPER], (random.integers(8, 22),) * 2))
            patch = room[y : y + wide, x : x + wide]
            grid = cv2.resize(cells, (wide, wide), interpolation=cv2.INTER_NEAREST)
            patch[:] = grid[: patch.shape[0], : patch.shape[1]]
        else:
            thickness = -1 if kind == 3 else max(1, wide // 7)
            cv2.rectangle(room, (x, y), (x + wide, y + high), shade, thickness)
    return np.float32(room)


def _light(random, size):
    patches = np.float32(random.uniform(0.45, 1.1, (4, 6)))
    return cv2.resize(patches, size, interpolation=cv2.INTER_CUBIC)
