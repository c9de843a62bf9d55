"""Keep the pages of other sites from using ours."""

from starlette.requests import HTTPConnection
from starlette.responses import PlainTextResponse
from starlette.types import Receive, Scope, Send

from core.language import in_every_language


def is_foreign(connection: HTTPConnection, public_origin: str | None) -> bool:
    origin, host = connection.headers.get("origin"), connection.headers.get("host")
    return origin not in (None, public_origin, f"http://{host}", f"https://{host}")


async def refuse(scope: Scope, receive: Receive, send: Send) -> None:
    if scope["type"] == "websocket":
        await send({"type": "websocket.close", "code": 1008})  # answered as 403
        return
    text = "\n".join(in_every_language("cli.forbidden"))
    await PlainTextResponse(text, status_code=403)(scope, receive, send)
