"""A seeded, simulated classroom in which pupils hold up the printed camera dials.

Lengths are metres. From the camera, x runs right, y down and z into the room.
"""

import io
import math
from dataclasses import dataclass, replace
from typing import Literal

import cv2
import numpy as np
from PIL import Image

from core.camera.cards import SIDE_DEGREES, SIDES, Octagon
from tests.support.printout import PIXELS_A_MM, WIDTH, cut_out

FULL_HD, HD = (1920, 1080), (1280, 720)
LENS_DEGREES = 70
NEAREST, FARTHEST = 2.5, 7
MOST_LEAN_DEGREES = 25
ASKEW_DEGREES = 6  # s.d. of how a pupil holds the card
TREMBLE_DEGREES = 1.5  # s.d. from one frame to the next
THUMB_REACH = (0.015, 0.04)  # from the edge. The marker's corners are 3 cm from it
SMEAR = 0.002  # how far a card moves in one exposure: the median, with a long tail
SHAKE_DEGREES = 0.03  # s.d. of how far the camera turns in one exposure
SHINY = 0.15  # the share of cards with a patch of glare
SHOW_THROUGH = (0.1, 0.45)  # how much of the print's darkness is seen from behind

_CARDS = tuple(range(1, 33))
_A_ROW = 7
_METRES_A_PIXEL = 0.001 / PIXELS_A_MM
_SUPERSAMPLING = 3
_INK, _PAPER, _GLARE = 35, 225, 255
_SKINS = (60, 190)


@dataclass(frozen=True)
class Pupil:
    card: int
    mood: int
    place: tuple[float, float, float]
    askew: float = 0  # degrees anticlockwise
    lean: tuple[float, float] = (0, 0)  # degrees about the card's two axes
    facing: float = 1  # 0 is square to the front wall, and 1 is straight at the camera
    thumbs: tuple[tuple[float, float], ...] = ()  # each one's direction in radians, and reach
    glare: float = 0  # at its brightest; 1 whites the ink out
    pose: Literal["held", "lying", "backwards"] = "held"
    numbers: bool = False  # the card has no faces or words


@dataclass(frozen=True)
class Camera:
    size: tuple[int, int] = FULL_HD
    roll: float = 0
    pitch: float = 0  # it is raised until it looks down at the class by so many degrees
    pan: float = 0
    mirrored: bool = False
    bare_wall: bool = False

    @property
    def place(self):
        return np.array([0, -4 * math.tan(math.radians(self.pitch)), 0])

    @property
    def projection(self):
        """The matrix from a direction in the room to a pixel."""
        focal = self.size[0] / 2 / math.tan(math.radians(LENS_DEGREES / 2))
        lens = np.array([(focal, 0, self.size[0] / 2), (0, focal, self.size[1] / 2), (0, 0, 1)])
        return lens @ _turn(0, 0, self.roll) @ _turn(self.pitch, 0, 0) @ _turn(0, -self.pan, 0)


def seat_class(seed, count=28, dial=8, askew=ASKEW_DEGREES):
    """Seat pupils in rising rows, so that no card hides another."""
    random = np.random.default_rng(seed)
    rows = max(2, math.ceil(count / _A_ROW))
    pupils = []
    for seat, card in enumerate(random.permutation(count) + 1):
        row, column = divmod(seat, _A_ROW)
        distance = NEAREST + (FARTHEST - NEAREST) * (row + random.uniform()) / rows
        across = (column - 3 + random.uniform(-0.2, 0.2)) * 0.18
        down = 0.22 - 0.38 * row / (rows - 1) + random.uniform(-0.015, 0.015)
        lean, direction = random.uniform(0, MOST_LEAN_DEGREES), random.uniform(0, math.tau)
        hands = random.normal((0, math.pi), 0.35)
        pupils.append(
            Pupil(
                int(card),
                int(random.integers(dial)),
                (across * distance, down * distance, distance),
                random.normal(0, askew),
                (lean * math.cos(direction), lean * math.sin(direction)),
                random.uniform(),
                tuple(zip(hands, random.uniform(*THUMB_REACH, 2), strict=True)),
                random.uniform(0.2, 1) * (random.uniform() < SHINY),
            )
        )
    return pupils


