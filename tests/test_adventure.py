import pytest

import gmkit as gm


@pytest.mark.parametrize("typed", ["zoë o'hara", "  ZOË  O’HARA ", "Zoe\u0308 O'Hara", "Zo"])
def test_a_name_matches_however_it_is_typed_and_so_does_a_former_one(typed):
    zoe = gm.Character("Zoë O'Hara", was="Zo")
    assert gm.Adventure("A", party=zoe).party[typed] is zoe


def test_a_misspelt_name_gets_a_suggestion(hauler):
    with pytest.raises(gm.GmkitError, match=r"No NPC named 'clark'\. Did you mean 'Clerk'\?"):
        hauler.npcs["clark"]


def test_adding_replaces_whatever_has_the_name_or_a_former_one(hauler, ada):
    hauler.add(ada.replace(name="Adaline", was="Ada"), gm.Character("Cy"))
    assert [who.name for who in hauler.party] == ["Adaline", "Bo", "Cy"]


def test_a_refused_addition_changes_nothing(hauler):
    with pytest.raises(gm.GmkitError, match="cannot hold 'Dee'"):
        hauler.add(gm.Character("Cy"), "Dee")
    assert "Cy" not in hauler.party


@pytest.mark.parametrize("twin", [gm.Character("ADA"), gm.Character("Cy", was="Ada")])
def test_two_characters_cannot_answer_to_one_name(ada, twin):
    with pytest.raises(gm.GmkitError, match=r"(?i)'ada'"):
        gm.Adventure("A", party=[ada, twin])


def test_step_names_are_unique_across_trails():
    trails = [gm.Trail("One"), gm.Trail("Two")]
    for trail in trails:
        trail.lead("Dock")
    with pytest.raises(gm.GmkitError, match="More than one step is named 'Dock'"):
        gm.Adventure("A", trails=trails)


def test_an_npc_passed_to_a_step_joins_the_adventure():
    trail, witness = gm.Trail("T"), gm.NPC("Witness")
    trail.clue("Testimony", npc=witness)
    assert gm.Adventure("A", trails=trail).npcs["witness"] is witness


def test_an_unknown_house_rule_is_refused():
    with pytest.raises(gm.GmkitError, match="Did you mean 'churn'"):
        gm.Adventure("A", house_rules={"chrun": True})


def test_a_former_name_cannot_be_given_to_something_else(hauler, ada):
    trail = hauler.trails[0]
    hauler.add(ada.replace(name="Adaline", was="Ada"))
    trail.lead("Depot", was="Warehouse")
    for rerun in (lambda: hauler.add(gm.NPC("Cy"), ada), lambda: trail.lead("Warehouse")):
        with pytest.raises(gm.GmkitError, match="former name"):
            rerun()
    assert (len(hauler.party), len(hauler.npcs), len(trail.graph)) == (2, 1, 6)


def talk(title, trail, attitude, tries):
    clerk = gm.NPC("Clerk", attitude=attitude)
    rules = {"social_tries": tries}
    party = gm.Character("Ada")
    return gm.Adventure(title, party=party, trails=trail, npcs=clerk, house_rules=rules)


@pytest.fixture
def rumor():
    trail = gm.Trail("Rumors")
    trail.clue("Rumor", npc="Clerk", attitude="open")
    return trail


@pytest.mark.parametrize("title", ["First", "Second"])
def test_a_second_adventure_changes_neither_the_odds_nor_the_moves_of_the_first(rumor, title):
    first = talk("First", rumor, "neutral", 1)
    game = gm.Campaign(first)
    before = game.odds()["Rumor"]
    second = talk(title, rumor, "friendly", 5)
    assert 0 < game.odds()["Rumor"] == first.trails[0].odds(first.party)["Rumor"] == before < 1
    with pytest.raises(gm.GmkitError, match="Clerk must be Open, and is Neutral"):
        game.investigate("Rumor")
    assert gm.Campaign(second).investigate("Rumor").success


def test_a_trail_stays_with_its_first_adventure_unless_that_is_made_again(rumor):
    first = talk("First", rumor, "neutral", 1)
    talk("Second", rumor, "friendly", 1)
    assert first.trails[0] is rumor
    assert rumor.odds(first.party)["Rumor"] < 1
    assert talk("First", rumor, "friendly", 1).trails[0] is rumor
    assert rumor.odds(first.party)["Rumor"] == 1


def test_an_edit_to_a_trail_reaches_every_adventure_that_holds_it(rumor):
    first, second = talk("First", rumor, "neutral", 1), talk("Second", rumor, "friendly", 1)
    rumor.clue("Gossip", npc=gm.NPC("Cook", attitude="open"))
    second.trails[0].remove("Rumor")
    for adventure in (first, second):
        assert dict(gm.Campaign(adventure).odds()) == {"Gossip": 1}
