"""Charts as SVG or PNG, for paper.

The converter holds a JavaScript engine and never gives its memory back, so it runs in a
process of its own that ends with the job.
"""

import base64
import json
import logging
import subprocess
import sys
from collections.abc import Sequence

import altair as alt

from core.engine.refusal import Refusal
from dashboard.review.charts import static_process

_MAX_SECONDS = 120


def as_svg(charts: Sequence[alt.LayerChart]) -> list[str]:
    return _converted(charts, "svg")


def as_png(charts: Sequence[alt.LayerChart]) -> list[bytes]:
    return [base64.b64decode(each) for each in _converted(charts, "png")]


def _converted(charts: Sequence[alt.LayerChart], kind: str) -> list[str]:
    if not charts:
        return []
    try:
        converter = subprocess.run(
            [sys.executable, "-P", static_process.__file__, kind],
            input=json.dumps([chart.to_dict() for chart in charts]).encode(),
            capture_output=True,
            timeout=_MAX_SECONDS,
            check=True,
        )
    except (subprocess.CalledProcessError, subprocess.TimeoutExpired) as error:
        logging.getLogger(__name__).error("Drawing the charts failed: %s", error.stderr)
        raise Refusal("report.not_drawn") from error
    drawings: list[str] = json.loads(converter.stdout)
    return drawings
