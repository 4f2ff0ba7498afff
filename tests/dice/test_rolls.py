import random

import pytest

import gmkit as gm


@pytest.mark.parametrize(
    ("notation", "faces", "total"),
    [
        ("3d6+2", [1, 2, 3], 8),
        ("3D6 - 1", [1, 2, 3], 5),
        ("3d6 − 1", [1, 2, 3], 5),
        ("d10", [10], 10),
        ("2d6+1d4", [6, 6, 4], 16),
        ("2d6-1d4", [6, 6, 4], 8),
        ("4d6kh3", [1, 6, 2, 5], 13),
        ("4d6kl1", [3, 6, 2, 5], 2),
        ("4d6dl1", [1, 6, 2, 5], 13),
        ("d%", [100], 100),
        (" 2 d6 + -1 ", "3, 4", 6),
        ("7", [], 7),
    ],
)
def test_notation_reads_as_people_type_it(notation, faces, total):
    assert gm.roll(notation, dice=faces).total == total


@pytest.mark.parametrize(
    ("notation", "cause"),
    [
        ("1 0d6", "Cannot read"),
        ("", "Cannot read"),
        ("3d6+", "Cannot read"),
        ("2d6*2", r"at '\*2'"),
        ("0d6", "no dice"),
        ("1d0", "0 sides"),
        ("4d6kh5", "keeps 5 of 4"),
        ("1001d6", "at most 1,000"),
        ("600d6+600d6", "at most 1,000"),
        ("1d1001", "1 to 1,000"),
        ("1+" * 250 + "1", "limit is 500"),
    ],
)
def test_bad_notation_is_refused_with_its_cause(notation, cause):
    with pytest.raises(gm.GmkitError, match=cause):
        gm.roll(notation)


@pytest.mark.parametrize(
    ("faces", "cause"),
    [([1, 2, 7], "d6 cannot show 7"), ([0, 1, 2], "cannot show 0"), (11, "not their total")],
)
def test_faces_that_the_dice_cannot_show_are_refused(faces, cause):
    with pytest.raises(gm.GmkitError, match=cause):
        gm.roll("3d6", dice=faces)


def test_a_seed_repeats_rolls_and_leaves_the_global_generator_alone():
    before = random.getstate()
    gm.seed(7)
    first = gm.roll("30d6").dice
    gm.seed(7)
    assert gm.roll("30d6").dice == first
    assert gm.roll("30d6").dice != first
    assert random.getstate() == before


def test_every_face_comes_up_about_equally_often():
    gm.seed(1)
    faces = [face for _ in range(6) for face in gm.roll("1000d6").dice]
    assert all(900 < faces.count(face) < 1100 for face in range(1, 7))