def with_strays(pupils, seed, camera):
    """Add four cards that mean nothing, each where it hides no other and is hidden by none.

    One is held with its back to the camera. Three lie face up on desks, at the picture's bottom.
    """
    random = np.random.default_rng([seed, 1])
    cards = list(pupils)
    for card, pose in zip(_CARDS[-4:], ["backwards", "lying", "lying", "lying"], strict=True):
        for _ in range(100):
            below = math.tan(math.radians(camera.pitch + random.uniform(10, 19)))
            distance = random.uniform(0.5, 1.1) / below if pose == "lying" else NEAREST
            place = camera.place + distance * np.array([random.uniform(-0.6, 0.6), below, 1])
            askew = random.uniform(0, 360) if pose == "lying" else 0
            stray = Pupil(card, int(random.integers(SIDES)), tuple(place), askew, pose=pose)
            outline = np.float32(_project(stray, camera))
            others = (np.float32(_project(other, camera)) for other in cards)
            if not any(cv2.intersectConvexConvex(outline, other)[0] for other in others):
                cards.append(stray)
                break
    return cards


def film(pupils, seed, camera=Camera(), dial=8):
    """Yield JPEG frames for ever. The room and its light stay; hands, glare and noise move."""
    random = np.random.default_rng(seed)
    room, light = _room(random, camera), _light(random, camera.size)
    blur = random.uniform(0.6, 1.0)
    pupils = sorted(pupils, key=lambda pupil: -pupil.place[2])
    cards = [_in_hand(pupil, dial, random) for pupil in pupils]
    shines = random.uniform(0.2, 0.8, (len(pupils), 2))
    while True:
        picture = room.copy()
        for pupil, card, shine in zip(pupils, cards, shines, strict=True):
            card = _dazzling(card, pupil.glare, shine + random.normal(0, 0.05, 2))
            _draw(picture, card, *_moving(pupil, camera, random))
        shake = camera.size[0] / LENS_DEGREES * random.normal(0, SHAKE_DEGREES, 2)
        picture = cv2.GaussianBlur(_smeared(picture, shake), (0, 0), blur) * light
        picture += 4 * random.standard_normal(picture.shape, np.float32)
        picture = picture.clip(0, 255).astype(np.uint8)
        yield jpeg(picture[:, ::-1] if camera.mirrored else picture)


def photograph(pupils, seed=0, camera=Camera(), dial=8):
    return next(film(pupils, seed, camera, dial))


def jpeg(pixels):
    saved = io.BytesIO()
    Image.fromarray(pixels).save(saved, "JPEG", quality=75)
    return saved.getvalue()


