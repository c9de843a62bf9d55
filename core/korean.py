"""Korean particles, whose form depends on how the word before them ends."""

import re
import unicodedata
from typing import Literal

_Ending = Literal["vowel", "rieul", "consonant"]

_FINALS = 28  # a syllable block has one of 27 final consonants, or none
_RIEUL = 8

# Digits by their Sino-Korean reading; Latin names only where the spelling settles the sound.
_SPELLED_ENDINGS: tuple[tuple[str, _Ending], ...] = (
    (r"[2459]$", "vowel"),
    (r"[178]$", "rieul"),
    (r"[036]$", "consonant"),
    (r"\b[a-z]$(?<![lmnr])", "vowel"),
    (r"(\br|l)$", "rieul"),
    (r"(m|n|ng)$", "consonant"),
    (r"([aiouyáéíóúërsvxzfhw]|[aeio]e)$", "vowel"),
)


def particle(word: str, forms: str) -> str:
    """Pick from `forms`, written after-consonant first: `이/가`, `은/는`, `과/와`, `으로/로`.

    Where the sound cannot be told from the spelling, both are given, as in `이(가)`.
    """
    after_consonant, after_vowel = forms.split("/")
    ending = _ending(word)
    if ending is None:
        if after_consonant.endswith(after_vowel):
            return f"({after_consonant.removesuffix(after_vowel)}){after_vowel}"
        return f"{after_consonant}({after_vowel})"
    if ending == "vowel" or (ending == "rieul" and after_consonant.startswith("으로")):
        return after_vowel
    return after_consonant


def _ending(word: str) -> _Ending | None:
    spoken = re.sub(r"[\W_]+$", "", unicodedata.normalize("NFC", word)).lower()
    if spoken and "가" <= spoken[-1] <= "힣":
        final = (ord(spoken[-1]) - ord("가")) % _FINALS
        return "vowel" if final == 0 else "rieul" if final == _RIEUL else "consonant"
    return next((end for pattern, end in _SPELLED_ENDINGS if re.search(pattern, spoken)), None)
