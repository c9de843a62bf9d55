"""Which candidates are pupils. Each is held against the others of its list."""

import re
from collections import Counter
from collections.abc import Sequence
from functools import cached_property
from itertools import groupby

from core.files.roster import cells
from core.files.roster.candidates import Candidate
from core.files.roster.facts import Facts
from core.files.roster.reasons import MOST_COLUMNS, NO_KEY, NO_NAME, Verdict
from core.files.roster.words import column_kind, is_cjk, is_one_of, mentions
from core.files.shapes import has_date

_UNLIKE, _MAY_LACK_KEY = Verdict("unlike", is_doubt=True), Verdict("no_key", is_doubt=True)


def verdicts(candidates: Sequence[Candidate]) -> list[Verdict | None]:
    """Judge each candidate of one list. A pupil has no verdict."""
    if not candidates:
        return []
    shape = _Shape(candidates)
    found = [shape.judge(index) for index in range(len(candidates))]
    facts = Facts(
        [candidate for candidate, it in zip(candidates, found, strict=True) if it is None]
    )
    heading = ""
    for index, candidate in enumerate(candidates):
        if found[index] is None:
            heading = "" if shape.follows_gap(index) else heading
            under_adults = Verdict("role", True, heading) if heading else None
            found[index] = facts.judge(candidate) or under_adults or _odd_name(candidate)
        elif len(candidate.row.filled) == 1:
            heading = candidate.name if is_one_of("adults", candidate.name) else ""
    return found


def _odd_name(candidate: Candidate) -> Verdict | None:
    """Doubt a name that still holds a date, or more parts than a name has."""
    name = candidate.name
    is_odd = has_date(name) or re.search(r",.*,|\w@\w|\w [-–—/|] \w", name)
    is_cut = name.count("(") != name.count(")")
    return Verdict("more_than_name", is_doubt=True) if is_odd or is_cut else None


def _may_be_name(name: str) -> bool:
    return not (cells.is_value(name) or cells.is_caption(name))


def _figure(cell: str) -> float | None:
    return float(cell.replace(",", ".")) if re.fullmatch(r"\d{1,6}([.,]\d+)?", cell) else None


def _stem(name: str) -> str:
    return name.rstrip("0123456789") if name[-1].isdigit() else ""


def _build(name: str) -> object:
    return len(name) if is_cjk(name) else cells.form(name)


