import pytest

from core.packs.art.kit import Actor, figures
from core.packs.art.skeleton import SOLE, pose_skeleton, reach


def test_every_build_touches_the_floor_in_every_pose_that_is_not_seated():
    poses = [name for name, pose in figures().poses.items() if not pose.seated]
    for build in figures().builds.values():
        for pose in poses:
            bones = pose_skeleton(Actor("mina", (0, 0), pose), build, facing=1)
            lowest = max(point.imag for leg in bones.legs for point in leg)
            assert lowest + SOLE * build.girth == pytest.approx(0), pose


@pytest.mark.parametrize("facing", [1, -1])
def test_a_hand_lands_where_the_card_puts_it(facing):
    actor = Actor("mina", (300, 400), size=2, far=(300 + facing * 120, 140))
    _, far = pose_skeleton(actor, figures().builds["child"], facing).arms
    assert far.end == pytest.approx(60 - 130j)


@pytest.mark.parametrize("target", [60, -60])
def test_an_arm_keeps_its_length_and_its_elbow_hangs_down(target):
    arm = reach(0j, 100, target)
    assert arm.joint == pytest.approx(target / 2 + 40j)


def test_a_place_out_of_reach_is_an_error_rather_than_a_long_arm():
    with pytest.raises(ValueError, match="50 units short"):
        reach(0j, 100, 150)
