"""What kind of file some bytes are. Those that are not read are refused by their name."""

from typing import Literal

from core.engine.refusal import Refusal

FileKind = Literal["text", "workbook", "word", "hwpx", "pdf"]

ZIP = b"PK\x03\x04"
_COMPOUND_FILE = b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1"
_PICTURES = (b"\x89PNG", b"\xff\xd8\xff", b"GIF8", b"II*\0", b"MM\0*")


def kind_of(content: bytes) -> FileKind:
    if content.startswith(ZIP):
        return _kind_of_archive(content)
    if content.startswith(_COMPOUND_FILE):
        return _kind_of_compound_file(content)
    if content[:1024].lstrip(b"\xef\xbb\xbf\r\n ").startswith(b"%PDF-"):
        return "pdf"
    if content.startswith(b"HWP Document File"):
        raise Refusal("table.old_hwp")
    if content.startswith(b"{\\rtf"):
        raise Refusal("table.other_document")
    if content.startswith(_PICTURES) or content[4:8] == b"ftyp" or content[8:15] == b"WEBPVP8":
        raise Refusal("table.picture")
    if content.startswith(b"\x1f\x8b"):
        raise Refusal("table.not_a_table")
    return "text"


def _kind_of_archive(content: bytes) -> FileKind:
    """Tell an archive by its members' names, which stand in it unpacked."""
    if b"xl/workbook." in content:
        return "workbook"
    if b"word/document" in content:
        return "word"
    if b"Contents/section" in content:
        return "hwpx"
    if b".iwa" in content and b"Index/" in content:
        raise Refusal("table.numbers")
    if b"opendocument.text" in content[:200] or b"ppt/presentation" in content:
        raise Refusal("table.other_document")
    return "workbook"


def _kind_of_compound_file(content: bytes) -> FileKind:
    def has_stream(name: str) -> bool:
        return f"{name}\0".encode("utf-16-le") in content

    if b"HWP Document File" in content:
        raise Refusal("table.old_hwp")
    if has_stream("WordDocument") and not has_stream("Workbook"):
        raise Refusal("table.other_document")
    return "workbook"
