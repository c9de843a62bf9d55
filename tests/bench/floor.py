"""The floor: a bare Starlette broadcast. `python -m tests.bench.floor PORT` serves it."""

import sys

import uvicorn
from starlette.applications import Starlette
from starlette.routing import WebSocketRoute

listening = []
message = ""


async def relay(socket):
    """A long text is kept as the message, and a short one has it sent to everybody."""
    global message
    await socket.accept()
    listening.append(socket)
    async for text in socket.iter_text():
        if len(text) > 20:
            message = text
        else:
            for each in listening:
                await each.send_text(message)


if __name__ == "__main__":
    app = Starlette(routes=[WebSocketRoute("/", relay)])
    uvicorn.run(app, port=int(sys.argv[1]), log_level="error", ws_per_message_deflate=False)
