"""Run as a script: a JSON list of Vega-Lite charts comes in, and a JSON list of SVGs goes out."""

import json
import sys


def main() -> None:
    import vl_convert

    charts = json.load(sys.stdin.buffer)
    json.dump(
        [vl_convert.vegalite_to_svg(each, allowed_base_urls=[]) for each in charts], sys.stdout
    )


if __name__ == "__main__":
    main()
