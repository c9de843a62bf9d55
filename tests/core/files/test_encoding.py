import pytest

from core.engine.refusal import Refusal
from core.files.encoding import decode

MIXED = "Name\r\nZoë\r\nŁukasz\r\n김하람\r\n李\r\n"


@pytest.mark.parametrize("mark", ["", "\ufeff"])
@pytest.mark.parametrize("codec", ["utf-8", "utf-16-le", "utf-16-be", "utf-32-le", "utf-32-be"])
@pytest.mark.parametrize("text", [MIXED, "김하람\n이솔", "Mia\nLeo"])
def test_unicode_is_known_with_or_without_a_mark(text, codec, mark):
    assert decode((mark + text).encode(codec)) == (text, None)


@pytest.mark.parametrize(
    ("codec", "names"),
    [
        ("cp1252", "Änne"),  # also valid CP949
        ("cp1252", "Søren Chloé Núñez O’Harrow"),
        ("cp1252", "João Conceição Anaïs"),
        ("cp949", "이솔"),  # also valid Windows-1252
        ("cp949", "한똠비"),  # not in EUC-KR
        ("mac_roman", "Chloé"),
        ("mac_roman", "María Jürgen Zoë"),
        ("cp850", "Jürgen José François"),
        ("cp1250", "Łukasz Drzewoń"),
        ("cp1250", "Jiří Dvořák"),
        ("iso8859_2", "Šárka Wiśniewski Žofia"),
        ("cp1251", "Иван Мария"),
        ("koi8_r", "Иван Мария"),
        ("cp1253", "Μαρία Νίκος"),
        ("cp1254", "Ayşe Yılmaz Doğan"),
        ("cp1255", "תמר אריאל דוד"),
        ("cp1256", "محمد فاطمة"),
        ("cp932", "佐藤花子 さくら"),
        ("euc_jp", "佐藤花子 さくら"),
        ("gbk", "王伟 李娜"),
        ("big5", "陳怡君 林志豪"),
    ],
)
def test_a_few_names_are_enough_to_tell_a_legacy_encoding(codec, names):
    text = "Name\r\nMia\r\n" + names.replace(" ", "\r\n")
    decoded, guessed = decode(text.encode(codec))
    assert decoded == text
    assert guessed is not None


@pytest.mark.parametrize("text", ["Name\nMia\0\nLeo\n", "Name\r\nMia\0\r\nLeo", "Mia\0\0\0,Leo"])
def test_padding_is_not_mistaken_for_utf_16(text):
    assert decode(text.encode())[0] == text.replace("\0", "")


def test_text_that_was_encoded_twice_is_repaired():
    assert decode("JosÃ©,ZoÃ«".encode())[0] == "José,Zoë"


def test_a_line_added_by_an_older_program_does_not_garble_the_rest():
    assert decode("김하람\nZoë\n".encode() + "José".encode("cp1252"))[0] == "김하람\nZoë\nJosé"


def test_the_user_can_name_the_encoding():
    assert decode("Līga".encode("cp1257"), "cp1257") == ("Līga", None)


@pytest.mark.parametrize("encoding", ["utf-8", "no-such-thing", "hex", "a\0"])
def test_an_encoding_that_does_not_fit_is_refused(encoding):
    with pytest.raises(Refusal) as refused:
        decode("Änne".encode("cp1252"), encoding)
    assert refused.value.code == "table.wrong_encoding"
