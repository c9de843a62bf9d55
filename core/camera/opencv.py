"""OpenCV, and its pictures of the markers. Import this module only where it is about to be used."""

from functools import cache

import numpy as np
from numpy.typing import NDArray

from core.engine.refusal import Refusal

try:
    import cv2
except ImportError as error:  # as on Windows N and KN, which lack a library that it links to
    raise Refusal("camera.no_opencv", cause=error) from error

__all__ = ["CELLS", "DICTIONARY", "Floats", "Grey", "Points", "cv2", "marker_cells"]

Grey = NDArray[np.uint8]
Floats = NDArray[np.floating]
Points = NDArray[np.complexfloating]

CELLS = 7  # five bits, and a black border
DICTIONARY = cv2.aruco.getPredefinedDictionary(cv2.aruco.DICT_5X5_250)

cv2.setNumThreads(1)  # the other cores belong to the devices and the browser


@cache
def marker_cells(marker: int) -> NDArray[np.bool_]:
    """Give a marker's rows of cells, with True for white."""
    return np.asarray(DICTIONARY.generateImageMarker(marker, CELLS)) > 0
