"""Improvised steps that name other things, and the names that improvising must spare."""

import pytest

import gmkit as gm


def prep():
    trail = gm.Trail("The hauler")
    trail.lead("The bar")
    party, npcs = gm.Character("Ada Voss"), [gm.NPC("Tough"), gm.NPC("Wick", attitude="open")]
    return gm.Adventure("One night", party=party, npcs=npcs, trails=trail)


def test_an_improvised_npc_holds_an_improvised_clue(tmp_path):
    game = gm.Campaign(prep(), tmp_path / "crew.gmkit")
    made = game.improvise(gm.NPC("Sam Hill", attitude="neutral"))
    game.improvise(clue="The tab", npc="Sam Hill", attitude="friendly", sway="Intimidation")
    with pytest.raises(gm.GmkitError, match="Sam Hill"):
        game.investigate("The tab")
    with pytest.raises(gm.GmkitError, match="depends on it"):
        game.undo(made)
    game = gm.Campaign(prep(), tmp_path / "crew.gmkit")
    dice = {"dice": [6, 5, 4], "resist_dice": [1, 2, 3]}
    assert game.interact("Ada", "Sam", "Intimidation", step="The tab", **dice).status == "found"


def test_a_miss_at_an_improvised_lead_sets_off_an_improvised_event():
    game = gm.Campaign(prep())
    game.improvise(gm.Event("The alarm"))
    game.improvise(lead="The roof", test="Climbing TN 11", tries=2, on_miss="the alarm")
    assert game.odds()["The roof"] == 0.75
    assert game.investigate("The roof", dice=[1, 2, 3]).due == ["The alarm"]


@pytest.mark.parametrize("key", ["npc", "people", "hazard", "on_miss"])
def test_a_name_that_matches_nothing_is_refused(key):
    game = gm.Campaign(prep())
    with pytest.raises(gm.GmkitError, match="named 'Nobody'"):
        game.improvise(clue="The tab", **{key: "Nobody"})
    assert game.journal.empty


def test_an_npc_that_the_prep_has_lost_no_longer_holds_the_clue():
    game = gm.Campaign(adventure := prep())
    game.improvise(clue="The tab", npc="Wick", attitude="friendly", people=["Wick", "Tough"])
    adventure.npcs = [adventure.npcs["Tough"]]
    assert game.investigate("The tab").status == "found"


@pytest.mark.parametrize("name", ["Ada", "Tough 2"])
def test_an_improvised_npc_cannot_take_a_name_that_means_someone_else(name):
    game = gm.Campaign(prep())
    game.fight("Brawl", foes={"Tough": 2})
    with pytest.raises(gm.GmkitError, match="Choose another name"):
        game.improvise(gm.NPC(name))


def test_an_improvised_step_takes_a_choice_of_tests():
    game = gm.Campaign(prep())
    game.improvise(lead="A door", test="Security or Might TN 13")
    assert game.investigate("A door", dice=[6, 5, 2]).status == "found"
