"""Fill in our own two forms on a `Screen`, and read what follows from them."""

from tests.support.markup import parse, select


def reveal(screen, *moods):
    """The dials in the form's order, from the protagonist round to the left."""
    players = [seat.get("data-player") for seat in screen.find(".dial-form .seats button")]
    dials = dict(zip(players, moods, strict=True))
    deal = screen.data("dial_form")["turn"]["deal"]
    screen.answer("dial_form", "submit", {"deal": deal, "dials": dials, "reveal": True})


def scores(screen):
    """The leader first."""
    return [row.split(" ", 1)[1] for row in screen.texts(".play-scores tr")]


def enter_hands(screen, *hands, form="enter", knocker=None):
    """One hand a field. `form` is "enter" or "correct"."""
    key = f"hands_{screen.query['session']}_{form}"
    fields = select(parse(screen.data(key)["markup"]), ".hands input")
    typed = {field.get("name"): str(hand) for field, hand in zip(fields, hands, strict=True)}
    screen.answer(key, "saved", {"hands": typed, "knocker": knocker, "attempt": 1})


def totals(screen):
    return [int(total) for total in screen.texts(".totals td")]
