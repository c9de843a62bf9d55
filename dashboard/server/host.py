"""What the dashboard's scripts and the server's routes share within the one process."""

import secrets
import sys
from pathlib import Path

from core.language import ENGLISH
from core.refusal import Refusal
from core.store.faults import file_faults
from core.store.file import remove_scratch_files
from core.store.settings import LANGUAGE
from core.store.store import Store
from dashboard.server.claim import Claim, write_privately
from dashboard.server.options import ServeOptions

SECRET_FILE = "host-secret"


class Host:
    _current: "Host | None" = None

    def __init__(self, options: ServeOptions) -> None:
        self.options = options
        self.public_origin = options.public_origin
        self.claim = Claim(options.folder)
        remove_scratch_files(options.folder)
        self.store = Store(options.folder)
        self.secret = _secret(options.folder)
        if options.language is not None:
            with self.store.write() as db:
                LANGUAGE.set(db, options.language)
        try:
            self.store.scrub_if_due()
        except Refusal as refusal:  # no reason to keep a class waiting
            print(refusal.message(options.language or ENGLISH), file=sys.stderr)
        Host._current = self

    @classmethod
    def current(cls) -> "Host":
        if cls._current is None:
            raise RuntimeError("the dashboard runs inside the server: start dashboard/app.py")
        return cls._current

    def link(self, address: str, port: int) -> str:
        name = {"0.0.0.0": "127.0.0.1", "::": "::1"}.get(address, address)
        page = "review?group=1&" if self.options.demo else "?"  # the demo's one class
        return f"http://{f'[{name}]' if ':' in name else name}:{port}/{page}key={self.secret}"


def _secret(folder: Path) -> str:
    """Kept across restarts, so that an open tab carries on."""
    path = folder / SECRET_FILE
    with file_faults(folder):
        kept = path.read_bytes().strip() if path.exists() else b""
        if len(kept) >= 32 and kept.isalnum():
            return kept.decode("ascii")
        secret = secrets.token_hex(24)
        write_privately(path, secret)
    return secret
