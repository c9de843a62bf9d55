"""Players' names: any script, kept as text, and told apart on screen."""

import re
import unicodedata
from collections import Counter
from collections.abc import Mapping, Sequence

from core.refusal import Refusal
from core.rules import PlayerId

MAX_LENGTH = 40

# Controls, lone surrogates, zero-width spaces and direction overrides. Joiners spell real names.
_INVISIBLE = re.compile(
    "[\x00-\x08\x0e-\x1b\x7f-\x84\x86-\x9f\xad\u200b\u200e\u200f\u202a-\u202e\u2060-\u2069"
    "\ud800-\udfff\ufeff\ufffe\uffff]"
)


def tidy(text: str) -> str:
    """Compose text, with single spaces and nothing invisible."""
    return " ".join(unicodedata.normalize("NFC", _INVISIBLE.sub("", text)).split())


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


def short_names(names: Mapping[PlayerId, str]) -> dict[PlayerId, str]:
    """The shortest name that tells each pupil from the rest: Mia, Liam A., Liam Ashgrove."""
    forms = {player: _shortenings(name) for player, name in names.items()}
    users = Counter(form for each in forms.values() for form in {f.casefold() for f in each})
    shortest = [
        next((form for form in each if users[form.casefold()] == 1), each[-1])
        for each in forms.values()
    ]
    return dict(zip(names, told_apart(shortest), strict=True))


def _shortenings(name: str) -> list[str]:
    words = name.split()
    # Korean, Chinese and Japanese names lead with the family name, so they stay whole.
    if len(words) < 2 or unicodedata.east_asian_width(name[0]) == "W" or not words[-1][0].isalpha():
        return [name]
    return [words[0], f"{words[0]} {words[-1][0]}.", name]
