"""The backup's download. Streamlit's own button would hold each one in memory."""

import asyncio
from contextlib import ExitStack
from dataclasses import dataclass
from datetime import datetime
from functools import partial
from os import SEEK_END
from pathlib import Path
from typing import BinaryIO

from starlette.requests import Request
from starlette.responses import Response, StreamingResponse
from starlette.types import Receive, Scope, Send

from core.backup.backing_up import backup_file
from core.engine.refusal import Refusal
from dashboard.web.notice import asked_language, notice

_PIECE = 2**20


@dataclass(frozen=True)
class BackupDownload:
    folder: Path

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        with ExitStack() as until_sent:
            try:
                file = await asyncio.to_thread(until_sent.enter_context, backup_file(self.folder))
                response = _attachment(file)
            except Refusal as refusal:
                language = asked_language(Request(scope))
                response = notice(language, "backup.not_made", refusal.text(), status=409)
            await response(scope, receive, send)


def _attachment(file: BinaryIO) -> Response:
    name = f"catch-my-feeling-{datetime.now().astimezone():%Y-%m-%d}.backup"
    headers = {
        "content-disposition": f'attachment; filename="{name}"',
        "content-length": str(file.seek(0, SEEK_END)),
        "cache-control": "no-store",
    }
    file.seek(0)
    pieces = iter(partial(file.read, _PIECE), b"")
    return StreamingResponse(pieces, headers=headers, media_type="application/octet-stream")
