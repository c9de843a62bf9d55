"""Run as a script with `svg` or `png`: a JSON list of Vega-Lite charts in, one of pictures out."""

import base64
import json
import sys
from typing import Any

_PRINT_SCALE = 3


def _picture(chart: dict[str, Any], kind: str) -> str:
    import vl_convert

    if kind == "svg":
        return vl_convert.vegalite_to_svg(chart, allowed_base_urls=[])
    png = vl_convert.vegalite_to_png(chart, scale=_PRINT_SCALE, allowed_base_urls=[])
    return base64.b64encode(png).decode()


if __name__ == "__main__":
    json.dump([_picture(each, sys.argv[1]) for each in json.load(sys.stdin.buffer)], sys.stdout)
