"""Korean grammar: particles that follow a word's last sound, ordinals, and calling a child."""

import re
import unicodedata
from collections.abc import Collection
from typing import Literal

_Ending = Literal["vowel", "rieul", "consonant"]

_FINALS = 28  # a syllable block has one of 27 final consonants, or none
_RIEUL = 8

# The commoner ones. Any other name is called in full.
_FAMILY_NAMES = (
    "김이박최정강조윤장임한오서신권황안송전홍유고문양손배백"
    "허남심노곽성차주우구민류진엄채원천방공현함변염"
)

_LONG_FAMILY_NAMES = ("남궁", "황보", "제갈", "선우", "독고", "사공", "서문", "동방")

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


def ordinal(number: int) -> str:
    """Spell out the first ten, as children read them."""
    native = ("첫", "두", "세", "네", "다섯", "여섯", "일곱", "여덟", "아홉", "열")
    return f"{native[number - 1]} 번째" if 1 <= number <= len(native) else f"{number}번째"


def vocative(name: str, everyone: Collection[str]) -> str:
    """Call a child: 윤하은 is 하은아, unless a 김하은 is there too. Other scripts stay bare."""
    if not re.fullmatch("[가-힣]+", name):
        return name
    is_full = name[0] in _FAMILY_NAMES if len(name) == 3 else name[:-2] in _LONG_FAMILY_NAMES
    shared = any(other != name and other.endswith(name[-2:]) for other in everyone)
    called = name[-2:] if is_full and not shared else name
    return called + particle(called, "아/야")


def given_names(name: str) -> set[str]:
    """List how a child may be called without the family name: 하람 for 김하람, 솔이 for 김솔."""
    given = {name[1:]} if 3 <= len(name) <= 5 or name[0] in _FAMILY_NAMES else set()
    if name.startswith(_LONG_FAMILY_NAMES) or len(name) == 4:
        given.add(name[2:])
    # One syllable alone is in too many words.
    short = {each for each in given if len(each) == 1}
    called = {each + particle(each, "아/야") for each in short}
    called |= {f"{each}이" for each in short if _ending(each) != "vowel"}
    return {each for each in given | called if len(each) > 1}


def _ending(word: str) -> _Ending | None:
    spoken = re.sub(r"[\W_]+$", "", unicodedata.normalize("NFC", word)).lower()
    if spoken and "가" <= spoken[-1] <= "힣":
        final = (ord(spoken[-1]) - ord("가")) % _FINALS
        return "vowel" if final == 0 else "rieul" if final == _RIEUL else "consonant"
    return next((end for pattern, end in _SPELLED_ENDINGS if re.search(pattern, spoken)), None)
