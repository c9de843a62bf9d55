"""The scripts and styles of the room's pages."""

import hashlib
from functools import cache

from starlette.requests import Request
from starlette.responses import Response

from dashboard.drawing.render import FEATURES


@cache
def edition() -> str:
    """Name today's scripts and styles. A page that was loaded with others must reload."""
    files = sorted(
        [
            *FEATURES.glob("*/device/*.js"),
            *FEATURES.glob("*/scripts/*.js"),
            *FEATURES.glob("*/styles/*.css"),
        ]
    )
    return _digest(b"".join(path.read_bytes() for path in files))


async def script(request: Request) -> Response:
    found = _scripts().get(request.path_params["name"])
    if found is None:
        return Response(status_code=404)
    source, version = found
    headers = {"etag": version, "cache-control": "no-cache"}
    if request.headers.get("if-none-match") == version:
        return Response(status_code=304, headers=headers)
    return Response(source, media_type="text/javascript", headers=headers)


@cache
def _scripts() -> dict[str, tuple[bytes, str]]:
    """Gather the scripts that the network may fetch. Their imports go by their paths."""
    sources = {
        path.relative_to(FEATURES).as_posix(): path.read_bytes()
        for path in FEATURES.glob("*/device/*.js")
    }
    return {name: (js, f'"{_digest(js)}"') for name, js in sources.items()}


def _digest(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()[:16]
