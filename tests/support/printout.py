"""The camera dials as they come off a printer: the product's page, printed to PDF and cut out."""

import math
import subprocess
import tempfile
from functools import cache
from pathlib import Path

import cv2
import numpy as np
import pypdfium2
import pytest

from core.camera.cards import SIDES, octagons_of
from core.packs.built_in import built_in_dials
from dashboard.camera.paper import CARD_WIDTH, camera_dials_html
from tests.support.chromium import QUIET, find_chromium

PIXELS_A_MM = 2
WIDTH = (CARD_WIDTH + 2) * PIXELS_A_MM


@cache
def cut_out(cards, dial, numbers=False):
    """Print these cards of a built-in dial, or with its numbers alone.

    Each octagon is grey and alpha, from 0 to 1.
    """
    shown = int(dial) if numbers else built_in_dials()[str(dial)]
    pages = _printed(camera_dials_html(shown, "en", dict.fromkeys(cards, "Alex Kim")))
    size = shown if numbers else len(shown)
    octagons = (octagon for card in sorted(cards) for octagon in octagons_of(card, size))
    return {octagon: _cut(page) for octagon, page in zip(octagons, pages, strict=True)}


def _printed(html):
    if (chromium := find_chromium()) is None:
        pytest.skip("no Chromium on PATH, so no card could be printed")
    with tempfile.TemporaryDirectory() as folder:
        page, pdf = Path(folder, "cards.html"), Path(folder, "cards.pdf")
        page.write_text(html, "utf-8")
        flags = "--headless", "--no-sandbox", f"--user-data-dir={folder}", f"--print-to-pdf={pdf}"
        subprocess.run([chromium, *QUIET, *flags, page.as_uri()], capture_output=True, check=True)
        with pypdfium2.PdfDocument(pdf.read_bytes()) as pages:
            scale = PIXELS_A_MM * 25.4 / 72
            return [np.array(each.render(scale, grayscale=True).to_pil()) for each in pages]


def _cut(page):
    """Cut round the marker, which is the most ink on the page."""
    _, _, blots, _ = cv2.connectedComponentsWithStats(np.uint8(page < 128))
    left, top, wide, high, _ = max(blots[1:], key=lambda blot: blot[cv2.CC_STAT_AREA])
    centre = left + (wide - 1) / 2, top + (high - 1) / 2
    y, x = np.mgrid[:WIDTH, :WIDTH] - (WIDTH - 1) / 2
    sides = (math.tau * side / SIDES for side in range(SIDES // 2))
    reach = np.max([abs(x * math.cos(side) + y * math.sin(side)) for side in sides], axis=0)
    paper = reach <= CARD_WIDTH * PIXELS_A_MM / 2
    return np.float32(np.dstack([cv2.getRectSubPix(page, (WIDTH, WIDTH), centre) / 255, paper]))
