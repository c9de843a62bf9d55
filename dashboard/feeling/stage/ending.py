"""The end: the winner or what all did together, the awards, stories to talk about, what next."""

from collections import Counter
from collections.abc import Sequence

from markupsafe import Markup

from core.feeling import commands as c
from core.feeling.debrief import DebriefTurn, debrief_turns
from core.feeling.finale import Together
from core.feeling.hosting.start import play_again
from core.feeling.wording import award_words, outcome
from core.groups import friends
from core.lessons.taught import lesson_of, phase_of
from core.packs.library import all_cards
from core.store.groups import get_group, kind_of
from dashboard.drawing.pictures import face_url
from dashboard.feeling.markup.debrief import draw_debrief
from dashboard.feeling.markup.result import game_result
from dashboard.feeling.stage.tables import (
    StagedTable,
    all_tables,
    hosted_session,
    opened_table,
    staged_tables,
)
from dashboard.lessons.stage import after_the_lesson, back_into_the_lesson, on_a_phase
from dashboard.share.markup import draw_result
from dashboard.stage.look import Look
from dashboard.stage.orders import Orders, order, show_slide
from dashboard.stage.screen import Control, Screen

ORDERS = Orders()
SLIDES = ("awards", "stories", "last", "result")

_PODIUM_RANKS = (2, 1, 3)  # from left to right
_AT_ONCE = 8  # lanes of the race, and awards


def ending_screen(look: Look) -> Screen:
    """Choose among the screens of a session whose games are all over."""
    tables, slide, page = look.once(staged_tables), look.cues.slide, look.cues.page
    is_taught = lesson_of(look.session) is not None and phase_of(look.session) is None
    awards, stories = _awards(tables), _stories(look)
    if slide == "stories" and page < len(stories):
        return _story_screen(look, stories, page)
    if slide == "result" and page < len(tables):
        return _result_screen(tables, page)
    if slide == "last" or is_taught:
        return _last_screen(look, has_stories=bool(stories))
    in_class = look.session.preset != "game_night"
    onward = on_a_phase(look) or (
        _to(look, "play.debrief", "stories")
        if in_class and stories
        else _to(look, "play.next", "last")
    )
    if slide == "awards" and page < len(awards):
        body = look.render("feeling/stage/awards.html", awards=awards[page])
        on = _to(look, "play.next", "awards", page + 1) if awards[page + 1 :] else onward
        back = _to(look, "play.back", "awards" if page else "", max(0, page - 1))
        return Screen(f"awards {page}", body, on, back)
    on = _to(look, "stage.to_awards", "awards") if awards else onward
    table = opened_table(look)
    reopening = table.back_over("ending") if table else None
    key = f"finale {look.session.id}"
    return Screen(key, _draw_finale(tables), on, reopening, sound="ending")


def table_ending_screen(table: StagedTable) -> Screen:
    """Show how one of several tables has ended."""
    body = _draw_finale([table], awards=next(iter(_awards([table])), []))
    return Screen(table.key("finale"), body, all_tables(table.look), table.back_over("ending"))


@ORDERS.add
def play_once_more(look: Look, *, after: int) -> None:
    session = look.session
    if session.id == after:  # or else another window has just done so
        with look.store.write() as db:
            again = play_again(db, session)
        look.window.session, look.window.table, look.window.drawer = again, None, None


@ORDERS.add
def keep_as_group(look: Look) -> str:
    group = look.store.run(friends.keep_as_group, look.session.id, look.language)
    with look.store.read() as db:
        return look.t("groups.kept", name=get_group(db, group).name)


def _result_screen(tables: Sequence[StagedTable], page: int) -> Screen:
    look, view = tables[page].look, tables[page].view
    card = game_result(view, look.names, look.session.last_day, look.language)
    on = _to(look, "play.next", "result", page + 1) if tables[page + 1 :] else None
    body, back = draw_result(card, look.language), _to(look, "play.back", "last")
    return Screen(f"result {page}", body, on or _to(look, "play.next", "last"), back)


