"""Class lists of known pupils, each with a few of the oddities that real ones have."""

from dataclasses import dataclass, field
from itertools import permutations, zip_longest

GIVEN = [
    "Wren",
    "Cosmo",
    "Odile",
    "Bram",
    "Isolde",
    "Kit",
    "Tamsin",
    "Ivo",
    "Maren",
    "Remy",
    "Juno",
    "Piran",
    "Hollis",
    "Dara",
    "Fenn",
    "Zoë",
    "José",
    "Chloé",
    "Søren",
    "Mei",
    "Kofi",
    "Anouk",
    "Tariq",
    "Yara",
    "Emeka",
    "Linnea",
    "Rafferty",
    "Sunniva",
    "Oisín",
    "Thea",
]
FAMILY = [
    "Lind",
    "Ho",
    "Farrow",
    "Kestrel",
    "Vane",
    "Harrow",
    "O'Quill",
    "Núñez",
    "Okafor",
    "Brandt",
    "Page",
    "Ledbury",
    "Ash-Moor",
    "Thornby",
    "Vasko",
    "Quellin",
    "Müller",
    "Park",
    "Young",
    "Hall",
    "Best",
    "Day",
    "Rivers",
    "Castellanos",
]
KOREAN = list(permutations("가온새봄하람도윤슬솔결서준민지", 2))
WORDS = {
    "en": {
        "name": ["Name", "Student", "Pupil name", "Full Name"],
        "facts": ["No", "Gender", "Date of birth", "Email", "Table"],
        "sexes": ["M", "F"],
        "title": [
            "Class list 4B",
            "Oakhill Primary School",
            "2026 Autumn term",
            "Mrs Penn's class",
        ],
        "total": ["Total: {}", "{} pupils", "Printed 02/09/2026", "Page 1 of 1"],
        "letter": [("Good morning", "Thanks!"), ("Hi Jo, here they are:", "Best wishes")],
        "parts": [("Boys", "Girls"), ("Table 1", "Table 2"), ("Group A", "Group B")],
        "remarks": ["new", "glasses", "nut allergy"],
        "notes": ("Notes", "left"),
        "role": ("Role", "Student", "Teacher"),
    },
    "ko": {
        "name": ["이름", "성명", "성 명", "학생명"],
        "facts": ["번호", "성별", "생년월일", "이메일", "모둠"],
        "sexes": ["남", "여"],
        "title": ["4학년 2반 명단", "가람초등학교", "2026학년도 학급 명렬표", "담임: 문해솔"],
        "total": ["총 {}명", "합계 {}", "출력일 2026.09.02.", "이하 여백"],
        "letter": [("안녕하세요", "감사합니다"), ("명단 보내 드립니다.", "고맙습니다!")],
        "parts": [("남학생", "여학생"), ("1모둠", "2모둠")],
        "remarks": ["반장", "전입", "안경"],
        "notes": ("비고", "전출"),
        "role": ("구분", "학생", "교사"),
    },
}


@dataclass
class ClassList:
    names: list
    words: dict
    header: list  # empty if it has none
    rows: list
    at: int  # the name's first column
    spare: list  # the cells of somebody who is not in the class
    above: list = field(default_factory=list)
    below: list = field(default_factory=list)

    def table(self):
        return [*self.above, *[self.header] * bool(self.header), *self.rows, *self.below]


