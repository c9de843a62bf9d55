import pytest

from core.packs.art.drawing import Pen, palette


def test_a_shape_is_filled_unless_its_paint_has_a_width():
    red = palette()["red"]
    assert Pen().draw("red box 1 2 3 4") == f'<rect x="1" y="2" width="3" height="4" fill="{red}"/>'
    assert Pen().draw("red/2%50 M0 0H9") == (
        f'<path d="M0 0H9" fill="none" stroke="{red}" stroke-width="2" opacity="0.5"/>'
    )


def test_plus_lightens_and_minus_darkens():
    shades = [sum(bytes.fromhex(Pen().colour(name)[1:])) for name in ("teal-", "teal", "teal+")]
    assert shades[0] < shades[1] < shades[2]


def test_a_placed_drawing_takes_its_tint_and_repeats_in_a_row():
    svg = Pen().draw("@star 10 20 2 blue flip row=3,30,0")
    assert svg.count(palette()["blue"]) == 3
    assert 'transform="translate(70 20)scale(-2 2)"' in svg


def test_an_outline_keeps_its_width_at_any_size():
    pen = Pen(outline=2)
    assert 'stroke-width="0.5"' in pen.draw("@star 0 0 4")
    assert "stroke" not in pen.draw("@star flat")


@pytest.mark.parametrize(("line", "culprit"), [("red box 1 2", "box 1 2"), ("#f00 M0 0", "#f00")])
def test_a_mistyped_shape_is_named(line, culprit):
    with pytest.raises(ValueError, match=culprit):
        Pen().draw(line)
