import pytest

from core.engine.refusal import Refusal
from core.files.delimited import decode

MIXED = "Name\r\nZoë\r\nŁukasz\r\n김하람\r\n李\r\n"


@pytest.mark.parametrize("mark", ["", "\ufeff"])
@pytest.mark.parametrize("codec", ["utf-8", "utf-16-le", "utf-16-be"])
@pytest.mark.parametrize("text", [MIXED, "이름,번호\n김하람,1\n이솔,2", "Name\nMia\nLeo"])
def test_unicode_is_known_with_or_without_a_mark(text, codec, mark):
    assert decode((mark + text).encode(codec))[0] == text


@pytest.mark.parametrize(
    ("codec", "names"),
    [
        ("cp1252", "Änne"),  # also valid CP949
        ("cp1252", "Søren Chloé Núñez O’Harrow"),
        ("cp1252", "João Conceição Anaïs"),
        ("cp949", "이솔"),  # also valid Windows-1252
        ("cp949", "한똠비"),  # not in EUC-KR
        ("cp1250", "Łukasz Drzewoń"),
        ("cp1251", "Иван Мария"),
        ("cp1254", "Ayşe Yılmaz Doğan"),
        ("cp932", "佐藤花子 さくら"),
        ("gbk", "王伟 李娜"),
    ],
)
def test_a_few_names_are_enough_to_tell_a_legacy_encoding(codec, names):
    text = "Name\r\nMia\r\n" + names.replace(" ", "\r\n")
    assert decode(text.encode(codec))[0] == text


def test_the_user_can_name_the_encoding():
    assert decode("Chloé".encode("mac-roman"), "mac-roman") == ("Chloé", "mac-roman")


@pytest.mark.parametrize("encoding", ["utf-8", "no-such-thing", "hex", "a\0"])
def test_an_encoding_that_does_not_fit_is_refused(encoding):
    with pytest.raises(Refusal) as refused:
        decode("Änne".encode("cp1252"), encoding)
    assert refused.value.code == "table.wrong_encoding"
