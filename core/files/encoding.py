"""Bytes to text, in whichever encoding the file was saved.

A class list may hold three bytes beyond ASCII: too few for detectors trained on prose, and "the
first encoding that decodes" is wrong in any order. So every encoding in `data/encodings.toml` is
tried, and the one whose words look most like names wins. Costs are rough negative log-odds.
"""

import codecs
import re
import tomllib
import unicodedata
from contextlib import suppress
from functools import cache
from itertools import islice, pairwise

import msgspec

from core.engine.refusal import Refusal
from core.resources import DATA

# UTF-32 comes first, since its little-endian mark begins with that of UTF-16.
_WIDE = ("utf-32-le", "utf-32-be", "utf-16-le", "utf-16-be")
_CONTROLS = re.compile("[\x00-\x08\x0e-\x1b]")
_WORD = re.compile(r"[^\x00-\x40\x5b-\x60\x7b-\x7f]{1,40}")
_PUNCTUATION = "\xa0\u3000–—‘’“”„«»…•·°ºª€№、，。：（）・"
_SAMPLE_WORDS = 300
_SAMPLE_BYTES = 200_000
_ODD = 10.0  # the cost of something that hardly ever happens in a name


class Encoding(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    label: str
    rarity: float
    frequent: str
    alphabets: tuple[str, ...] = ("",)
    unusual: str = ""
    everyday: tuple[int, int] | None = None


@cache
def legacy_encodings() -> dict[str, Encoding]:
    entries = tomllib.loads((DATA / "encodings.toml").read_text(encoding="utf-8"))
    return msgspec.convert(entries, dict[str, Encoding])


def decode(content: bytes, encoding: str | None = None) -> tuple[str, str | None]:
    """The text, and the legacy encoding if one had to be guessed."""
    guessed = None
    if encoding:
        try:
            text = content.decode(encoding)
        except (LookupError, ValueError):
            raise Refusal("table.wrong_encoding", encoding=encoding) from None
    elif (unicode := _as_unicode(content)) is not None:
        text = unicode
    else:
        guessed = _likeliest(content)
        text = content.decode(guessed)
    text = text.lstrip("\ufeff").replace("\0", "").rstrip("\x1a")  # old programs pad with these
    if _CONTROLS.subn("", text)[1] > 2 + len(text) // 100:
        raise Refusal("table.not_a_table")
    return text, guessed


def _as_unicode(content: bytes) -> str | None:
    for codec in _WIDE:
        if content.startswith("\ufeff".encode(codec)):
            return content.decode(codec, errors="replace")
    if b"\0" in content.rstrip(b"\0") and (wide := _as_unmarked_wide(content)):
        return wide
    text = content.decode("utf-8", errors="surrogateescape")
    strays = len(text) - len(content.decode("utf-8", errors="ignore"))
    if not strays:
        return _undo_double_encoding(text)
    sound = len(text) - len(text.encode("ascii", errors="ignore")) - strays
    if content.startswith(codecs.BOM_UTF8) or sound >= 3 * strays:
        # UTF-8 to which an older program has added a line.
        return re.sub("[\udc80-\udcff]+", _stray_bytes, text)
    return None


def _as_unmarked_wide(content: bytes) -> str | None:
    """Read UTF-16 or UTF-32 that has no byte order mark.

    Only the right width and byte order turn the zero bytes into ASCII and keep the lines.
    """
    ascii_counts = {}
    for codec in _WIDE:
        with suppress(UnicodeDecodeError):
            text = content.decode(codec)
            count = len(text.encode("ascii", "ignore"))
            is_text = 10 * count > len(text) and not _CONTROLS.search(text.rstrip("\0\x1a"))
            if is_text and 2 * text.count("\n") >= content.count(b"\n") - len(text) // 50:
                ascii_counts[text] = count
    return max(ascii_counts, key=ascii_counts.__getitem__, default=None)


def _stray_bytes(match: re.Match[str]) -> str:
    return match[0].encode("utf-8", "surrogateescape").decode("cp1252", errors="replace")


def _undo_double_encoding(text: str) -> str:
    """Mend JosÃ©, which Excel makes of José by opening UTF-8 as Windows-1252."""
    for codec in ("cp1252", "latin-1"):
        with suppress(UnicodeError):
            return text.lstrip("\ufeff").encode(codec).decode("utf-8")
    return text


def _likeliest(content: bytes) -> str:
    costs, sample = {}, _sample(content)
    for codec, encoding in legacy_encodings().items():
        with suppress(UnicodeDecodeError):
            content.decode(codec)
            costs[codec] = encoding.rarity + _cost(sample, codec, encoding)
    return min(costs, key=costs.__getitem__)  # Mac Roman decodes anything


def _sample(content: bytes) -> bytes:
    """Pick the first different words that are beyond ASCII."""
    first = re.search(rb"[\x80-\xff]", content)
    start = max(first.start() - 80, 0) if first else 0
    # These bytes are never part of a two-byte character, so each encoding sees the same pieces.
    pieces = re.findall(rb"[^\x00-\x2f]+", content[start : start + _SAMPLE_BYTES])
    different = dict.fromkeys(piece[:80] for piece in pieces if not piece.isascii())
    return b" ".join(islice(different, _SAMPLE_WORDS))


def _cost(sample: bytes, codec: str, encoding: Encoding) -> float:
    words = set(_WORD.findall(sample.decode(codec, errors="ignore")))
    return sum(_word_cost(word, codec, encoding) for word in words if not word.isascii())


def _word_cost(word: str, codec: str, encoding: Encoding) -> float:
    beyond_ascii = [character for character in word if not character.isascii()]
    spelling = min(
        sum(_character_cost(character, codec, encoding, alphabet) for character in beyond_ascii)
        for alphabet in encoding.alphabets
    )
    if encoding.unusual and re.search(encoding.unusual, word.lower()):
        spelling += 5
    if word[0].islower() and not word[0].isascii():  # names begin with a capital
        spelling += 2
    return spelling + sum(_pair_cost(left, right) for left, right in pairwise(word))


def _character_cost(character: str, codec: str, encoding: Encoding, alphabet: str) -> float:
    code = character.encode(codec, errors="replace")
    if character in _PUNCTUATION:
        return 4.5 * len(code)
    if encoding.everyday:
        first, last = encoding.everyday
        if character in encoding.frequent:
            return 4.5
        # Extensions reuse the everyday lead bytes, with trail bytes below those of the range.
        extension = first & 0xFF == 0xA1 and code[-1] < 0xA1
        return 8 if first <= int.from_bytes(code) <= last and not extension else _ODD + len(code)
    if character not in alphabet and character.lower() not in alphabet:
        return _ODD if _script(character) != "LATIN" else 7
    return (2.5 if character.lower() in encoding.frequent else 4) + character.isupper()


def _pair_cost(left: str, right: str) -> float:
    if left.isascii() and right.isascii():
        return 0
    if not (left + right).isalpha() or left in _PUNCTUATION:  # º counts as a letter
        # Punctuation stands between words, so it seldom runs straight into a small letter.
        return 3 if right.islower() and not left.isspace() else 0
    if left.islower() and right.isupper():
        return _ODD
    if _script(left) != _script(right):
        return _ODD
    accents_in_a_row = _script(left) == "LATIN" and not left.isascii() and not right.isascii()
    return 1.5 if accents_in_a_row else 0


def _script(character: str) -> str:
    script = unicodedata.name(character, "?").split()[0]
    return "CJK" if script.startswith(("HIRAGANA", "KATAKANA", "IDEOGRAPHIC")) else script
