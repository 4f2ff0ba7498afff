from itertools import product

import pytest

import gmkit as gm


@pytest.mark.parametrize(("dice", "hits"), [([1, 2, 3], False), ([1, 2, 4], True)])
def test_an_attack_must_reach_defense_and_its_damage_goes_down_the_ladder(fight, dice, hits):
    entry = fight.attack("ada", "tough 1", dice=dice, damage_dice=[4, 2])
    assert (entry.success, entry.total, entry.defense) == (hits, sum(dice) + 4, 11)
    assert fight.table.fortune["Tough 1"] == (8 - (4 + 2 + 2 - 3) if hits else 8)


def test_a_stated_bonus_is_the_whole_bonus_but_conditions_and_modifiers_count(game, fight):
    fight.next()
    assert fight.attack("Tough 1", "Ada", dice=[1, 2, 3]).total == 9
    game.adjust("Tough 1", add=["injured", "dazed"])
    assert fight.attack("Tough 1", "Ada", dice=[1, 2, 3], modifier=-2).total == 9 - 1 - 2 - 2


@pytest.mark.parametrize(
    ("weapon", "total", "lost"),
    [("torch", 16, 3), ("Unarmed", 15, 0), ("Chair +2 1d6+4", 17, 4)],
)
def test_another_weapon_bare_hands_or_one_made_up_on_the_spot(fight, weapon, total, lost):
    entry = fight.attack("Ada", "Tough 1", weapon=weapon, dice=[6, 5, 4], damage_dice=[3])
    assert (entry.total, entry.fortune_lost) == (total, lost)


def test_aim_is_for_one_attack_however_late_and_defend_until_the_next_turn(fight):
    fight.aim()
    fight.defend()
    defenses = []
    for _ in range(5):
        fight.next()
        defenses.append(fight.table.defense["Ada"])
    assert defenses == [13, 13, 13, 13, 11]
    assert [fight.attack("Ada", "Osric", dice=[1, 1, 1]).total for _ in range(2)] == [8, 7]


@pytest.mark.parametrize(
    ("who", "target", "options", "cause"),
    [
        ("Bo", "Tough 1", {}, "Ada's turn, not Bo Reyes's. To allow it anyway, add force=True"),
        ("Tough 2", "Ada", {"force": True}, "Tough 2 is not in the fight"),
        ("Ada", "Tough 2", {"force": True}, "Tough 2 is not in the fight"),
        ("Ada", "Tough", {"force": True}, "Tough is not in the fight 'Ambush'. Choose Tough 1"),
        ("Ada", "Nobody", {"force": True}, "No fighter named 'Nobody'"),
        ("Ada", "Ada", {}, "cannot attack themselves"),
        ("Ada", "Osric", {}, "taken out already"),
        ("Osric", "Ada", {"force": True}, "taken out, and cannot attack"),
        ("Ada", "Tough 1", {"weapon": "Pistl"}, "Did you mean 'Pistol'"),
        ("Ada", "Tough 1", {"dice": [1, 1, 1], "damage_dice": [7]}, "takes 2 dice"),
        ("Ada", "Tough 1", {"dice": [1, 1, 1], "wound_dice": [7]}, "cannot show 7"),
    ],
)
def test_a_refused_attack_changes_nothing(game, fight, who, target, options, cause):
    fight.aim()
    fight.leave("Tough 2")
    game.damage("Osric Dray", 99)
    before = fight._repr_html_(), len(game.journal)
    with pytest.raises(gm.GmkitError, match=cause):
        fight.attack(who, target, **options)
    assert (fight._repr_html_(), len(game.journal)) == before


def test_a_forced_attack_leaves_the_turn_where_it_is(fight):
    assert fight.attack("Bo", "Osric", dice=[6, 5, 4], damage_dice=[1], force=True).damage == 3
    assert (fight.turn, fight.next().turn) == ("Ada", "Tough 1")


