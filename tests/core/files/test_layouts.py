"""Lists and sheets whose words the reader does not know, so that their shape must decide."""

import pytest

from core.engine.refusal import Refusal
from core.files.grid import read_grids
from core.files.reading import Choices
from core.files.roster import read_roster
from core.ratatat.score_sheet import read_match
from tests.core.files.answers import is_asked_and_settled, read_class, read_game, results
from tests.core.files.answers import read_match as read_match_totals

GIVEN, FAMILY = ["Wren", "Cosmo", "Odile", "Bram"], ["Lind", "Żak", "Farrow", "Kestrel"]
NAMES = [f"{given} {family}" for given, family in zip(GIVEN, FAMILY, strict=True)]
KOREAN = ["노유찬", "심가은", "박동해", "이수빈"]
JAPANESE = ["梅沢 陽向", "長谷川 さくら", "津田 蒼", "戸田 凛"]


def lines(header, line, values=("", "", "", ""), names=NAMES):
    """A list with a line for each pupil: their number, name, given and family name, and value."""
    pupils = enumerate(zip(names, GIVEN, FAMILY, values, strict=True), start=1)
    return header + "".join(
        f"\n{line}".format(i=i, n=n, g=g, f=f, v=v) for i, (n, g, f, v) in pupils
    )


def read(text, choices=None):
    return read_roster(text.encode(), "list", choices)


@pytest.mark.parametrize(
    "text",
    [
        lines("Poz.;Uczestnik;Obiad", "{i};{n};{v}", ["szkolny", "domowy", "szkolny", "szkolny"]),
        lines("Progr.;Bambino;Genere", "{i};{n};{v}", ["Femmina"] * 3 + ["Maschio"]),
        lines("Name,Lunch", "{n},{v}", ["Hot"] * 3 + ["Packed"]),
        lines("Nr. Name, Vorname Geschl. Geb.", "{i} {f}, {g} {v} 0{i}.02.2016", "mwwm"),
        lines("", "{f}, {g}{v}", ["", ", neu", "", ""]),
        lines("", "{i}. {n}{v}", [" - Lớp trưởng", " ★rep", " ※nuts", " — староста"]),
        lines("", "CM1-0{i} {n}"),
        lines("Nº\nAlumno\nSexo", "{i}\n{f}, {g}\n{v}", "HMHM"),
        lines("Nombre\nApellidos\nGrupo", "{g}\n{f}\n4A"),
        lines("Vorname\nNachname", "{g}\n{f}"),
        "Họ tên,{},{},{},{}\nGiới tính,Nam,Nữ,Nam,Nữ".format(*NAMES),
        lines("", "{i}. {f}, {g}{v}", ",,,."),
        lines("Nom de famille élève;Nom d'usage élève;Prénom élève", "{f};{v};{g}", "L   "),
        "Niño/a,{},{},{},{}\nEdad,8,9,9,8\nComedor,Sí,No,Sí,No".format(*NAMES),
    ],
)
def test_a_list_needs_no_question(text):
    roster = read(text)
    assert (list(roster.names), roster.question) == (NAMES, None)


@pytest.mark.parametrize(
    ("names", "text"),
    [
        (KOREAN, "관찰 기록\n학생,{},{},{},{}\n준비물,○,△,○,○\n발표력,△,○,○,○".format(*KOREAN)),
        (KOREAN, "번호,이름,변동,날짜\n1,{}\n2,{}\n3,한솔,전출,2026.05.11.\n4,{}\n"
         "5,{},전입,2026.06.02.".format(*KOREAN)),
        (JAPANESE, lines("", "320{i}{n}", names=JAPANESE)),
        (JAPANESE, "1 {},2 {},3 {}\n4 {}".format(*JAPANESE)),
        (["梅沢陽向", "津田朝陽"], "姓（漢字）,名（漢字）\n梅沢,陽向\n津田,朝陽"),
        (["Wren Lind", "Bram Ho Jr."], "Last, First\nLind, Wren\nHo, Bram, Jr."),
        (["Wren Lind", "Bram Ho Jr.", "Kit Vane"], "Wren Lind\nBram Ho, Jr.\nKit Vane"),
        (KOREAN, lines("번호,성명", "{i},{n} / {v}", "남여남여", KOREAN)),
        (KOREAN, lines("", "{i}\t{n}\t{v}", "남여남여", KOREAN) + "\n5\t한솔\t여\t전출 5월 2일"),
        ([*KOREAN, "정평균"], lines("", "{i}. {n}", names=KOREAN) + "\n5. 정평균"),
        (KOREAN, lines("우리 반", "310{i} {n}", names=KOREAN)),
        (["김하람(A)", "이솔", "김하람(B)"], "김하람(A)\n이솔\n김하람(B)"),
    ],
)  # fmt: skip
def test_names_stay_whole(names, text):
    roster = read(text)
    assert (list(roster.names), roster.question) == (names, None)


