"""Whether a candidate is a pupil: one that is like the others is.

One sign of being something else makes a question, and two an explanation.
"""

import re
from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from core.files.names import is_name, is_whole
from core.files.roster.columns import Section
from core.files.roster.entries import Candidate
from core.files.roster.wording import Ruling, by_remark, has_title_word, is_heading
from core.files.shapes import has_digit, most
from core.files.words import is_cjk, is_one_of, mentions

_SAMPLE = 200
_FACTS = 24  # columns that are looked at
_USUAL = 0.7
_NO_NAME = Ruling("not_names")
_UNLIKE = Ruling("unlike", is_doubt=True)


class _Line(NamedTuple):
    """A candidate between its neighbours."""

    before: Candidate | None
    own: Candidate
    after: Candidate | None
    is_on_top: bool  # of every pupil

    @property
    def is_amid_pupils(self) -> bool:
        is_close = _adjoin(self.before, self.own) and _adjoin(self.own, self.after)
        return is_close and not self.is_on_top

    @property
    def runs_on(self) -> bool:
        """Whether its number is next to a neighbour's."""
        pairs = ((self.before, self.own), (self.own, self.after))
        return any(a and b and a.number is not None and b.number == a.number + 1 for a, b in pairs)


def judge(found: Sequence[Candidate], section: Section) -> None:
    """Give each candidate that is not plainly a pupil its reason."""
    lists: dict[tuple[int, ...], list[Candidate]] = {}
    for each in found:
        lists.setdefault(each.block, []).append(each)
    named = [each for each in found[:_SAMPLE] if _is_plain(each)]
    for block, listed in lists.items():
        usual = _Usual(named or found, listed, section, section.beside(block, [*lists]))
        is_on_top = True
        for before, each, after in zip([None, *listed], listed, [*listed[1:], None], strict=False):
            line = _Line(before, each, after, is_on_top)
            rulings = (usual.by_place, usual.by_words, usual.by_facts, usual.by_shape)
            if ruling := next(filter(None, (rule(line) for rule in rulings)), None):
                each.reason, each.is_doubt, each.evidence = ruling
            is_on_top = is_on_top and ruling is not None
    _count_once([each for each in found if not each.reason], section)


def _is_plain(each: Candidate) -> bool:
    return is_name(each.written.name) and not is_heading(each.written.name, each.text)