def clean_list(chance):
    language, size = chance.choice(["en", "en", "ko"]), chance.randint(6, 29)
    words = WORDS[language]
    if language == "ko":
        given = map("".join, chance.sample(KOREAN, size + 1))
        people = [(it, chance.choice("김김이이박최정강조윤장임")) for it in given]
        names = [family + given for given, family in people]
    else:
        people = [(given, chance.choice(FAMILY)) for given in chance.sample(GIVEN, size + 1)]
        names = [f"{given} {family}" for given, family in people]
    titles, cells = [chance.choice(words["name"])], [[name] for name in names]
    style = chance.choice(["whole", "whole", "given", "halves", "comma"])
    if style == "given" and language == "en":
        names = [given for given, _ in people]
        cells = [[name] for name in names]
    elif style == "halves":
        titles = ["성", "이름"] if language == "ko" else ["Surname", "First name"]
        cells = [[family, given] for given, family in people]
    elif style == "comma" and language == "en":
        cells = [[f"{family}, {given}"] for given, family in people]
    facts = [
        lambda at: str(at + 1),
        lambda _: chance.choice(words["sexes"]),
        lambda _: f"2016-{chance.randint(1, 12):02}-{chance.randint(1, 28):02}",
        lambda at: f"p{at}@school.example",
        lambda at: str(at % 5 + 1),
    ]
    kept = [at for at in range(5) if chance.random() < 0.35]
    first, last = [at for at in kept if not at], [at for at in kept if at]
    rows = [
        [*(facts[it](at) for it in first), *own, *(facts[it](at) for it in last)]
        for at, own in enumerate(cells)
    ]
    header = [*(words["facts"][it] for it in first), *titles, *(words["facts"][it] for it in last)]
    has_header = style == "halves" or chance.random() < 0.7
    return ClassList(names[:-1], words, header * has_header, rows[:-1], len(first), rows[-1])


def remarks(chance, it):
    for row in chance.sample(it.rows, 2):
        row[it.at] += f" ({chance.choice(it.words['remarks'])})"


def bullets(chance, it):
    mark = chance.choice(["- ", "• ", "{}. ", "{}) ", "☐ "])
    for number, row in enumerate(it.rows, start=1):
        row[0] = row[0] if it.at else mark.format(number) + row[0]


def stray_spaces(chance, it):
    for row in chance.sample(it.rows, 3):
        row[it.at] = chance.choice([" {}", "{}  ", "{}\u00a0", "\u200b{}"]).format(row[it.at])


def one_has_left(chance, it):
    title, left = it.words["notes"]
    it.header += [title] * bool(it.header)
    it.rows = [[*row, ""] for row in it.rows]
    it.rows.insert(chance.randrange(len(it.rows)), [*it.spare, left])
    it.spare = [*it.spare, ""]


def teacher(chance, it):
    title, pupil, adult = it.words["role"]
    it.header += [title] * bool(it.header)
    it.rows = [[*row, pupil] for row in it.rows]
    it.rows.insert(chance.choice([0, len(it.rows)]), [*it.spare, adult])


def side_by_side(_chance, it):
    half = (len(it.rows) + 1) // 2
    if it.header:
        pairs = zip_longest(it.rows[:half], it.rows[half:], fillvalue=[])
        it.header, it.rows = [*it.header, "", *it.header], [[*a, "", *b] for a, b in pairs]


def header_again(_chance, it):
    if it.header and "" not in it.header:
        it.rows.insert(4, it.header)


def subheadings(chance, it):
    first, second = chance.choice(it.words["parts"])
    it.rows = [[first], *it.rows[:3], [second], *it.rows[3:]]


def empty_rows(chance, it):
    for _ in range(chance.randint(1, 4)):
        it.rows.insert(chance.randrange(len(it.rows) + 1), [])


def title(chance, it):
    lines = chance.sample(it.words["title"], chance.randint(1, 2))
    it.above += [[line] for line in lines] + [[]] * chance.randint(0, 1)


def footer(chance, it):
    line = chance.choice(it.words["total"]).format(len(it.names))
    it.below += [[]] * chance.randint(0, 1) + [[line]]


def letter(chance, it):
    opening, closing = chance.choice(it.words["letter"])
    it.above.insert(0, [opening])
    it.below.append([closing])


def indented(_chance, it):
    it.header, it.rows = it.header and ["", *it.header], [["", *row] for row in it.rows]


ODDITIES = (
    remarks, bullets, stray_spaces, one_has_left, teacher, side_by_side, header_again, subheadings,
    empty_rows, title, footer, letter, indented,
)  # fmt: skip


def odd_list(chance):
    """Give the pupils' names, and the rows of a list of them."""
    listed = clean_list(chance)
    for oddity in sorted(chance.sample(ODDITIES, chance.randint(1, 3)), key=ODDITIES.index):
        oddity(chance, listed)
    return listed.names, listed.table()
