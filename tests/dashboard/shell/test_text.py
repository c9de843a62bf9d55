import pytest

from dashboard.shell.text import literal

JOINER = "\u2060"


@pytest.mark.parametrize(
    ("text", "markdown"),
    [
        ("Who starts? Ana, Ben (or Cy).", "Who starts? Ana, Ben (or Cy)."),
        ("*Mia* <b>_x_</b>", r"\*Mia\* \<b\>\_x\_\</b\>"),
        ("![a](b) `c` $d$ &amp;", r"!\[a\](b) \`c\` \$d\$ \&amp;"),
        ("1. Mia\n- Ben\n# Cy", "1\\. Mia\n\\- Ben\n\\# Cy"),
        ("WWW.a.example", f"WWW{JOINER}.a.example"),
        ("http://a a@b.c :smile: 9:40", f"http:{JOINER}//a a{JOINER}@b.c :{JOINER}smile: 9:40"),
    ],
)
def test_markup_is_disarmed_and_plain_punctuation_is_left_alone(text, markdown):
    assert literal(text) == markdown
