"""Accessibility checks in a browser."""

import pytest

from tests.support.server import ROOT

AXE = ROOT / "node_modules" / "axe-core" / "axe.min.js"
needs_axe = pytest.mark.skipif(not AXE.exists(), reason="axe is not installed: run npm install")
_VIOLATIONS = "async (part) => (await axe.run(part, {resultTypes: ['violations']})).violations"


def serious_faults(page, within="html"):
    if not page.evaluate("'axe' in window"):
        page.evaluate(AXE.read_text(encoding="utf-8"))
    page.emulate_media(reduced_motion="reduce")  # what is fading in has too little contrast
    found = page.evaluate(_VIOLATIONS, within)
    serious = [each for each in found if each["impact"] in ("serious", "critical")]
    return [(each["id"], each["nodes"][0]["html"]) for each in serious]
