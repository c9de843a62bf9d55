"""The year's plan to hand in: its words, for the screen and for the Word file."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from datetime import date
from typing import NamedTuple

from core.language import Language, translate
from core.lessons.year import Year
from core.packs.built_in import built_in_packs
from core.packs.lesson import COMPETENCIES


class PlanLine(NamedTuple):
    number: str  # empty for a lesson of another course
    title: str
    goal: str
    competency: str
    days: str


@dataclass(frozen=True)
class PlanText:
    title: str
    summary: str
    columns: list[str]
    lines: list[PlanLine]
    coverage: list[tuple[str, str]]  # each competency, with the numbers of its lessons
    mornings: str


def plan_text(year: Year, language: Language) -> PlanText:
    """Word a year's plan. It names no pupil, even where the teacher's own words do."""

    def t(key: str, **values: object) -> str:
        return translate(key, language, **values)

    def line(position: int) -> PlanLine:
        lesson, days = year.lessons[position]
        plain: Callable[[str], str] = (
            str if lesson.course in built_in_packs() else year.pupils.blanked
        )
        return PlanLine(
            str(position + 1) if position < year.count else "",
            plain(lesson.title[language]),
            plain(lesson.goal[language]),
            lesson.competency[language],
            ", ".join(t("year.day", day=day) for day in days),
        )

    course = [*enumerate((lesson for lesson, _ in year.lessons[: year.count]), start=1)]
    numbers = {
        each: ", ".join(str(number) for number, lesson in course if each in lesson.competencies)
        for each in COMPETENCIES
    }
    taught = sum(bool(days) for _, days in year.lessons[: year.count])
    title = year.pupils.blanked(year.course[language])
    return PlanText(
        t("year.title", group=year.pupils.blanked(year.group.name)),
        t("year.summary", course=title, taught=taught, count=year.count),
        [t(f"year.column_{each}") for each in ("number", "lesson", "competency", "days")],
        [*map(line, range(len(year.lessons)))],
        [(t(f"unit.competency_{each}"), listed) for each, listed in numbers.items() if listed],
        mornings_text(year.mornings, language),
    )


def mornings_text(days: Sequence[date], language: Language) -> str:
    if not days:
        return ""
    first, last = (translate("record.day", language, day=days[at]) for at in (0, -1))
    period = first if first == last else translate("year.from_to", language, first=first, last=last)
    return translate("year.mornings", language, count=len(days), period=period)
