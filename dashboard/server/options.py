"""How the server was asked to run."""

from dataclasses import dataclass
from pathlib import Path
from urllib.parse import urlsplit

from core.engine.refusal import Refusal
from core.language import Language

LOOPBACK = "127.0.0.1"


@dataclass(frozen=True)
class ServeOptions:
    folder: Path
    port: int | None = None
    address: str = LOOPBACK
    public_url: str | None = None
    language: Language | None = None
    open_browser: bool = False
    demo: bool = False

    @property
    def public_origin(self) -> str | None:
        """`public_url` as a browser would send it in the Origin header."""
        if self.public_url is None:
            return None
        try:
            url = urlsplit(self.public_url.lower())
            usual_port = {"http": 80, "https": 443}.get(url.scheme)
            plain = url.hostname and url.port != 0 and not (url.path.strip("/") or url.query)
        except ValueError:
            usual_port = plain = None
        if not (usual_port and plain):
            raise Refusal("cli.bad_public_url", url=self.public_url)
        return f"{url.scheme}://{url.netloc.removesuffix(f':{usual_port}')}"
