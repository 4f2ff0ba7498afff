import pytest

import gmkit as gm
from tests.scenes import play

FAIL = [1, 1, 2]


def test_workers_add_to_one_sum_in_the_time_of_one_roll():
    door = play().project("Door", test="Might TN 11", threshold=10, time=2, deadline=5)
    assert door.work(["Ada", "Bo"], dice={"Ada": [4, 5, 3], "Bo": [3, 4, 6]}).progress == 9
    assert door.status == "under way"
    assert door.work("Ada", dice=[6, 5, 1]).done


def test_a_project_is_late_when_no_more_rounds_fit_until_the_gm_allows_more():
    door = play().project("Door", test="Might TN 11", threshold=5, time=2, deadline=3)
    assert door.work("Ada", dice=FAIL).status == "late"
    with pytest.raises(gm.GmkitError, match="late"):
        door.work("Ada")
    door.adjust(deadline=4, progress=4)
    assert door.work("Ada", dice=[6, 5, 1]).done


@pytest.mark.parametrize(
    ("ours", "theirs", "status"),
    [
        (FAIL, [4, 4, 5], "beaten"),
        ([4, 4, 5], [4, 4, 6], "beaten"),
        ([4, 4, 5], [4, 4, 5], "done"),
        ([4, 4, 4], [4, 4, 4], "under way"),
    ],
)
def test_only_a_faster_rival_wins(ours, theirs, status):
    race = play().project("Race", test="Running TN 11", threshold=5, rival="Clerk")
    assert race.work("Ada", dice=ours, rival_dice=theirs).status == status


def test_fortune_on_the_last_roll_saves_a_late_project():
    game = play()
    door = game.project("Door", test="Might TN 11", threshold=5, deadline=1)
    door.work("Ada", dice=[1, 4, 5])
    game.spend_fortune()
    assert door.status == "done"


def test_a_name_is_free_again_only_when_its_project_is_over():
    game, terms = play(), {"test": "Might TN 11", "threshold": 10}
    door = game.project("Door", **terms)
    door.work("Ada", dice=[6, 5, 4])
    with pytest.raises(gm.GmkitError, match="under way already"):
        game.project("door", **terms)
    door.abandon()
    assert "abandoned" in repr(door)
    assert game.project("Door", **terms).progress == 0
    with pytest.raises(gm.GmkitError, match="Did you mean 'Door'"):
        game.project("Dor")
