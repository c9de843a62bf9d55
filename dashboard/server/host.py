"""What the dashboard's scripts and the server's routes share within the one process."""

import os
import secrets
from pathlib import Path

from core.refusal import Refusal
from core.store.settings import LANGUAGE
from core.store.store import Store
from dashboard.server.options import ServeOptions

SECRET_FILE = "host-secret"


class Host:
    _current: "Host | None" = None

    def __init__(self, options: ServeOptions) -> None:
        self.options = options
        self.public_origin = options.public_origin
        self.store = Store(options.folder)
        self.secret = _secret(options.folder)
        if options.language is not None:
            with self.store.write() as db:
                LANGUAGE.set(db, options.language)
        Host._current = self

    @classmethod
    def current(cls) -> "Host":
        if cls._current is None:
            raise RuntimeError("the dashboard runs inside the server: start dashboard/app.py")
        return cls._current

    def link(self, address: str, port: int) -> str:
        name = {"0.0.0.0": "127.0.0.1", "::": "::1"}.get(address, address)
        return f"http://{f'[{name}]' if ':' in name else name}:{port}/?key={self.secret}"


def _secret(folder: Path) -> str:
    """Kept across restarts, so that an open tab carries on."""
    path = folder / SECRET_FILE
    try:
        kept = path.read_bytes().strip() if path.exists() else b""
        if len(kept) >= 32 and kept.isalnum():
            return kept.decode("ascii")
        secret = secrets.token_hex(24)
        with open(path, "w", encoding="ascii", opener=_for_this_user) as file:
            file.write(secret)
    except OSError as error:
        raise Refusal("store.read_only", folder=folder) from error
    return secret


def _for_this_user(path: str, flags: int) -> int:
    return os.open(path, flags, 0o600)