def test_fortune_on_a_die_turns_a_miss_into_a_hit_and_undo_turns_it_back(game, fight):
    fight.aim()
    fight.attack("Ada", "Tough 1", dice=[1, 2, 1], damage_dice=[4, 2])
    fight.next()
    assert (game.spend_fortune().cost, game.churn) == (3, 1)
    assert list(fight.table.fortune[:2]) == [7, 3]
    game.undo()
    assert list(fight.table.fortune[:2]) == [10, 8]


def test_an_overrule_takes_back_a_copys_hit_and_never_rolls_the_damage_again(game, fight):
    fight.next()
    first = fight.attack("Tough 1", "Ada", dice=[6, 5, 4])
    assert game.overrule().fate == "unharmed"
    assert game.party.fortune["Ada"] == 10
    assert game.overrule().damage == first.damage
    assert game.party.fortune["Ada"] == 10 - first.fortune_lost < 10


@pytest.mark.parametrize("wounds", [False, True])
def test_a_vicious_blow_ends_as_one_blow_with_the_extra_die_would(wounds):
    tough = gm.NPC("Tough", fortune=2, armor=3, takes_wounds=wounds)
    ada = gm.Character("Ada", attacks="Club +9 2d6-3")
    game = gm.Campaign(gm.Adventure("Duel", party=ada, npcs=tough), replay=False)
    fight = game.fight("Duel", foes="Tough", initiative={"Ada": 20})
    for blow, extra, face in product([(1, 1), (2, 3), (4, 4), (5, 4), (6, 6)], (1, 3, 6), (1, 4)):
        faces = [face, face]
        fight.attack("Ada", "Tough", dice=[2, 2, 2], damage_dice=blow, wound_dice=faces)
        fight.stunt("Vicious Blow", dice=[extra], wound_dice=faces)
        whole = gm.damage(tough, sum(blow) - 3 + extra, wound_dice=faces)
        row = fight.table.loc["Tough"]
        assert (row.fortune, row.conditions) == (whole.fortune, ", ".join(whole.conditions))
        game.undo()
        game.undo()


def test_stunts_reach_the_target_in_any_order_and_by_either_call(game, fight):
    hit = fight.attack("Ada", "Tough 1", dice=[6, 1, 6], damage_dice=[1, 1])
    assert {"Vicious Blow", "Take Cover"} <= set(hit.stunts)
    assert "Pay Dirt" not in hit.stunts
    game.stunt("knock prone")
    fight.stunt("Injure")
    with pytest.raises(gm.GmkitError, match="Only a Vicious Blow"):
        fight.stunt("Momentum", dice=[3])
    blow = game.stunt("Vicious Blow")
    assert (blow.stunt_points, fight.table.conditions["Tough 1"]) == (0, "prone, injured")
    assert fight.table.fortune["Tough 1"] == 7 - blow.damage < 7


def test_a_copy_buys_stunts_and_stirs_no_churn(game, fight):
    fight.next()
    fight.attack("Tough 1", "Ada", dice=[6, 6, 6], damage_dice=[1])
    game.stunt("Knock Prone")
    assert (game.party.conditions["Ada"], game.churn) == ("prone", 0)


def test_wounds_from_a_fight_reach_the_odds_and_an_npc_who_is_out_holds_their_clue():
    trail = gm.Trail("The hauler")
    trail.clue("Manifest", test="Perception TN 11")
    trail.clue("Confession", npc="Tough")
    tough = gm.NPC("Tough", attacks="Wrench +9 1", attitude="friendly")
    ada = gm.Character("Ada", fortune=0, attacks="Pistol +9 1")
    game = gm.Campaign(gm.Adventure("Duel", party=ada, npcs=tough, trails=trail))
    fight = game.fight("Duel", foes="Tough", initiative={"Tough": 20})
    assert (game.odds()["Manifest"], game.odds()["Confession"]) == (0.5, 1)
    fight.attack("Tough", "Ada")
    fight.next()
    fight.attack("Ada", "Tough")
    assert (game.odds()["Manifest"], game.odds()["Confession"]) == (81 / 216, 0)
