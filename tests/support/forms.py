"""Fill in the form for a round's hands on a `Screen`, and read the totals."""

from tests.support.markup import parse, select


def enter_hands(screen, *hands, form="enter", knocker=None):
    """One hand a field. `form` is "enter" or "correct"."""
    key = f"hands_{screen.query['session']}_{form}"
    fields = select(parse(screen.data(key)["markup"]), ".hands input")
    typed = {field.get("name"): str(hand) for field, hand in zip(fields, hands, strict=True)}
    screen.answer(key, "saved", {"hands": typed, "knocker": knocker, "attempt": 1})


def totals(screen):
    return [int(total) for total in screen.texts(".totals td")]


def result(screen):
    """Read the text of the result that is there to share."""
    return screen.find(".shared-result img")[0].get("alt")
