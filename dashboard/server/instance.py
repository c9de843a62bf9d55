"""What a server holds while it runs."""

import secrets
import sys
from contextlib import ExitStack
from pathlib import Path

from core.backup.restoring import take_up
from core.engine.refusal import Refusal
from core.language import ENGLISH
from core.store.copies import COPIES
from core.store.faults import file_faults
from core.store.folder_lock import FolderLock, write_privately
from core.store.scratch import remove_scratch_files
from core.store.settings import LANGUAGE
from core.store.store import Store
from dashboard.server.options import ServeOptions

SECRET_FILE = "host-secret"


class Instance:
    """One running copy of the product: its locked data folder, and the host's secret."""

    def __init__(self, options: ServeOptions) -> None:
        self.options = options
        self.public_origin = options.public_origin
        self.lock = FolderLock(options.folder)
        with ExitStack() as on_refusal:  # so that a damaged file can be replaced
            on_refusal.callback(self.lock.release)
            for folder in (options.folder, options.folder / COPIES):
                remove_scratch_files(folder)
            self.store = Store(options.folder, self.lock)
            on_refusal.callback(self.store.close)
            if damage := take_up(self.store):
                print(damage[options.language or ENGLISH], file=sys.stderr)
            on_refusal.pop_all()
        self.secret = _secret(options.folder)
        if options.language is not None:
            with self.store.write() as db:
                LANGUAGE.set(db, options.language)
        try:
            self.store.scrub_if_due()
        except Refusal as refusal:  # no reason to keep a class waiting
            print(refusal.message(options.language or ENGLISH), file=sys.stderr)

    def link(self, address: str, port: int) -> str:
        name = {"0.0.0.0": "127.0.0.1", "::": "::1"}.get(address, address)
        page = "review?group=1&" if self.options.demo else "?"  # the demo's one class
        return f"http://{f'[{name}]' if ':' in name else name}:{port}/{page}key={self.secret}"


def _secret(folder: Path) -> str:
    """Read or make the host's secret. It outlasts restarts, so that an open tab carries on."""
    path = folder / SECRET_FILE
    with file_faults(folder):
        kept = path.read_bytes().strip() if path.exists() else b""
        if len(kept) >= 32 and kept.isalnum():
            return kept.decode("ascii")
        secret = secrets.token_hex(24)
        write_privately(path, secret)
    return secret
