"""Find the cards' markers in a picture.

OpenCV finds the dark squares. Their bits are read here, by likeness to each marker: at the back of
a room a bit is two pixels wide, too blurred to be called black or white by itself.
"""

import cmath
import math
from collections.abc import Iterator
from functools import cache
from typing import NamedTuple, cast

import numpy as np
from numpy.typing import NDArray
from PIL import Image

from core.camera.cards import ALL_OCTAGONS, Sighting
from core.camera.opencv import CELLS, DICTIONARY, cv2, marker_cells

Grey = NDArray[np.uint8]
Floats = NDArray[np.float32]

_OCTAGONS = {octagon.marker: octagon for octagon in ALL_OCTAGONS}
_MARKERS = 250  # the whole dictionary, so that someone else's marker is not taken for one of ours

_SEARCHED_WIDTHS = (2560, 4096)  # a smaller picture is enlarged, at most to double
_LEAST_PIXELS = 9
_MOST_SQUASH = 0.3  # as of a card that leans by 57°
_MOST_TAPER = 0.1

_CELL = 4  # pixels, once a square is straightened
_BLURS = (0.12 * _CELL, 0.35 * _CELL)  # of a card that is near, and of one that is far

# Correlations with a marker. The best must be this good, and this far ahead of any other.
_LEAST_LIKENESS = 0.85
_LEAST_LEAD = 0.18
_LEAST_MIRROR_LEAD = 0.05


class _Square(NamedTuple):
    centre: complex
    edge: complex  # its mean top edge, from left to right
    likeness: Floats  # a row for plain and one for mirrored, each by marker and quarter turn


def find_markers(picture: Image.Image) -> list[Sighting]:
    """Find every card that can be told for certain, in a grey picture that may be mirrored."""
    squares = list(_squares(np.asarray(picture)))
    # Some markers are nearly another's mirror image, so the picture is judged as a whole.
    evidence = (each.likeness.max(axis=1).clip(_LEAST_LIKENESS - _LEAST_LEAD) for each in squares)
    mirror_lead = sum(mirrored - plain for plain, mirrored in evidence)
    if abs(mirror_lead) < _LEAST_MIRROR_LEAD:
        return []
    mirrored = bool(mirror_lead > 0)
    found: list[Sighting] = []
    taken: list[complex] = []
    for centre, edge, both in sorted(squares, key=lambda each: -each.likeness.max()):
        likeness = both[int(mirrored)]
        second, best = np.partition(likeness, -2)[-2:]
        marker, quarters = divmod(int(likeness.argmax()), 4)
        certain = best >= _LEAST_LIKENESS and best - second >= _LEAST_LEAD
        outlined_twice = any(abs(centre - other) < abs(edge) / 2 for other in taken)
        if certain and marker in _OCTAGONS and not outlined_twice:
            taken.append(centre)
            degrees = 90 * quarters - math.degrees(cmath.phase(edge))
            x, y = centre.real / picture.width, centre.imag / picture.height
            found.append(Sighting(_OCTAGONS[marker], -degrees if mirrored else degrees, x, y))
    return found


def _squares(picture: Grey) -> Iterator[_Square]:
    width, (least, most) = max(picture.shape), _SEARCHED_WIDTHS
    scale = min(max(width, least), most, 2 * width) / width
    if min(picture.shape) * scale < _LEAST_PIXELS:
        return
    method = cv2.INTER_CUBIC if scale > 1 else cv2.INTER_AREA
    searched = cast(Grey, cv2.resize(picture, None, fx=scale, fy=scale, interpolation=method))
    known, _, unknown = _detector().detectMarkers(searched)
    for outline in (*known, *unknown):
        corners = np.asarray(outline, np.float32).reshape(4, 2)
        # The Fourier series of four corners: their centre, the square that fits them best, and two
        # kinds of distortion. Leaning distorts a card, and hardly turns that square.
        centre, square, taper, squash = np.fft.fft(corners @ (1, 1j)) / 4 / scale
        edge = complex(square * (1j - 1))
        size = abs(square)
        is_square = abs(squash) <= _MOST_SQUASH * size and abs(taper) <= _MOST_TAPER * size
        if abs(edge) < _LEAST_PIXELS or not is_square:
            continue
        cells = _straightened(searched, corners)
        if _is_black_on_white(cells):
            likeness = np.einsum("ij,j", _templates(), _normalised(_inside(cells, 2)))
            yield _Square(complex(centre), edge, likeness.reshape(len(_BLURS), 2, -1).max(axis=0))


def _straightened(picture: Grey, corners: Floats) -> Floats:
    """Cut a square out, with a margin of one cell."""
    near, far = _CELL - 0.5, (CELLS + 1) * _CELL - 0.5
    square = np.array([(near, near), (far, near), (far, far), (near, far)], np.float32)
    warp = cv2.getPerspectiveTransform(corners, square)
    return np.asarray(cv2.warpPerspective(picture, warp, ((CELLS + 2) * _CELL,) * 2), np.float32)


def _is_black_on_white(cells: Floats) -> bool:
    """Whether it has a dark border on light paper. A finger may cover a little of both."""
    bits = np.sort(_inside(cells, 2), axis=None)
    black, white = bits[len(bits) // 10], bits[-len(bits) // 10]
    sides = [turned[:, _CELL:-_CELL] for turned in _turns(cells)]
    # The faces stand close to the marker, so the paper is the lightest across the margin.
    paper = np.sort([side[: _CELL - 1].max(axis=0) for side in sides], None)
    border = np.sort([side[_CELL + _CELL // 2, _CELL:-_CELL] for side in sides], None)
    is_dark = border[-len(border) // 6] < black + 0.5 * (white - black)
    return bool(is_dark and paper[len(paper) // 6] > black + 0.62 * (white - black))


def _inside(cells: Floats, margin: int) -> Floats:
    return cells[margin * _CELL : -margin * _CELL, margin * _CELL : -margin * _CELL]


def _normalised(bits: Floats) -> Floats:
    centred: Floats = bits.ravel() - bits.mean()
    return centred / max(float(np.linalg.norm(centred)), 1e-6)


def _turns(cells: Floats) -> list[Floats]:
    return [np.rot90(cells, quarters) for quarters in range(4)]


@cache
def _templates() -> Floats:
    """Draw what each marker looks like: by blur, mirroring, marker and quarter turn."""

    def blurred(cells: NDArray[np.bool_], blur: float) -> Floats:
        sharp = cells.repeat(_CELL, 0).repeat(_CELL, 1).astype(np.float32)
        return _inside(np.asarray(cv2.GaussianBlur(sharp, (0, 0), blur), np.float32), 1)

    plain = [marker_cells(marker) for marker in range(_MARKERS)]
    drawn = (blurred(cells, blur) for blur in _BLURS for cells in (*plain, *map(np.fliplr, plain)))
    return np.array([_normalised(turned) for bits in drawn for turned in _turns(bits)])


def _detector() -> cv2.aruco.ArucoDetector:
    """Set OpenCV to offer small and rounded squares too, in one pass where it would make three."""
    settings = cv2.aruco.DetectorParameters()
    settings.adaptiveThreshWinSizeMin = settings.adaptiveThreshWinSizeMax = 13
    settings.adaptiveThreshConstant = 5
    settings.minMarkerPerimeterRate = 0.025  # a card at 11 m, before a 70° lens
    settings.polygonalApproxAccuracyRate = 0.06
    settings.minMarkerDistanceRate = 0.03  # or a card's own edge would hide a mirrored marker
    return cv2.aruco.ArucoDetector(DICTIONARY, settings)
