"""A group's record for a head teacher and parents: its words, and the printable page."""

from dataclasses import dataclass

from markupsafe import Markup

from core.language import Language, translate
from core.packs.built_in import built_in_deck, built_in_packs
from core.review.class_record import ClassRecord
from core.review.history import History
from core.review.meetings import Meeting
from dashboard.drawing.paper import page
from dashboard.review.charts.answer import Answer, listed
from dashboard.review.charts.plain import plain_charts
from dashboard.review.charts.static import as_svg
from dashboard.review.paper.plan import mornings_text

_TITLES_LISTED = 8


@dataclass(frozen=True)
class MeetingLine:
    day: str
    title: str
    goal: str
    competency: str
    present: str
    told: str
    stories: str
    names: str  # empty unless they were asked for


@dataclass(frozen=True)
class RecordText:
    """Everything that the page and the Word file say, so that the two cannot differ."""

    title: str
    period: str
    about: str
    columns: list[str]
    lines: list[MeetingLine]
    mornings: str
    comment: list[str]


def record_text(record: ClassRecord, language: Language, *, names: bool = False) -> RecordText:
    """Word a record. Only `names` lets in who was there, and the titles of the host's own cards."""
    meetings = record.meetings
    first, last = (translate("record.day", language, day=record.days[n]) for n in (0, -1))
    period = "record.one_day" if first == last else "record.period"
    begun = sum(each.only_begun for each in meetings)
    counts = [("record.lessons_had", len(meetings) - begun), ("record.lessons_begun", begun)]
    held = ", ".join(translate(key, language, count=count) for key, count in counts if count)
    held = held or translate("year.mornings_heading", language)
    return RecordText(
        translate("record.title", language, group=record.group),
        translate(period, language, first=first, last=last, lessons=held),
        translate("record.about_pair" if record.history.of_a_pair else "record.about", language),
        [
            translate(f"record.column_{column}", language)
            for column in ("day", "lesson", "present", "stories")
        ],
        [_line(each, record, language, names) for each in meetings],
        mornings_text(record.mornings, language),
        record.comment.splitlines(),
    )


def record_charts(record: ClassRecord, language: Language) -> list[Answer]:
    return plain_charts(record.history, record.meetings, language)


def record_html(record: ClassRecord, language: Language, *, names: bool = False) -> bytes:
    """Lay out the record as a page that stands alone and prints on A4 or Letter."""
    answers = record_charts(record, language)
    drawings = as_svg([each.chart for each in answers if each.chart is not None])
    return page(
        "review/paper/record.html",
        language,
        *("drawing/palette", "review/meetings", "review/record"),
        record=record_text(record, language, names=names),
        charts=zip(answers, map(Markup, drawings), strict=True),  # Vega has escaped their text
    ).encode()


def _line(held: Meeting, record: ClassRecord, language: Language, names: bool) -> MeetingLine:
    history = record.history
    title, goal = translate("record.game", language), translate("record.game_goal", language)
    competency = ""
    if lesson := held.lesson:
        title, goal = lesson.numbered[language], lesson.goal[language]
        if not (names or lesson.course in built_in_packs()):
            title, goal = record.pupils.blanked(title), record.pupils.blanked(goal)
        if lesson.competencies:
            competency = translate("record.competency", language, competency=lesson.competency)
    if held.only_begun:
        title = translate("record.begun", language, lesson=title)
    known = {player: each for player, each in held.people.items() if each.name and names}
    there = ", ".join(sorted(history.names_of(known, language).values(), key=str.casefold))
    return MeetingLine(
        translate("chart.day", language, day=held.day),
        title,
        goal,
        competency,
        present=translate("record.present", language, count=len(held.people)),
        told=translate(
            "record.told" if held.stories else "record.none_entered",
            language,
            count=len(held.stories),
        ),
        stories=_stories(held, history, language, names),
        names=translate("record.names", language, names=there) if there else "",
    )


def _stories(held: Meeting, history: History, language: Language, names: bool) -> str:
    """List a meeting's cards. The title of one of the host's own may name a child."""
    own = translate("record.own_cards", language)
    titles = dict.fromkeys(
        history.cards[card].title[language] if names or card in built_in_deck() else own
        for card in held.cards
        if card in history.cards
    )
    if held.stories and not titles:
        return translate("record.paper_cards", language)
    return listed(list(titles), _TITLES_LISTED, "record.more_stories", language, " · ")