@pytest.mark.parametrize(
    "text",
    [
        lines("Nazwisko opiekuna;Imię opiekuna;Nazwisko dziecka;Imię dziecka", "{v};{v}a;{f};{g}",
              ["Wilk", "Lis", "Baran", "Duda"]),
        "name,enrollment\n{0},{4}\nJo Ek,Mentor\n{1},{4}\n{2},{4}\n{3},{4}"
        .format(*NAMES, "StudentEnrollment"),
        lines("Nom de famille;Prénom principal", "{f};{g}"),
        lines("Adı Soyadı,Durumu\nJo Ek,Ayrıldı (03.11.2026)", "{n},Devam"),
        lines("Imię;Nazwisko;Typ", "{g};{f};{v}", ["uczeń"] * 3 + ["uczennica"]) + "\nJo;Ek;woźny",
        lines("Họ tên,Vai trò", "{n},Học sinh") + "\nJo Ek,Giáo viên",
        lines("Nr.;Name;geb.", "{i};{n};0{i}.02.2016\n;Am Markt 1{i};"),
        lines("role,familyName,givenName", "Student,{f},{g}") + "\nfaculty,Ek,Jo",
        "Dziecko,{},{},{},{}\nPłeć,M,K,M,K".format(*NAMES),
        "Kuvat 4B\n8120 {0},3550 {2},1200 {3}\n4070 {1}".format(*NAMES),
        "{0},{2},{3}\nnr 1,nr 2,nr 3\n\n{1}\nnr 4".format(*NAMES),
        lines("Lesegruppe 2", "{n}"),
        lines("Chess Mates", "{f}, {g}{v}", ["", ", neu", "", ""]),
        lines("Lapsi,Koe,Testi", "{n},{i},{v}", "3524") + "\nKaikki Yhdessä,10,14",
        lines("Nombre,1er Apellido,2º Apellido", "{g},{f},{v}", ["Gil", "Paz", "Rey", "Sanz"]),
        lines("Lapsi,Rooli,Ikä", "{n},Partiolainen,9") + "\nJo Ek,Johtaja,41",
    ],
)  # fmt: skip
def test_a_list_in_doubt_is_settled_by_its_answers(text):
    assert is_asked_and_settled(read_class, text, NAMES)


def test_names_across_that_could_be_anything_are_asked_about():
    text = "모둠원,{},{},{},{}\n역할,이끔이,기록이,칭찬이,지킴이".format(*KOREAN)
    assert is_asked_and_settled(read_class, text, KOREAN)


def test_a_family_name_of_two_words_is_not_taken_for_the_whole_name():
    whole = [f"{name} Văn" for name in NAMES]
    assert is_asked_and_settled(read_class, lines("TT,Họ lót,Tên gọi", "{i},{f} Văn,{g}"), whole)


HANDS = [(7, 12), (15, 4), (2, 8)]
ROUNDS = "".join(f"\n{at},Wren,{a}\n{at},Cosmo,{b}" for at, (a, b) in enumerate(HANDS, start=1))


def totals(text, **choices):
    match = read_match(text.encode(), "match.csv", choices=Choices(**choices))
    return dict(zip(match.names, match.sheet.totals.values(), strict=True))


@pytest.mark.parametrize(
    "text",
    [
        "Erä,Pelaaja,Pisteet" + ROUNDS,
        "Erä,Pelaaja,Pisteet" + ROUNDS + "\nSumma,Wren,24\nSumma,Cosmo,24",
        "Erä,Pelaaja,Pisteet\n1,Wren,7\n,Cosmo,12\n2,Wren,15\n,Cosmo,4\n3,Wren,2\n,Cosmo,8",
        "Pelaaja,Pisteet\nWren,7\nWren,15\nWren,2\nCosmo,12\nCosmo,4\nCosmo,8",
        "Pelaaja,Erä,Pisteet\nWren,1,7\n,2,15\n,3,2\nCosmo,1,12\n,2,4\n,3,8",
        "Kerho\n\n,1판,2판,3판\nWren,7,15,2\nCosmo,12,4,8",
        "게임,Wren,Cosmo\n첫째 판,7,12\n둘째 판,15,4\n셋째 판,2,8",
        "Round,Wren,Cosmo\nStart,0,0\n1,7,12\n2,22,16\n3,24,24\nTotal,24,24",
    ],
)
def test_a_match_needs_no_question(text):
    assert totals(text) == {"Wren": 24, "Cosmo": 24}


@pytest.mark.parametrize(
    "text",
    [
        "Erä,Wren,Cosmo,,Sija,Kuka,Yht.\n1,7,12,,1,Wren,24\n2,15,4,,1,Cosmo,24\n3,2,8",
        "Erä,Wren,Cosmo\nI,7,12\nII,15,4\nIII,2,8",
        "Pöytä,Erä,Wren,Cosmo\n3,1,7,12\n3,2,15,4\n3,3,2,8\n3,4,0,0",
        "Erä,Wren,Cosmo\n1,7,12\n2,15,4\n3,0,0\n2. peli\n1,2,8",
    ],
)
def test_a_match_in_doubt_is_settled_by_its_answers(text):
    assert is_asked_and_settled(read_match_totals, text, [("Wren", 24), ("Cosmo", 24)])


def test_several_columns_that_could_hold_each_players_hands_are_asked_about():
    text = "Erä,Kuka,Käsi,Yht.\n1,Wren,7,7\n1,Cosmo,12,12\n2,Wren,15,22\n2,Cosmo,4,16"
    with pytest.raises(Refusal, match='--column "C"  Käsi'):
        totals(text)
    assert totals(text, column="C") == {"Wren": 22, "Cosmo": 16}


@pytest.mark.parametrize(
    "text",
    [
        "Zug,Karte,Wren,Cosmo\n1,33,1,2\n2,7,6,6\n3,41,8,5",
        "Zug,Karte,Wren,Cosmo\n1,T33,1,2\n2,T7,6,6\n3,T41,8,5",
        "Tag,Zug,Was,Wren,Cosmo\n5.10.,1,Neuer Hund,1,2\n5.10.,2,Kein Bus,6,6\n5.10.,3,Umzug,8,5",
        "Wer,Zug,Gefühl\nWren,1,happy\nCosmo,1,2\nWren,2,sad\nCosmo,2,6\nWren,3,calm\nCosmo,3,5",
    ],
)
def test_the_numbers_of_cards_and_turns_are_no_moods(text):
    known = ("Wren", "Cosmo"), ((0, 1), (5, 5), (7, 4))
    assert known in results(read_game, read_grids(text.encode(), "game.csv"), Choices())
