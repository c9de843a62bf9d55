"""A pack as one zip file. What comes in this way is checked whole before any of it is used."""

import io
import re
import tomllib
import zipfile
import zlib
from collections.abc import Mapping
from pathlib import PurePosixPath, PureWindowsPath
from typing import Any

import tomli_w

from core.engine.refusal import Refusal
from core.files.limits import MEGABYTE
from core.files.pictures import card_picture
from core.language.text import message
from core.packs.art.pictures import has_picture
from core.packs.built_in import built_in_packs
from core.packs.homemade import check_moods, tidied, too_long_in
from core.packs.loader import FILE, fault, load_pack
from core.packs.pack import MAX_CARDS, Pack, PackAndImages
from core.packs.words import to_document

MAX_MEGABYTES = 50

_MAX_TEXT_MEGABYTES = 4
_MAX_FILES = 3 * MAX_CARDS  # a Mac adds a hidden one for each
_IMAGES = (".jpg", ".jpeg", ".png", ".webp")
_LEFT_BY_COMPUTERS = re.compile(r"(?i)(^|/)(__MACOSX/.*|\.DS_Store|Thumbs\.db|desktop\.ini)$")
_ENDLESS_KEY = re.compile(r"(?m)^(?:[^.=\n]*+\.){20}")  # the parser takes quadratic time over one
_DAMAGE = (
    zipfile.BadZipFile,
    zlib.error,
    EOFError,
    OSError,
    ValueError,
    RuntimeError,
    OverflowError,
)


def write_pack(file: PackAndImages) -> bytes:
    """Zip a pack, unless a colleague's program would have to refuse it for its size."""
    document = to_document(file.pack) | {"version": file.pack.version}
    files = {FILE: tomli_w.dumps(document).encode(), **file.images}
    _check_amounts(sum(map(len, files.values())), len(file.pack.cards))
    load_pack(document, built_in_packs().values())
    content = io.BytesIO()
    with zipfile.ZipFile(content, "w") as archive:
        for name, each in files.items():  # with no date, so that the same pack is the same file
            archive.writestr(zipfile.ZipInfo(name), each, zipfile.ZIP_DEFLATED)
    return content.getvalue()


def read_pack(content: bytes) -> PackAndImages:
    """Read a pack's file. Each image is saved anew, so nothing hidden in one comes along."""
    _check_amounts(len(content), 0)
    try:
        archive = zipfile.ZipFile(io.BytesIO(content))
    except _DAMAGE as error:
        raise Refusal("pack.not_a_zip") from error
    with archive:
        files = _files_in(archive)
        pack = tidied(load_pack(_document(_read(archive, files[FILE])), built_in_packs().values()))
        _check_words(pack)
        paths = dict.fromkeys(card.picture for card in pack.cards)
        for position, card in enumerate(pack.cards):
            is_an_image = card.picture in files and card.picture != FILE
            if card.picture and not (is_an_image or has_picture(card.picture)):
                problem = message("pack.no_such_picture", value=card.picture[:60])
                raise fault(("cards", position, "picture"), problem)
        return PackAndImages(pack, {p: _image(archive, files[p]) for p in paths if p in files})


def _files_in(archive: zipfile.ZipFile) -> Mapping[str, zipfile.ZipInfo]:
    """List the files by their paths beside `pack.toml`, which may lie in a zipped folder."""
    entries = archive.infolist()
    _check_amounts(sum(each.file_size for each in entries), 0)
    if len(entries) > _MAX_FILES:
        raise Refusal("pack.too_many_files", most=_MAX_FILES)
    files: dict[str, zipfile.ZipInfo] = {}
    for entry in entries:
        path = PureWindowsPath(entry.filename)  # which knows both kinds of slash, and drives
        if path.anchor or ".." in path.parts or entry.external_attr >> 28 == 0xA:  # a link
            raise Refusal("pack.leaves_folder", file=entry.filename[:100])
        if entry.filename.endswith(("/", "\\")) or _LEFT_BY_COMPUTERS.search(path.as_posix()):
            continue
        if (path.name != FILE and path.suffix.lower() not in _IMAGES) or path.as_posix() in files:
            raise Refusal("pack.foreign_file", file=entry.filename[:100])
        files[path.as_posix()] = entry
    tops = [name.removesuffix(FILE) for name in files if PurePosixPath(name).name == FILE]
    if len(tops) != 1:
        raise Refusal("pack.not_one_pack", file=FILE)
    if files[tops[0] + FILE].file_size > _MAX_TEXT_MEGABYTES * MEGABYTE:
        raise Refusal("pack.too_much_text", file=FILE, limit=_MAX_TEXT_MEGABYTES)
    return {name.removeprefix(tops[0]): entry for name, entry in files.items()}


def _read(archive: zipfile.ZipFile, entry: zipfile.ZipInfo) -> bytes:
    """Unpack a file, and no more of it than it claims to hold."""
    try:
        if entry.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
            raise ValueError  # the other methods unpack all at once, however much that is
        with archive.open(entry) as file:
            return file.read(entry.file_size + 1)
    except _DAMAGE as error:
        raise Refusal("pack.damaged", file=entry.filename[:100]) from error


def _document(content: bytes) -> dict[str, Any]:
    try:
        text = content.decode("utf-8-sig")
    except UnicodeDecodeError as error:
        raise Refusal("pack.not_utf8", file=FILE) from error
    _check_amounts(0, len(re.findall(r"(?m)^[ \t]*+\[\[cards]]", text)))
    try:
        if _ENDLESS_KEY.search(re.sub(r"(?m)^[ \t]*+(#.*|[\"'].*[\"'],?\r?)$", "", text)):
            raise ValueError("too many dots in a key")
        document = tomllib.loads(text)
    except (ValueError, RecursionError) as error:
        raise Refusal("pack.not_toml", file=FILE, detail=str(error)[:100]) from error
    _check_amounts(0, len(cards) if isinstance(cards := document.get("cards"), list) else 0)
    return document


def _check_amounts(size: int, cards: int) -> None:
    if size > MAX_MEGABYTES * MEGABYTE:
        raise Refusal("pack.too_heavy", limit=MAX_MEGABYTES)
    if cards > MAX_CARDS:
        raise Refusal("pack.too_many_cards", count=cards, most=MAX_CARDS)


def _check_words(pack: Pack) -> None:
    for place, refusal in too_long_in(pack):
        raise fault(place, refusal.text())
    items = (
        ((name, at), each)
        for name in ("cards", "lessons")
        for at, each in enumerate(getattr(pack, name))
    )
    for place, item in (((), pack), *items):
        if not item.title:
            raise fault((*place, "title"), message("pack.field_required"))
    for position, dial in enumerate(pack.dials):
        try:
            check_moods(dial.moods)
        except Refusal as refusal:
            raise fault(("dials", position, "feelings"), refusal.text()) from refusal


def _image(archive: zipfile.ZipFile, entry: zipfile.ZipInfo) -> bytes:
    content = _read(archive, entry)
    try:
        return card_picture(content)
    except Refusal as refusal:
        raise Refusal(
            "pack.bad_image", file=entry.filename[:100], problem=refusal.text()
        ) from refusal