def _to(look: Look, label: str, slide: str, page: int = 0) -> Control:
    return Control(look.t(label), order(show_slide, slide=slide, page=page))


def _stories(look: Look) -> list[DebriefTurn]:
    return debrief_turns(look.once(hosted_session).tables().values())


def _story_screen(look: Look, stories: Sequence[DebriefTurn], page: int) -> Screen:
    with look.store.read() as db:
        cards = all_cards(db, retired_too=True)
    story = draw_debrief(stories[page : page + 1], cards, look.language)
    on = _to(look, "play.next", "stories", page + 1) if stories[page + 1 :] else None
    return Screen(
        f"stories {page}",
        look.render("feeling/stage/stories.html", story=story),
        on or _to(look, "play.next", "last"),
        _to(look, "play.back", "stories" if page else "", max(0, page - 1)),
        title=f"{look.t('play.debrief')} · {page + 1}/{len(stories)}",
    )


def _last_screen(look: Look, *, has_stories: bool) -> Screen:
    session, table = look.session, opened_table(look)
    after = after_the_lesson(look)
    play_on = table.tells(c.PlayOn(table.view.deal)) if table and table.view.may_play_on else None
    with look.store.read() as db:
        kind, is_open = kind_of(db, session.group_id), friends.may_keep(db, session)
        has_result = friends.is_among_friends(db, session)
    body = look.render(
        "feeling/stage/last.html",
        after=after,
        is_taught=lesson_of(session) is not None,
        has_record=kind == "class" and session.preset != "game_night",
        has_result=has_result,
        has_standings=kind == "friends" and has_result,
        may_keep=is_open,
        has_stories=has_stories and session.preset == "game_night",
        play_on=play_on,
    )
    if lesson_of(session):
        home = Control(look.t("play.home"), link="/")
        return Screen("last", body, home, back_into_the_lesson(look), is_last=True)
    again = Control(look.t("play.again"), order(play_once_more, after=session.id))
    return Screen("last", body, again, _to(look, "play.back", ""), is_last=True)


def _awards(tables: Sequence[StagedTable]) -> list[list[tuple[str, str, str]]]:
    """Page the awards of a game at one table."""
    look, given = tables[0].look, tables[0].view.awards if len(tables) == 1 else ()
    worded = [(look.names[each.player], *award_words(each, look.language)) for each in given]
    return [worded[first : first + _AT_ONCE] for first in range(0, len(worded), _AT_ONCE)]


def _draw_finale(
    tables: Sequence[StagedTable], awards: Sequence[tuple[str, str, str]] = ()
) -> Markup:
    look, seen = tables[0].look, tables[0].view
    if len(tables) > 1 or not seen.winners:
        return _draw_together(tables)
    ranked = [each for each in seen.standings if each.points and not each.gone]
    lanes = [(each, seen.laps.get(each.player, [each.points])) for each in seen.standings]
    return tables[0].render(
        "feeling/stage/podium.html",
        headline=outcome(seen, look.names, look.language),
        podium=[(rank, [each for each in ranked if each.rank == rank]) for rank in _PODIUM_RANKS],
        lanes=lanes[:_AT_ONCE],
        longest=max(each.points for each in seen.standings),
        awards=awards,
    )


def _draw_together(tables: Sequence[StagedTable]) -> Markup:
    look, setup = tables[0].look, tables[0].view.setup
    done = sum((table.view.together for table in tables), Together())
    points = sum(table.view.shared_points or 0 for table in tables)
    figures = {"stories": done.stories, "feelings": len(done.moods), "caught": done.caught}
    if not setup.pair:
        figures["protagonists"] = len(done.protagonists)
    has_winners = len(tables) > 1 and not setup.classroom and setup.scoring == "each"
    return look.render(
        "feeling/stage/together.html",
        headline=look.t("game.won_together", points=points) if points else look.t("game.thanks"),
        figures={name: count for name, count in figures.items() if count},
        moods=[(setup.dial.moods[mood], n) for mood, n in Counter(done.moods).most_common()],
        winners=[(table.name, table.instruction) for table in tables] if has_winners else [],
        face_url=face_url,
    )
