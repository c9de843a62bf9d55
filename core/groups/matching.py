"""Which names in a new list are pupils whom a group already has."""

from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from typing import NamedTuple

from core.engine.rules import PlayerId
from core.files.words import words_of


class NameMatch(NamedTuple):
    name: str
    player: PlayerId | None  # None for someone new
    is_sure: bool  # otherwise the teacher is asked to look
    is_open: bool = False  # it fits several pupils alike, so she must say which


def match_names(names: Sequence[str], known: Mapping[PlayerId, str]) -> list[NameMatch]:
    """Pair names with known pupils. Namesakes go in order, so a third Sam is new.

    Where the list has fewer of them than the group, nothing tells which are meant.
    """
    matches = [NameMatch(name, None, is_sure=False) for name in names]
    free = dict(known)
    spellings: tuple[Callable[[str], object], ...] = (str, str.casefold, _loosely)
    for spelling in spellings:
        waiting: dict[object, list[PlayerId]] = {}
        for player, name in free.items():
            waiting.setdefault(spelling(name), []).append(player)
        listed = Counter(spelling(match.name) for match in matches if match.player is None)
        too_few = {name for name, same in waiting.items() if len(same) > listed[name]}
        for index, match in enumerate(matches):
            if match.player is None and spelling(match.name) in too_few:
                matches[index] = match._replace(is_open=True)
            elif match.player is None and (same := waiting.get(spelling(match.name))):
                matches[index] = NameMatch(match.name, same[0], is_sure=spelling is not _loosely)
                del free[same.pop(0)]
    return _with_likely(matches, free)


def _loosely(name: str) -> object:
    """Spell a name without its accents, its hyphens and the order of its words."""
    return tuple(sorted(words_of(name))) or name


def _with_likely(matches: list[NameMatch], free: Mapping[PlayerId, str]) -> list[NameMatch]:
    """Add the unsure matches.

    Mia may be Mia Albrook, and Sam may be Sam 2, unless different people fit as well.
    """
    open_names = {m.name: _parts(m.name) for m in matches if m.player is None and not m.is_open}
    fits: dict[str, list[PlayerId]] = {name: [] for name in open_names}
    for player, known in free.items():
        parts = _parts(known)
        alike = [name for name, other in open_names.items() if parts <= other or other <= parts]
        if len(alike) == 1:
            fits[alike[0]].append(player)
    for name, candidates in fits.items():
        places = [at for at, match in enumerate(matches) if match[:2] == (name, None)]
        if len(candidates) <= len(places):
            for place, player in zip(places, candidates, strict=False):
                matches[place] = NameMatch(name, player, is_sure=False)
    return matches


def _parts(name: str) -> frozenset[str]:
    """Split a name into words, without the mark that tells namesakes apart, as in 김하람A."""
    words = (word if word.isascii() else word.rstrip("abc") for word in words_of(name))
    return frozenset(word for word in words if len(word) > 1) or frozenset([name])