def _in_hand(pupil, dial, random):
    """Draw the side of a card that the camera sees, with the thumbs on it: grey and alpha."""
    card = cut_out(_CARDS, dial, pupil.numbers)[Octagon(pupil.card, pupil.mood // SIDES)].copy()
    if pupil.pose == "backwards":
        card = np.fliplr(card).copy()
        card[..., 0] = 1 - random.uniform(*SHOW_THROUGH) * (1 - card[..., 0])
    card[..., 0] = _INK + (_PAPER - _INK) * card[..., 0]
    radius, skin = 0.008 / _METRES_A_PIXEL, random.uniform(*_SKINS)
    for direction, reach in pupil.thumbs:
        direction += math.radians(pupil.mood * SIDE_DEGREES)  # the hands stay at the sides
        along = np.array([math.cos(direction), math.sin(direction)])
        tip = WIDTH / 2 - reach / _METRES_A_PIXEL + radius
        ends = [tuple((WIDTH / 2 + along * each).astype(int)) for each in (tip, WIDTH)]
        cv2.line(card, *ends, (skin, 1), round(2 * radius))
    return card


def _dazzling(card, glare, centre):
    """Lay a soft patch of light, about 7 cm across, on a card."""
    if not glare:
        return card
    across, down = np.exp(-0.5 * ((np.linspace(0, 1, WIDTH) - centre[:, None]) / 0.15) ** 2)
    card = card.copy()
    card[..., 0] += glare * np.outer(down, across) * (_GLARE - card[..., 0])
    return card


def _moving(pupil, camera, random):
    """Find a card's corners in one frame, and how many pixels it moves during the exposure."""
    if pupil.pose == "lying":
        return _project(pupil, camera), np.zeros(2)
    place = tuple(pupil.place + random.normal(0, 0.004, 3))
    askew = pupil.askew + random.normal(0, TREMBLE_DEGREES)
    corners = _project(replace(pupil, place=place, askew=askew), camera)
    pixels_a_metre = np.linalg.norm(corners[1] - corners[0]) / (WIDTH * _METRES_A_PIXEL)
    smear, direction = SMEAR * random.lognormal(), random.uniform(0, math.tau)
    return corners, pixels_a_metre * smear * np.array([math.cos(direction), math.sin(direction)])


def _project(pupil, camera):
    x, y, z = pupil.place - camera.place
    if pupil.pose == "lying":
        pose = _turn(-90, 0, 0)
    else:
        aim = pupil.facing * np.degrees([math.atan2(x, z), math.atan2(y, math.hypot(x, z))])
        pose = _turn(0, aim[0], 0) @ _turn(-aim[1], 0, 0) @ _turn(*pupil.lean, 0)
    pose = pose @ _turn(0, 0, -pupil.mood * SIDE_DEGREES - pupil.askew)
    square = np.array([(-1, -1, 0), (1, -1, 0), (1, 1, 0), (-1, 1, 0)]) * WIDTH / 2
    seen = (_METRES_A_PIXEL * square @ pose.T + (x, y, z)) @ camera.projection.T
    return seen[:, :2] / seen[:, 2:]


def _draw(picture, card, corners, smear):
    margin = math.ceil(abs(smear).max())
    left, top = np.maximum(np.floor(corners.min(axis=0)).astype(int) - margin, 0)
    far = np.ceil(corners.max(axis=0)).astype(int) + margin + 1
    right, bottom = np.minimum(far, picture.shape[::-1])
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
    drawn = _smeared(cv2.resize(drawn, size, interpolation=cv2.INTER_AREA), smear)
    grey, alpha = cv2.split(drawn)
    picture[top:bottom, left:right] = picture[top:bottom, left:right] * (1 - alpha) + grey


def _smeared(picture, smear):
    """Average a picture along a path of so many pixels."""
    reach = math.ceil(abs(smear).max() / 2)
    path = np.outer(np.linspace(-0.5, 0.5, 32), smear)
    near = np.maximum(0, 1 - abs(path[..., None] - np.arange(-reach, reach + 1)))
    return cv2.filter2D(picture, -1, near[:, 1].T @ near[:, 0] / len(path))


def _turn(*degrees):
    return cv2.Rodrigues(np.radians(np.array(degrees, float)))[0]


def _room(random, camera):
    """Draw a wall of things that look like markers, and of slanting ones, as the camera sees it."""
    size = camera.size
    wall = np.full(size[::-1], 170, np.uint8)
    unit = size[0] / 100
    for _ in range(0 if camera.bare_wall else 300):
        x, y = (int(each) for each in random.uniform(0, size))
        wide, high = (int(each) for each in random.uniform(1, 9, 2) * unit)
        shade, kind = int(random.integers(20, 240)), random.integers(7)
        if kind == 0:
            cv2.ellipse(wall, (x, y), (wide // 2, high // 2), 0, 0, 360, shade, -1)
        elif kind == 1:
            words = "".join(random.choice(list("ABDEHMOPRS 0468"), 8))
            cv2.putText(wall, words, (x, y), cv2.FONT_HERSHEY_SIMPLEX, wide / 90, shade, 2)
        elif kind == 2:  # a crossword or a QR code
            cells = np.uint8(random.choice([_INK, _PAPER], (random.integers(8, 22),) * 2))
            patch = wall[y : y + wide, x : x + wide]
            grid = cv2.resize(cells, (wide, wide), interpolation=cv2.INTER_NEAREST)
            patch[:] = grid[: patch.shape[0], : patch.shape[1]]
        elif kind == 3:  # an arm, or the edge of a desk
            box = cv2.boxPoints(((x, y), (2 * wide, high / 2), random.uniform(0, 180)))
            cv2.fillConvexPoly(wall, np.int32(box), shade, cv2.LINE_AA)
        else:
            thickness = -1 if kind == 4 else max(1, wide // 7)
            cv2.rectangle(wall, (x, y), (x + wide, y + high), shade, thickness)
    warp = camera.projection @ np.linalg.inv(Camera(size).projection)
    return np.float32(cv2.warpPerspective(wall, warp, size, borderMode=cv2.BORDER_REFLECT))


def _light(random, size):
    patches = np.float32(random.uniform(0.45, 1.1, (4, 6)))
    return cv2.resize(patches, size, interpolation=cv2.INTER_CUBIC)
