"""Players' names: any script, kept as text, and told apart on screen."""

import re
import unicodedata
from collections import Counter
from collections.abc import Mapping, Sequence

from core.engine.refusal import Refusal
from core.engine.rules import PlayerId

Names = Mapping[PlayerId, str]

MAX_LENGTH = 40

# Controls, lone surrogates, zero-width spaces and direction overrides. Joiners spell real names.
_INVISIBLE = re.compile(
    "[\x00-\x08\x0e-\x1b\x7f-\x84\x86-\x9f\xad\u200b\u200e\u200f\u202a-\u202e\u2060-\u2069"
    "\ud800-\udfff\ufeff\ufffe\uffff]"
)


# Letters and signs that are drawn as a gap: the Hangul fillers and an empty Braille cell.
_BLANK = re.compile("[\u115f\u1160\u2800\u3164\uffa0]")


# Composing sorts a letter's accents in quadratic time. No script piles up thirty.
_PILE = re.compile(
    r"((?:[^\w\s\x00-\x7f]|[\uff9e\uff9f]){30})(?:[^\w\s\x00-\x7f]|[\uff9e\uff9f])++"
)


def tidy(text: str) -> str:
    """Compose text, with single spaces and nothing invisible."""
    if text.isascii() and text.isprintable():
        return " ".join(text.split())
    shown = _PILE.sub(r"\1", _BLANK.sub(" ", _INVISIBLE.sub("", text)))
    words = unicodedata.normalize("NFC", shown).split()
    return " ".join([word for word in words if word.isalnum() or any(map(_shows_by_itself, word))])


def _shows_by_itself(character: str) -> bool:
    """Joiners, selectors and accents only change their neighbours."""
    return unicodedata.category(character) not in ("Cf", "Mn", "Me")


def clean_name(text: str) -> str:
    name = tidy(text)
    if not name:
        raise Refusal("names.empty")
    if len(name) > MAX_LENGTH:
        raise Refusal("names.too_long", name=name[:MAX_LENGTH], limit=MAX_LENGTH)
    return name


def typed_names(text: str) -> list[str]:
    """Read names one a line, or between commas. List numbers and bullets are dropped."""
    lines = [line.strip(",; ") for line in text.splitlines() if tidy(line)]
    family_name_first = len(lines) > 2 and all(line.count(",") == 1 for line in lines)
    separators = r"\t" if family_name_first else r"[,;\t，、]"
    parts = (part for line in lines for part in re.split(separators, line))
    names = (re.sub(r"^(\d+[.)]\s*|[-•] )", "", tidy(part)) for part in parts)
    return [clean_name(name) for name in names if name]


def told_apart(names: Sequence[str]) -> list[str]:
    """Number the namesakes in order: Sam, sam becomes Sam 1, sam 2."""
    counts = Counter(name.casefold() for name in names)
    taken = set(counts)
    labels = []
    for name in names:
        label, number = name, 0
        while counts[name.casefold()] > 1 and label.casefold() in taken:
            number += 1
            label = f"{name} {number}"
        taken.add(label.casefold())
        labels.append(label)
    return labels


def short_names(
    names: Mapping[PlayerId, str], given_words: Mapping[PlayerId, int] | None = None
) -> dict[PlayerId, str]:
    """Find the shortest name that tells each pupil from the rest: Mia, Liam A., Liam Ashgrove.

    `given_words` has the length of those given names that are more than one word.
    """
    forms = {p: _shortenings(name, (given_words or {}).get(p, 1)) for p, name in names.items()}
    users = Counter(form for each in forms.values() for form in {f.casefold() for f in each})
    shortest = [
        next((form for form in each if users[form.casefold()] == 1), each[-1])
        for each in forms.values()
    ]
    return dict(zip(names, told_apart(shortest), strict=True))


def is_short_for(short: str, name: str) -> bool:
    """Whether a name is another without its family name or its namesake's mark."""
    return short in (name.split()[0], re.sub(r"(?<=[가-힣])[A-Za-z\d]$", "", name))


def _shortenings(name: str, given_words: int) -> list[str]:
    words = name.split()
    # Korean, Chinese and Japanese names lead with the family name, so they stay whole.
    stays_whole = unicodedata.east_asian_width(name[0]) == "W" or not words[-1][0].isalpha()
    if stays_whole or len(words) <= given_words:
        return [name]
    given = " ".join(words[:given_words])
    return [given, f"{given} {words[-1][0]}.", name]
