"""What a row says beside the name: that it is an adult's, or that the pupil has left."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from functools import lru_cache

from core.files.roster import cells
from core.files.roster.candidates import Candidate
from core.files.roster.reasons import ADULT, DEPARTED, MOST_COLUMNS, Verdict
from core.files.roster.words import NAME_KINDS, is_cjk, is_one_of, mentions, words_of
from core.files.shapes import has_date

_MOST_REMARKS = 200  # different ones; a column with more holds ids or addresses


class Facts:
    """Reads a row's other cells for a role, or for word that the pupil has left."""

    def __init__(self, candidates: Sequence[Candidate]) -> None:
        self._candidates = candidates
        self._columns: dict[int, Counter[str]] = {}
        for candidate in candidates[:1]:
            self._kinds = candidate.section.kinds
            for at in candidate.span[:MOST_COLUMNS]:
                kind = self._kinds.get(at)
                if at not in candidate.block and kind in (None, "role", "status", "notes"):
                    values = Counter(each.row.cell(at) for each in candidates)
                    if kind or len(values) <= _MOST_REMARKS:
                        self._columns[at] = values
        self._usual = {at: values.most_common(1)[0] for at, values in self._columns.items()}
        self._dated_notes = sum(has_date(candidate.note) for candidate in candidates)
        self._roles = {
            at: pupils
            for at in self._columns
            if 3 * (pupils := self._as_pupils(at)).total() >= len(candidates)
            or self._kinds.get(at) == "role"
            or mentions("pupils", self._usual[at][0])
        }

    def _as_pupils(self, at: int) -> Counter[str]:
        """Count a column's words for a pupil, also in another gender: uczeń and uczennica."""
        common = dict(self._columns[at].most_common(4))
        stems = tuple(it[: max(4, len(it) - 1)] for it in common if is_one_of("pupils", it))
        return Counter({it: count for it, count in common.items() if it.startswith(stems)})

    def judge(self, candidate: Candidate) -> Verdict | None:
        found = list(filter(None, self._findings(candidate)))
        return min(found, key=lambda verdict: verdict.is_doubt, default=None)

    def _findings(self, candidate: Candidate) -> Iterator[Verdict | None]:
        if candidate.note:
            is_adult = mentions("adults", candidate.note) and len(words_of(candidate.note)) < 3
            is_rare = 2 * self._dated_notes <= len(self._candidates)
            yield ADULT if is_adult else _leaving(candidate.note, is_remark=True, is_rare=is_rare)
        for at in self._columns:
            cell, (usual, count) = candidate.row.cell(at), self._usual[at]
            if not cell or cell.isdigit():
                continue
            kind = self._kinds.get(at)
            is_rare = 2 * count >= len(self._candidates) and cell != usual and not has_date(usual)
            if at in self._roles:
                yield self._role(cell, at)
            left = candidate.row.cell(at - 1) if at - 1 in self._columns else ""
            if is_rare and cells.shape(cell) == "date" and not cells.is_value(left):
                cell = f"{left} {cell}"  # what happened, and when
            yield _leaving(cell, kind in ("status", "notes"), is_rare or kind == "notes")
            is_exception = usual not in ("", cell) and count >= max(2, 0.6 * len(self._candidates))
            if is_exception and kind == "status" and not mentions("staying", cell):
                yield Verdict("departed", True, cell)
            if is_exception and kind is None and self._is_set_apart(candidate, at):
                yield Verdict("role", True, cell)

    def _role(self, cell: str, at: int) -> Verdict | None:
        """Where the pupils are called pupils, whoever is called something else is none."""
        pupils, doubt = self._roles[at], Verdict("role", True, cell)
        if cell in pupils or mentions("pupils", cell) or mentions("offices", cell):
            return doubt if mentions("adults", cell) else None  # a student teacher
        if mentions("adults", cell):
            return ADULT
        if any(not mentions("offices", each) for each in pupils):
            return ADULT if self._columns[at][cell] <= max(1, pupils.total() / 3) else doubt
        usual, count = self._usual[at]
        is_exception = usual not in ("", cell) and count >= max(2, 0.6 * len(self._candidates))
        return doubt if is_exception else None

    def _is_set_apart(self, candidate: Candidate, at: int) -> bool:
        """Whether the few rows that differ stand together at one end, as the staff's do."""
        usual, count = self._usual[at]
        if (
            cells.shape(usual) != "words"
            or is_one_of("sexes", usual)
            or len(usual) < 3 - is_cjk(usual)
        ):
            return False
        ends = self._candidates[:count], self._candidates[-count:]
        is_block = any(all(each.row.cell(at) == usual for each in end) for end in ends)
        # In a short list that is often chance, so a header that names the pupils outweighs it.
        least = 7 if NAME_KINDS & set(self._kinds.values()) else 3
        is_few = count >= max(least, 0.7 * len(self._candidates))
        return is_block and is_few and bool(candidate.section.header.cells)


@lru_cache(maxsize=8192)
def _leaving(remark: str, is_remark: bool, is_rare: bool) -> Verdict | None:
    """Judge a remark. In any language, one with a date that few others have may be a departure."""
    if len(remark) > 200:
        return None
    words = [word for word in words_of(remark) if not word.isdigit()]
    has_digits = bool(re.search(r"\d", remark))
    if not mentions("departed", remark):
        is_dated = has_date(remark) and (bool(words) or len(remark) > 7)
        is_doubt = is_rare and is_dated and not mentions("staying", remark) and "@" not in remark
        return Verdict("departed", True, remark) if is_doubt else None
    rest = [
        word for word in words if not is_one_of("departed", word) and word not in "년월일年月日"
    ]
    is_only_that = not rest or is_one_of("departed", remark)
    if (is_only_that and is_remark) or (has_digits and (is_only_that or not is_cjk(rest[0]))):
        return DEPARTED
    is_about_a_hand = words[0] == "left" and not is_remark
    return None if is_about_a_hand or "-" in remark else Verdict("departed", True, remark)