class _Shape:
    """Tells names from titles, totals and footers, by how the list's other rows look."""

    def __init__(self, candidates: Sequence[Candidate]) -> None:
        self._candidates, self._section = candidates, candidates[0].section
        self._stems = Counter(_stem(candidate.name) for candidate in candidates)
        plain = [at for at, candidate in enumerate(candidates) if cells.is_name(candidate.name)]
        # As in Pupil 101, Pupil 102.
        self._goes_by_codes = not plain or len(candidates) > 2 * len(plain) + 2
        if self._goes_by_codes:
            plain = [at for at, candidate in enumerate(candidates) if _may_be_name(candidate.name)]
        self._key_columns = self._section.key_columns(candidates[0].span, candidates[0].block)
        keyed = [at for at in plain if self._has_key(candidates[at])]
        self._is_keyed = len(keyed) >= max(2, len(plain) / 2)
        self._core = keyed if self._is_keyed else plain
        self._forms = Counter(cells.form(candidates[at].name) for at in self._core)

    def _has_key(self, candidate: Candidate) -> bool:
        """Whether a row has a list number, an id, an address or a date of birth."""
        return candidate.is_coded or any(
            cells.shape(candidate.row.cell(at)) in shapes
            for at, shapes in self._key_columns.items()
        )

    def judge(self, index: int) -> Verdict | None:
        candidate = self._candidates[index]
        name = candidate.name
        if not self._core or cells.is_value(name) or is_one_of("dummies", name):
            return NO_NAME
        stem, names = _stem(name), self._stems[""]
        if stem and column_kind(stem) == "number" and names:  # "No 1" under each name
            return NO_NAME
        if stem and max(3, names - 3) <= self._stems[stem] <= names:
            return _UNLIKE
        if self._is_keyed and self._has_key(candidate):
            return self._judge_keyed(index)
        if cells.is_title(name) or (self._is_keyed and candidate.is_coded):
            return NO_NAME
        if cells.is_caption(name):
            return self._judge_caption_word(index)
        return self._judge_keyless(index) if self._is_keyed else self._judge_by_form(index)

    def _judge_keyed(self, index: int) -> Verdict | None:
        """A key vouches for a name like Anna Klasse, but a title or a total may have a number."""
        candidate = self._candidates[index]
        if _may_be_name(candidate.name):
            if not self._is_coded_apart(index):
                return None
            return _UNLIKE if self._is_in_full_row(candidate) or index else NO_NAME
        if (
            is_cjk(candidate.name)
            and len(candidate.name) == 3
            and not is_one_of("captions", candidate.name)
        ):
            # 정평균 holds the word for "mean".
            is_name = cells.share_of_korean_names([candidate.name])
            return NO_NAME if self._is_coded_apart(index) else None if is_name else _UNLIKE
        has_name = any(map(cells.is_name, candidate.name.split())) and len(candidate.name) < 80
        if not has_name or (cells.is_title(candidate.name) and not self._is_within(index)):
            return _UNLIKE if self._is_within(index) and not candidate.is_coded else NO_NAME
        return NO_NAME if self._is_coded_apart(index) else None

    def _is_coded_apart(self, index: int) -> bool:
        """Whether a line at an end has its digits in another pattern than the list's lines."""

        def pattern(at: int) -> str:
            cell = self._candidates[at].row.cell(min(self._candidates[at].block))
            before = cell.partition(cells.bare(cell, coded=True) or "\n")[0]
            return re.sub(r"\d+", "0", before).strip(" .)")

        middle = self._core[len(self._core) // 2]
        is_at_end = self._candidates[index].is_coded and not self._is_within(index, 1)
        return is_at_end and pattern(index) != pattern(middle)

    def _judge_caption_word(self, index: int) -> Verdict | None:
        """Judge Maren Register, which has a word of Class Register."""
        candidate = self._candidates[index]
        words = candidate.name.split()
        is_like = self._resembles(candidate) and not mentions("honorifics", candidate.name)
        if self._is_keyed or not is_like or all(map(cells.is_caption, words)):
            is_short_name = is_like and is_cjk(candidate.name) and self._is_within(index)
            return _UNLIKE if is_short_name else NO_NAME
        if cells.is_caption(words[0]) and not is_one_of("also_surnames", words[0]):
            return NO_NAME
        is_surname = mentions("also_surnames", candidate.name)
        if cells.share_of_given_names([candidate.name]) or (self._is_within(index) and is_surname):
            return None
        if index < self._core[0]:
            return _UNLIKE if is_surname and not self.follows_gap(index + 1) else NO_NAME
        is_heading = not all(cells.is_name(it.name) for it in self._candidates[: self._core[0]])
        return _UNLIKE if is_heading or not self._is_within(index) else None

    def _judge_keyless(self, index: int) -> Verdict | None:
        """Judge a row with no key among rows that have one."""
        candidate = self._candidates[index]
        is_like, is_known = (
            self._resembles(candidate),
            cells.share_of_given_names([candidate.name]) > 0,
        )
        if is_like and self._shares_a_fact(candidate):
            return None
        if self._is_within(index):
            is_counted = self._candidates[self._core[0]].list_number is not None
            is_alone = len(candidate.row.filled) <= len(candidate.block)
            return None if is_like and not (is_counted and is_alone) else _MAY_LACK_KEY
        if index > self._core[-1]:
            is_footer = any(map(self.follows_gap, range(self._core[-1] + 1, index + 1)))
            return _MAY_LACK_KEY if (is_like and not is_footer) or is_known else NO_KEY
        is_whole = (
            is_like and cells.are_whole_names([candidate.name]) and bool(self._section.header.cells)
        )
        return _MAY_LACK_KEY if is_whole or (is_like and is_known) else NO_KEY

    def _judge_by_form(self, index: int) -> Verdict | None:
        """Judge a name that nothing vouches for. Titles and footers stand at the ends."""
        candidate, row = self._candidates[index], self._candidates[index].row
        if not self._core[0] <= index <= self._core[-1]:
            return NO_NAME
        if index in self._apart and not cells.share_of_given_names([candidate.name]):
            return _UNLIKE
        if index not in (self._core[0], self._core[-1]) and self._is_in_full_row(candidate):
            return None
        is_first = row is self._candidates[self._core[0]].row
        is_apart = self.follows_gap(index + is_first) and not self._has_gaps
        if not self._is_in_full_row(candidate):
            if not is_first and not self._is_after_last_full(index):
                return None
            is_like = self._resembles(candidate)
            if is_like and is_apart and not is_first and len(candidate.span) < self._section.width:
                return _UNLIKE  # the last line of a grid may hold one pupil
            is_title = is_first and (not is_like or bool(re.search(r"\d", "".join(row.cells))))
            return NO_NAME if is_apart or is_title else _UNLIKE if is_first else None
        if cells.share_of_given_names([candidate.name]) or self._goes_by_codes:
            return None
        if (
            not is_first
            and (figures := self._sums_up(index))
            and figures + self._is_odd(candidate) > 1
        ):
            return NO_NAME if self._is_odd(candidate) else _UNLIKE
        if is_first and self._section.header.cells:
            return None
        is_telling = is_first or len(row.filled) > len(candidate.block)
        is_unlike = (is_telling and self._is_odd(candidate)) or (
            is_first and self._may_be_header(candidate)
        )
        return _UNLIKE if is_unlike or (is_apart and len(self._core) > 2) else None

    @cached_property
    def _apart(self) -> set[int]:
        """Find the headings of a list's parts, or the greeting and the last words of a letter."""
        rows = [[*it] for _, it in groupby(self._core, lambda at: self._candidates[at].row.number)]
        runs: list[list[int]] = []
        for at in self._core:
            runs += [[]] if not runs or self.follows_gap(at) else []
            runs[-1].append(at)
        for heads in (rows[0], [row[0] for row in rows], [run[0] for run in runs]):
            builds = {_build(self._candidates[at].name) for at in heads}
            rest = [_build(self._candidates[at].name) for at in set(self._core) - set(heads)]
            if 1 < len(heads) < len(rest) > max(3, 4 * sum(it in builds for it in rest)):
                return set(heads)
        *short, longest = sorted(runs, key=len)
        is_letter = len(short) < 4 <= len(longest) and all(len(run) < 3 for run in short)
        if is_letter and self._has_gaps and len(rows[0]) == 1 and not self._section.header.cells:
            return set(self._core) - set(longest)
        return set()

    def _sums_up(self, index: int) -> int:
        """Count a row's figures, if each is the sum or the mean of those above it."""
        rows = [self._candidates[at].row for at in self._core if at <= index]
        count = 0
        for at in range(min(len(rows[-1].cells), MOST_COLUMNS)):
            figures = [_figure(row.cell(at)) for row in rows]
            above = [figure for figure in figures[:-1] if figure is not None]
            if (own := figures[-1]) is not None and len(set(above)) > 1:
                if own != sum(above) and abs(own - sum(above) / len(above)) > 0.06:
                    return 0
                count += 1
        return count

    @cached_property
    def _full(self) -> list[int]:
        """In a wide table, the candidates whose rows hold more than a cell."""
        wide = [at for at in self._core if len(self._candidates[at].row.filled) > 2]
        is_wide = 2 * len(wide) > len(self._core)
        return [at for at in self._core if len(self._candidates[at].row.filled) > 1 or not is_wide]

    def _is_in_full_row(self, candidate: Candidate) -> bool:
        return len(candidate.row.filled) > 1 or len(self._full) == len(self._core)

    def _is_after_last_full(self, index: int) -> bool:
        return index > self._full[-1]

    def _may_be_header(self, candidate: Candidate) -> bool:
        """Whether the first row differs from all others, as a header in any language does."""
        others = [self._candidates[at] for at in self._core[1:50]]
        if len(others) < 3 or others[-1].row is candidate.row:
            return False
        stem, column = _stem(candidate.name).strip(), candidate.block[0]
        if stem and not any(other.name.startswith(stem) or _stem(other.name) for other in others):
            return True  # Readers 2
        if "," not in candidate.row.cell(column) and all(
            "," in it.row.cell(column) for it in others
        ):
            return True
        tops_few_values = any(
            cell not in (below := {other.row.cell(at) for other in others})
            and len(below) <= min(2, len(others) / 2)
            for at, cell in enumerate(candidate.row.cells[:MOST_COLUMNS])
            if cell and cells.shape(cell) == "words"
        )
        are_known = cells.share_of_given_names([other.name for other in others]) == 1
        return tops_few_values or (are_known and len(others) > 3)

    def _is_within(self, index: int, margin: int = 0) -> bool:
        return self._core[0] + margin <= index <= self._core[-1] - margin

    def follows_gap(self, index: int) -> bool:
        rows = [
            candidate.row.number for candidate in self._candidates[max(index - 1, 0) : index + 1]
        ]
        return len(rows) == 2 and rows[1] > rows[0] + 1

    @cached_property
    def _has_gaps(self) -> bool:
        """Whether empty rows also stand between pupils, and so set nothing apart."""
        return any(map(self.follows_gap, self._core[2:-1]))

    def _resembles(self, candidate: Candidate) -> bool:
        is_complete = len(candidate.places) >= min(2, len(candidate.block))
        return is_complete and 4 * self._forms[cells.form(candidate.name)] >= len(self._core)

    def _is_odd(self, candidate: Candidate) -> bool:
        """Whether a name is built in another way than all the others, whatever its script."""
        own = cells.form(candidate.name)
        builds = Counter(form[1:] for form in self._forms.elements())
        is_foreign = is_cjk(candidate.name) != is_cjk(
            self._candidates[self._core[len(self._core) // 2]].name
        )
        is_unique = builds[own[1:]] == 1 and len(builds) == 2 and len(self._core) > 3
        return is_unique and not is_foreign

    def _shares_a_fact(self, candidate: Candidate) -> bool:
        """Whether a row has something that the pupils have in common, such as their class."""
        return any(
            not cell.isdigit()
            and any(self._candidates[other].row.cell(at) == cell for other in self._core[:50])
            for at in candidate.span[:MOST_COLUMNS]
            if at not in candidate.block and (cell := candidate.row.cell(at))
        )
