import pytest

import gmkit as gm
from gmkit.aimten import Creature


def test_it_is_combat_while_a_foe_is_present(talk):
    assert talk.type == "social"
    assert talk.join("Wolf").type == "combat"
    talk.use("Ash", "Lunge", on="Wolf")
    assert talk.leave("Wolf").type == "social"
    assert talk.set_side("Keeper", "foe").type == "combat"
    assert talk.calm().type == "social"
    assert talk.creatures.side["Keeper"] == "neutral"


def test_an_attack_makes_it_combat_until_a_whole_round_passes_without_one(talk):
    assert talk.use("Ash", "Step", attack=True).type == "combat"
    assert [talk.end_turn().type for _ in range(6)] == ["combat"] * 5 + ["social"]


def test_a_change_of_type_gives_nobody_a_second_turn(talk):
    talk.end_turn()
    talk.say("Wren", "What was that?")
    talk.join("Wolf")
    assert talk.turn == "Wren"
    assert [talk.end_turn().turn for _ in range(4)] == ["Wolf", "Keeper", "Ash", "Wolf"]


def test_a_latecomer_is_placed_by_the_same_steps_and_the_others_keep_their_dice():
    game = gm.Campaign(gm.Adventure("Equals", creatures=[Creature(n) for n in "ABC"]))
    fight = game.encounter("Brawl", "A", foes="B", dice={"A": 8, "B": 3})
    fight.join("C", dice={"C": [8, 2], "A": [8, 5]})
    assert fight.order.d10.to_dict() == {"A": (8, 5), "C": (8, 2), "B": (3,)}
    fight.reorder(dice={"A": 1, "B": 2, "C": 3})
    assert list(fight.order.index) == ["C", "B", "A"]


def test_leaving_and_coming_back_gives_no_second_turn(talk):
    talk.use("Ash", "Step")
    assert talk.leave("Ash").turn == "Wren"
    talk.join("Ash")
    assert talk.waiting == ["Wren", "Keeper"]


def test_a_creature_is_in_one_encounter_at_a_time(game, talk):
    with pytest.raises(gm.GmkitError, match="Ash is still in 'Toll'"):
        game.rest()
    talk.leave("Wren")
    assert game.encounter("Alone", "Wren", foes="Wolf").type == "combat"
    assert talk.type == "social"


def test_each_of_the_party_gains_an_experience_and_fatigue_even_if_they_fled(game, fight):
    fight.leave("Wren")
    fight.end()
    game.encounter("Toll").end(experience={"Ash": "Haggling", "Wren": False}, fatigue={"Wren": 2})
    assert game.creatures.fatigue.to_dict() == {"Ash": 2, "Wren": 3, "Keeper": 0, "Wolf": 0}
    assert game.creatures.experiences.tolist() == [("Ambush", "Haggling"), ("Ambush",), (), ()]
    with pytest.raises(gm.GmkitError, match="has ended"):
        fight.end_turn()


def test_the_end_opens_a_swap_until_the_next_encounter(game, talk, forbidden):
    talk.end_turn()
    talk.end()
    talk.swap("Ash", latent="Step")
    again = game.encounter("More talk")
    with pytest.raises(gm.GmkitError, match="moved on to 'More talk'"):
        talk.swap("Ash", active="Step")
    forbidden("has not changed", again.swap, "Ash", active="Step")
    again.end(swap=False)
    forbidden("ended with no swap", again.swap, "Ash", active="Step")


def test_rest_clears_fatigue_and_has_no_turns_limits_or_instincts(game, fight, forbidden):
    forbidden("only in rest", fight.use, "Wren", "Dream")
    fight.fight_or_flight("Ash")
    fight.end()
    camp = game.rest("Camp")
    assert (camp.type, camp.turn, len(camp.order)) == ("rest", None, 0)
    assert game.creatures.fatigue.sum() == 0
    for who, memory in (("Wren", "Dream"), ("Ash", "Climb"), ("Ash", "Climb")):
        camp.use(who, memory)
    assert "A lullaby." in camp.use("Wren", "Hum")._repr_html_()
    camp.swap("Ash", latent="Step")
    forbidden("No instinct fires in rest", camp.trigger, "Ash", "Flinch")
    forbidden("No instinct fires in rest", camp.fight_or_flight, "Ash")
    assert camp.fight_or_flight("Ash", -1).total == 0


def test_plain_rest_ends_with_the_next_encounter_and_teaches_nothing(game):
    camp = game.rest()
    dream = game.encounter("A dream", "Wren", rest=True)
    assert (camp.name, camp.ended, dream.type) == ("Rest 1", False, "rest")
    dream.end()
    game.encounter("Dawn")
    assert camp.ended
    assert game.creatures.experiences.tolist() == [(), ("A dream",), (), ()]
    assert game.creatures.fatigue.sum() == 0


def test_a_foe_turns_rest_into_a_fight(game):
    camp = game.rest("Camp")
    assert camp.join("Wolf").type == "combat"
    camp.end()
    assert game.creatures.loc["Ash", ["fatigue", "experiences"]].tolist() == [1, ("Camp",)]


def test_a_second_night_under_the_same_name_is_not_taken_for_the_first(game):
    game.rest("Camp").end()
    with pytest.raises(gm.GmkitError, match="choose another name"):
        game.rest("Camp")
