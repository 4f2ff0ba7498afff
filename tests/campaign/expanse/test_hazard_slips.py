import pytest

import gmkit as gm


@pytest.mark.parametrize(("slip", "meant"), [("defened", "deafened"), ("wonded", "wounded")])
def test_a_slip_for_a_standard_condition_is_refused_at_once(slip, meant):
    with pytest.raises(gm.GmkitError, match=f"Did you mean '{meant}'"):
        gm.Hazard("Bang", "minor", conditions=slip)


@pytest.mark.parametrize("own", ["strained", "undead", "dazed"])
def test_an_adventures_own_condition_may_look_like_a_standard_one(own):
    bang = gm.Hazard("Bang", "minor", conditions=own)
    rules = {"conditions": {own: -1}}
    adventure = gm.Adventure("Night", party=gm.Character("Ada"), hazards=bang, house_rules=rules)
    assert list(gm.Campaign(adventure).expose("Ada", "Bang").conditions) == [own]


def test_the_odds_of_a_hazard_leave_out_whoever_has_left_it():
    smoke, party = gm.Hazard("Smoke", "minor", rounds=3), map(gm.Character, ["Ada", "Bo"])
    game = gm.Campaign(gm.Adventure("Night", party=list(party), hazards=smoke))
    game.expose(["Ada", "Bo"], "Smoke")
    game.leave("Ada", "Smoke")
    assert list(game.hazard_odds("Smoke").table.index) == ["Bo"]
    game.leave("Bo", "Smoke")
    with pytest.raises(gm.GmkitError, match="everyone here has spotted it or left it"):
        game.hazard_odds("Smoke")
    game.end_hazard("Smoke")
    assert list(game.hazard_odds("Smoke").table.index) == ["Ada", "Bo"]
