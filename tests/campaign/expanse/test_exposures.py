import pytest

import gmkit as gm
from tests.scenes import play


def test_a_category_will_do_for_a_hazard():
    game = play()
    assert game.expose("Ada", "Moderate", dice=[3, 4]).fortune_lost == 6
    assert game.expose("Ada", "moderate", dice=[1, 1]).round == 1
    with pytest.raises(gm.GmkitError, match="No hazard named 'Breech'"):
        game.expose("Ada", "Breech")


def test_a_hazard_of_the_adventure_comes_before_the_category_of_its_name():
    game = play()
    game.improvise(gm.Hazard("Major", "minor"))
    assert game.expose("Ada", "major", dice=[4]).total == 4


def test_an_alarm_does_no_damage_and_still_gives_its_conditions(ada):
    alarm, game = gm.Hazard("Alarm", conditions="deafened", effect="Guards come."), play()
    game.improvise(alarm)
    hit = game.expose("Ada", "Alarm")
    assert (hit.total, hit.fate, hit.conditions) == (0, "unharmed", ["deafened"])
    assert "Guards come." in hit._repr_html_()
    assert "No damage" in alarm._repr_html_()
    assert alarm.odds(ada)["Ada"]["unharmed"] == 1
    with pytest.raises(gm.GmkitError, match="no damage in round 1"):
        game.expose("Ada", "Alarm", dice=[3])


def test_a_hazard_may_begin_with_a_harmless_round():
    fuse = gm.Hazard("Fuse", ["none", "major"])
    assert [len(fuse.roll(round=number).dice) for number in (1, 2)] == [0, 3]


def test_a_hazard_gives_its_conditions_once_for_each_exposure():
    game = play()
    game.improvise(gm.Hazard("Shards", conditions="injured", rounds=3))
    for number in (None, 1, None, None):
        assert game.expose("Ada", "Shards", round=number).conditions == ["injured"]
    assert game.expose("Ada", "Shards").conditions == ["wounded"]


def test_an_npc_suffers_a_hazard_and_gets_out_of_it():
    game = play()
    game.improvise(gm.NPC("Tough", fortune=9))
    hit = game.expose("Tough", "Burn", dice=[4])
    assert (hit.fortune, sorted(hit.conditions)) == (5, ["deafened", "fatigued"])
    assert "no longer" in game.end_hazard("Burn")._repr_html_()


def test_someone_who_is_elsewhere_cannot_spot_a_hazard():
    game = play()
    game.split("Bo")
    with pytest.raises(gm.GmkitError, match="Ada is not here"):
        game.spot("Ada", "Breach")