class _Usual:
    """What most of a list's lines have in common."""

    def __init__(
        self,
        named: Sequence[Candidate],
        listed: Sequence[Candidate],
        section: Section,
        beside: Sequence[int],
    ) -> None:
        self._section, self._count = section, sum(map(_is_plain, named[:_SAMPLE]))
        self._are_numbered = 3 * sum(each.number is not None for each in named) > len(named)
        self._row_of_one = next((each.row.number for each in named if each.number == 1), 0)
        self._are_long = most(len(each.name.split()) > 3 for each in named)
        self._have_tails = most(bool(each.written.tail) for each in named)
        self._are_compact = most(map(_adjoin, named[1:], named[2:]))
        self._shapes = Counter(map(_shape, named))
        own = (it for it in listed[:_SAMPLE] if it.number is not None or not self._are_numbered)
        rows = [each.row for each in own if _is_plain(each)]
        self._values = {at: Counter(row.cell(at) for row in rows) for at in beside[:_FACTS]}
        # For each column that nearly all have filled: whether it is with digits.
        self._filled = {
            at: most(map(has_digit, values.elements()))
            for at, values in self._values.items()
            if rows and (values[""] <= (1 - _USUAL) * len(rows) or values[""] == 1 < len(rows) - 1)
        }

    def by_place(self, line: _Line) -> Ruling | None:
        """Explain what stands above a list without a known header: its title, or that header."""
        each = line.own
        if not line.is_on_top or self._section.header.number:
            return None
        in_digits = (each.row.cell(at) for at, has_digits in self._filled.items() if has_digits)
        if any(cell and not has_digit(cell) for cell in in_digits):
            return _NO_NAME
        if self._are_numbered and self._row_of_one > each.row.number and not line.runs_on:
            return _NO_NAME
        is_alone = len(each.row.filled) == 1 and bool(self._filled)
        return _NO_NAME if is_alone and not _adjoin(each, line.after) else None

    def by_words(self, line: _Line) -> Ruling | None:
        """Explain what is no name, or has the words of a title."""
        before, each, after, _ = line
        name = each.written.name
        if self._count < 2 and each.name != name:  # a code, as Pupil 1 to Pupil 28 are
            return None
        has_letters = re.search(r"[^\W\d_]{2}|[\u3400-\u9fff]", re.sub(r"\S*@\S*", "", each.name))
        if not has_letters or is_one_of("dummies", each.name) or is_one_of("categories", name):
            return _NO_NAME
        is_counted = self._are_numbered and line.runs_on
        is_titled = each.text.endswith((":", "!", "?")) or has_title_word(name)
        if is_heading(name, each.text) and not is_counted:
            # A word that heads columns somewhere is a name elsewhere, as Nimi and Żak are.
            is_sure = is_titled or name != each.text or " " in name or not self._fits(each)
            if is_sure or line.is_on_top or self._lacks_facts(each):
                return _NO_NAME
            return None if line.is_amid_pupils else _UNLIKE
        if is_name(name) and (is_counted or not is_titled):
            signs_off = (
                before and before.reason and not after and mentions("greetings", before.name)
            )
            return _UNLIKE if signs_off and _adjoin(before, each) else None
        is_plain = is_name(name) and self._fits(each) and not mentions("greetings", name.split()[0])
        stands_out = not (line.is_amid_pupils or is_plain) or each.text.endswith(":")
        return _NO_NAME if is_titled and (stands_out or self._lacks_facts(each)) else _UNLIKE

    def by_facts(self, line: _Line) -> Ruling | None:
        """Explain an adult, or a child who has left, by what the list says of them."""
        each = line.own
        if mentions("honorifics", each.name.partition(" ")[0]) and " " in each.name:
            return Ruling("adults")
        remarks = [("notes", each.written.tail.strip(" ()[]-–:"), not self._have_tails)]
        for column, values in self._values.items():
            cell, kind = each.row.cell(column), self._section.kinds.get(column) or ""
            [(usual, count)] = values.most_common(1) or [("", 0)]
            if not kind and mentions("departed", cell) and mentions("staying", usual):
                kind = "status"
            is_known = bool(kind) or not usual or mentions("pupils", usual)
            is_the_rule = is_known or (len(values) <= 3 and count >= 4 * values[cell] > 0)
            remarks.append(
                (kind if usual else kind or "notes", cell, is_the_rule and cell != usual)
            )
        rulings = (
            by_remark(cell, kind, is_rare=is_rare) for kind, cell, is_rare in remarks if cell
        )
        return next(filter(None, rulings), None)

    def by_shape(self, line: _Line) -> Ruling | None:
        """Ask about a line that lacks what the others have, or stands at an end and differs."""
        _, each, after, is_on_top = line
        is_a_line = len(each.row.filled) == 1 and "," not in each.text
        if self._are_long and is_a_line and len(each.name.split()) > 3 and each.written.tail:
            return Ruling("more_than_name", is_doubt=True)
        if self._lacks_facts(each) or (not after and self._sums_up(each)):
            return Ruling("no_key", is_doubt=True)
        if self._are_numbered or each.written.lead or any(self._filled.values()):
            return None
        if line.is_amid_pupils:
            return _UNLIKE if each.name.islower() and not self._fits(each) else None
        may_be_a_title = is_on_top and after and not self._section.header.number
        is_apart = may_be_a_title and self._are_compact and not _adjoin(each, after)
        has_code = has_digit(each.written.tail) and not self._have_tails
        is_close = is_on_top or _adjoin(line.before, each)
        is_fuller = is_close and is_whole(each.name)  # Mary Ann, among given names
        fits = self._is_usual(each) if may_be_a_title else is_fuller or self._fits(each)
        return _UNLIKE if is_apart or has_code or not fits else None

    def _lacks_facts(self, each: Candidate) -> bool:
        if self._are_numbered:
            return each.number is None
        cells = ((each.row.cell(at), has_digits) for at, has_digits in self._filled.items())
        return most(not (has_digit(cell) if has_digits else cell) for cell, has_digits in cells)

    def _fits(self, each: Candidate) -> bool:
        """Whether it is written as the others are. 배윤 may be a whole name or a given one."""
        if len(each.name) == 2 and is_cjk(each.name) and is_one_of("korean_surnames", each.name[0]):
            return True
        return self._is_usual(each)

    def _is_usual(self, each: Candidate) -> bool:
        own, most_others = _shape(each), max(2, 0.75 * (self._count - 1))
        return all(shape == own or count < most_others for shape, count in self._shapes.items())

    def _sums_up(self, each: Candidate) -> bool:
        def is_sum(column: int) -> bool:
            cells = self._values[column].elements()
            numbers = [int(cell) for cell in cells if cell.isdecimal() and len(cell) < 9]
            return len(numbers) > 3 and str(sum(numbers) // 2) == each.row.cell(column)

        return not self._are_numbered and any(map(is_sum, self._filled))


def _count_once(pupils: Sequence[Candidate], section: Section) -> None:
    """Leave out a name that comes again with the same id, or in a table of comings and goings."""
    keys = [at for at, kind in section.kinds.items() if kind in ("id", "number", "class", "year")]
    has_events = "event" in section.kinds.values()
    has_ids = any(section.kinds[at] in ("id", "number") for at in keys)
    seen = set()
    for each in pupils if has_events or has_ids else ():
        ids = () if has_events else tuple(map(each.row.cell, keys))
        if (key := (each.name, each.block, ids)) in seen and (has_events or any(ids)):
            each.reason = "repeats"
        seen.add(key)


def _shape(each: Candidate) -> tuple[bool, ...]:
    name = each.written.name
    return is_whole(re.sub(r" [A-Z]\.?$", "", each.name)), name.islower(), "," in name


def _adjoin(one: Candidate | None, other: Candidate | None) -> bool:
    return one is not None and other is not None and other.row.number - one.row.number <= 1
