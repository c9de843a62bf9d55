"""Table groups from a column of a class list."""

import pytest

from core.files.roster import read_roster
from core.files.roster.table_groups import groupings


def offered(text):
    roster = read_roster(text.encode(), "class.csv")
    assert roster.question is None
    return [
        (
            each.is_likely,
            {name: [roster.names[at] for at in it] for name, it in each.tables.items()},
        )
        for each in groupings(roster, roster.pupils)
    ]


@pytest.mark.parametrize(
    "text",
    [
        "번호,이름,모둠\n1,문시아,2\n2,탁준서,1\n3,진하율,2\n4,표은우,1",
        "모둠,이름\n1,탁준서\n,표은우\n2,문시아\n,진하율",
        "모둠,번호,이름,모둠,번호,이름\n2,1,문시아,2,3,진하율\n1,2,탁준서,1,4,표은우",
        "번호,이름,모둠,번호,이름,모둠\n1,탁준서,1,3,문시아,2\n2,표은우,1,4,진하율,2",
        "번호,1,2,3,4\n이름,문시아,탁준서,진하율,표은우\n모둠,2,1,2,1",
    ],
    ids=["plain", "merged cells", "side by side", "side by side, last", "on its side"],
)
def test_a_column_of_tables_is_found_in_any_layout(text):
    assert offered(text) == [(True, {"1": ["탁준서", "표은우"], "2": ["문시아", "진하율"]})]


def test_an_unknown_header_is_only_offered_and_a_private_one_is_not():
    text = "Name,Sex,Pöytä,Id\nMia,F,Koivu,7\nLeo,M,Koivu,8\nIda,F,Kuusi,9\nKai,M,Kuusi,10"
    assert offered(text) == [(False, {"Koivu": ["Mia", "Leo"], "Kuusi": ["Ida", "Kai"]})]
