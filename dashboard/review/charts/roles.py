"""Did everyone get a turn?"""

from collections.abc import Sequence

import altair as alt

from core.feeling.state import PAIR
from core.language import Language, translate
from core.review.history import History
from core.review.roles import PAIR_ROLES, ROLES, Role, roles_held
from dashboard.drawing import chart_style as style
from dashboard.drawing.chart_style import Datum, Size
from dashboard.review.charts.answer import Answer, listed

_NAMES_LISTED = 8
_ACROSS = range(9, 33)


def turn_taking(
    history: History,
    language: Language,
    size: Size,
    *,
    names: bool = True,
    always_across: bool = False,
) -> Answer:
    """Answer who has held which role. Without `names` there is only the sentence."""
    question = translate("chart.question_roles", language)
    held, nobody = roles_held(history, language), "chart.roles_nobody_waits"
    if not (held and history.turns):
        return Answer(question, translate(nobody if history.turns else "chart.no_turns", language))
    due = [name for name, roles in held.items() if not roles["protagonist"]]
    everyone = {1: nobody, PAIR: "chart.roles_both"}.get(len(held), "chart.roles_everyone")
    sentence = translate(
        "chart.roles_not_yet" if due else everyone,
        language,
        players=len(held),
        done=len(held) - len(due),
        least=min(roles["protagonist"] for roles in held.values()),
    )
    if history.some_turns_only:
        sentence = f"{translate('chart.roles_narrowed', language)} {sentence}"
    basis = translate("chart.roles_basis", language, turns=len(history.turns))
    if any(table.session.way == "teams" for table in history.tables):
        basis += " " + translate("chart.roles_teams", language)
    if not names:
        return Answer(question, sentence, basis)
    if due:
        sentence += " " + translate(
            "chart.roles_due",
            language,
            names=listed(due, _NAMES_LISTED, "chart.more_names", language),
        )
    rows = [
        {"player": name} | {role: roles[role] for role in ROLES} for name, roles in held.items()
    ]
    chart = _grid(rows, PAIR_ROLES if history.of_a_pair else ROLES, language, size, always_across)
    return Answer(question, sentence, basis, rows, chart)


def _grid(
    rows: Sequence[Datum],
    shown: Sequence[Role],
    language: Language,
    size: Size,
    always_across: bool,
) -> alt.LayerChart:
    titles = {role: style.column_title(role, language) for role in shown}
    cells = [
        {"player": row["player"], "role": title, "count": row[role]}
        | {"colour": style.PALE_TEAL if row[role] else _none_yet(role)}
        for row in rows
        for role, title in titles.items()
    ]
    # Names run across while they fit, so that a class is seen at a glance.
    across = always_across or len(rows) in _ACROSS
    on_top = {"orient": "top", "title": None}
    players = {"field": "player", "type": "nominal", "sort": None, "scale": {"paddingInner": 0.08}}
    roles = players | {"field": "role"}
    if across:
        slant = {
            "labelAngle": -55,
            "labelLimit": 7 * size.font,
            "labelFontSize": size.font - 1,
            "labelBaseline": "middle",
        }
        x, y = players | {"axis": on_top | style.SLANTED | slant}, roles
    else:
        x, y = roles | {"axis": on_top | {"labelAngle": 0}}, players
    grid = alt.Chart(style.source(cells)).encode(
        x=x, y=y | {"title": None}, tooltip=style.tooltips(language, "player", "role", count=",")
    )
    layers = [
        grid.mark_rect(cornerRadius=3).encode(color=alt.Color("colour:N", scale=None)),
        grid.mark_text(fontSize=size.font - 1).encode(text="count:Q"),
    ]
    lines = 13 if across else 2.5 + len(rows) * (2.2 if len(rows) < _ACROSS.start else 1.5)
    return style.finish(layers, size, height=round(size.font * lines))


def _none_yet(role: str) -> str:
    return style.GOLD if role == "protagonist" else "#F6F8F7"
