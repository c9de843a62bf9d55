"""The licence of everything that is shipped, in one folder."""

import json
import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from importlib.metadata import PathDistribution
from pathlib import Path

import click

from installer.runtime import SITE_PACKAGES

_LICENCE_FILE = re.compile("licen[cs]e|copying|notice", re.IGNORECASE)
_NOT_SHIPPED = {"ca-certificates", "pip", "python_abi", "tk", "tzdata", "vc"}
_NEEDS_NO_TEXT = {"blessing", "0BSD"}  # SQLite's, and Idiomorph's


@dataclass(frozen=True)
class Part:
    name: str
    licence: str
    texts: list[Path]


_VENDORED = [Part("idiomorph-0.8.0", "0BSD", [])]  # in dashboard/room/device


def gather_licences(runtime: Path, folder: Path) -> None:
    """Write one file for each part. A part without one ends the build."""
    shipped = [*_python_parts(runtime), *_libraries(runtime), *_VENDORED]
    parts = sorted(shipped, key=lambda part: part.name.lower())
    folder.mkdir()
    for part in (_with_common_text(part, runtime) for part in parts):
        if not part.texts and part.licence not in _NEEDS_NO_TEXT:
            raise click.ClickException(f"{part.name} has no licence text, so it cannot be shipped.")
        texts = (text.read_bytes() for text in part.texts)
        (folder / f"{part.name}.txt").write_bytes(b"\n\n".join([part.licence.encode(), *texts]))


def _python_parts(runtime: Path) -> Iterator[Part]:
    for record in (runtime / "conda-meta").glob("*.json"):
        about = json.loads(record.read_bytes())
        if about["name"] not in _NOT_SHIPPED:
            files = Path(about["extracted_package_dir"], "info", "licenses").rglob("*")
            texts = [f for f in sorted(files) if f.is_file() and f.suffix not in (".DOCX", ".RTF")]
            yield Part(f"{about['name']}-{about['version']}", about["license"], texts)


def _libraries(runtime: Path) -> Iterator[Part]:
    for folder in (runtime / SITE_PACKAGES).glob("*.dist-info"):
        about = PathDistribution(folder).metadata
        files = (file for file in sorted(folder.rglob("*")) if file.is_file())
        texts = [file for file in files if _LICENCE_FILE.search(str(file.relative_to(folder)))]
        yield Part(folder.stem, "".join(about.get_all("License-Expression", [])), texts)


def _with_common_text(part: Part, runtime: Path) -> Part:
    """Supply the Apache licence, which Streamlit names but leaves out. It is the same for all."""
    if part.texts or part.licence != "Apache-2.0":
        return part
    texts = (runtime / SITE_PACKAGES).glob("packaging-*.dist-info/licenses/LICENSE.APACHE")
    return replace(part, texts=list(texts))
