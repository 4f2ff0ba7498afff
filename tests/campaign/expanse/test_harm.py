import pytest

import gmkit as gm
from tests.scenes import play


def test_damage_adds_up_from_move_to_move():
    game = play()
    assert game.damage("Bo", 8).fortune == 3
    assert game.damage("Bo", "1d6+2", dice=4, wound_dice=2).fate == "injured"
    assert game.damage("Bo", 2, wound_dice=1).fate == "wounded"
    assert game.damage("Bo", 2).fate == "taken_out"
    with pytest.raises(gm.GmkitError, match="Bo is taken out"):
        game.test("Bo", "Might 11")


def test_one_blow_hits_several_who_each_hold_back_their_own():
    game = play(penetrating_skips_toughness=True)
    hit = game.damage(["Ada", "Bo"], 6, penetrating=True, hold_back={"bo": 8}, wound_dice={"Bo": 4})
    assert [each["fate"] for each in hit.victims.values()] == ["fortune", "injured"]
    assert list(game.party.fortune) == [14, 8]


def test_conditions_change_later_tests_and_the_trails_odds():
    game = play()
    game.adjust("Ada", add="wounded")
    assert game.test("Ada", "Searching 11", dice=[1, 2, 3]).total == 6 + 4 - 2
    assert game.odds()["Manifest"] == pytest.approx(56 / 216)


def test_a_breather_gives_1d6_and_constitution_and_level_up_to_the_start():
    game = play()
    game.damage(["Ada", "Bo"], 3)
    game.adjust("Bo", fortune=0)
    assert game.breather(dice={"Ada": 6, "Bo": 4}).regained == {"Ada": 2, "Bo": 7}
    assert list(game.party.fortune) == [20, 7]


def test_the_gm_sets_anything_by_hand():
    game = play()
    game.adjust("Ada", fortune=4, add=["wounded", "prone"])
    game.adjust("Ada", remove="wounded", add="injured")
    game.adjust("Clerk", attitude="friendly")
    assert list(game.party.loc["Ada", ["fortune", "conditions"]]) == [4, "prone, injured"]
    assert game.npcs.attitude["Clerk"] == "Friendly"


@pytest.mark.parametrize(
    ("who", "options", "message"),
    [
        ("Ada", {"fortune": 21}, "change the sheet"),
        ("Ada", {"fortune": 3, "remove": "prone"}, "no condition 'prone'"),
        ("Ada", {"attitude": "open"}, "only NPCs"),
        ("Clerk", {"fortune": 3}, "change the sheet"),
        ("Ada", {}, "nothing to change"),
    ],
)
def test_an_adjustment_that_makes_no_sense_changes_nothing(who, options, message):
    game = play()
    with pytest.raises(gm.GmkitError, match=message):
        game.adjust(who, **options)
    assert list(game.party.fortune) == [20, 10]


@pytest.mark.parametrize(
    ("amount", "sheet", "move", "fate"),
    [
        (2, False, None, "unharmed"),
        (7, False, None, "fortune"),
        (8, False, None, "taken_out"),
        (8, True, None, "injured"),
        (8, False, True, "injured"),
        (8, True, False, "taken_out"),
    ],
)
def test_an_npc_is_taken_out_with_no_wounds_unless_the_gm_says(amount, sheet, move, fate):
    tough = gm.NPC("Tough", fortune=5, armor=2, takes_wounds=sheet)
    game = gm.Campaign(gm.Adventure("Brawl", npcs=tough))
    assert game.damage("tough", amount, wounds=move).fate == fate


def test_the_fatigue_that_an_injury_counts_as_goes_only_with_the_injury():
    game = play()
    game.adjust("Bo", add="injured")
    with pytest.raises(gm.GmkitError, match=r"no condition 'fatigued' to remove. Choose 'injured'"):
        game.adjust("Bo", remove="fatigued")
