from fractions import Fraction

import pytest

import gmkit as gm
from tests.scenes import play

PASS, FAIL = [6, 5, 4], [1, 1, 2]


@pytest.mark.parametrize(("resist", "lost"), [(PASS, 2), (FAIL, 5)])
def test_resisting_halves_the_damage_rounded_down_and_conditions_apply_anyway(resist, lost):
    game = play()
    assert game.expose("Ada", "Breach", dice=5, resist_dice=resist).fortune_lost == lost
    assert game.party.conditions["Ada"] == "deafened"


def test_damage_is_halved_before_toughness_comes_off():
    assert play().expose("Bo", "Breach", dice=6, resist_dice=PASS).fortune_lost == 6 // 2 - 1


def test_a_lasting_hazard_changes_round_by_round_and_then_starts_over():
    game = play()
    hands = ([1], [1, 1], [1, 1], [1])
    assert [game.expose("Ada", "Breach", dice=dice).round for dice in hands] == [1, 2, 3, 1]
    assert game.expose("Bo", "Breach").round == 1


def test_several_victims_share_a_roll_or_each_have_their_own():
    game, both = play(), ["Ada", "Bo"]
    shared = game.expose(both, "Breach", dice=6, resist_dice={"Ada": PASS, "Bo": FAIL})
    assert [each["fortune_lost"] for each in shared.victims.values()] == [3, 5]
    own = game.expose(both, "Burn", dice={"Ada": 2, "Bo": 4})
    assert [each["total"] for each in own.victims.values()] == [2, 4]


def test_who_spots_it_avoids_it_unless_forced():
    game = play()
    assert game.spot(["Ada", "Bo"], "Breach", dice={"Ada": PASS, "Bo": FAIL}).unaware == ["Bo"]
    hit = game.expose(["Ada", "Bo"], "Breach")
    assert (hit.avoided, list(hit.victims)) == (["Ada"], ["Bo"])
    assert game.expose("Ada", "Breach", force=True).who == "Ada"


def test_someone_taken_out_cannot_resist():
    game = play()
    game.adjust("Ada", add="taken out")
    assert game.expose("Ada", "Breach", dice=6, resist_dice=PASS).fortune_lost == 6


def test_temporary_conditions_end_on_leaving_or_with_the_hazard_but_wounds_stay():
    game = play()
    game.adjust("Bo", fortune=0)
    game.expose(["Ada", "Bo"], "Breach", dice=6, wound_dice={"Bo": 6})
    game.leave("Ada", "Breach")
    assert list(game.party.conditions) == ["", "injured, deafened"]
    game.end_hazard("Breach")
    assert list(game.party.conditions) == ["", "injured"]


def test_a_condition_stays_while_something_else_causes_it():
    game = play()
    game.adjust("Bo", add="deafened")
    game.expose(["Ada", "Bo"], "Breach", dice=1)
    game.expose("Ada", "Burn", dice=1)
    game.end_hazard("Breach")
    assert list(game.party.conditions) == ["deafened, fatigued", "deafened"]
    game.end_hazard("Burn")
    assert game.party.conditions["Ada"] == ""


def test_a_hazard_takes_back_only_the_fatigue_that_it_gave():
    game = play()
    game.adjust("Ada", add="fatigued")
    game.expose("Ada", "Burn", dice=1)
    assert "helpless" in game.expose("Ada", "Burn", dice=1).conditions
    game.leave("Ada", "Burn")
    assert game.party.conditions["Ada"] == "fatigued"


def test_a_renamed_hazard_goes_on_from_its_round():
    game = play()
    game.expose("Ada", "Breach", dice=1)
    game.adventure.add(game.adventure.hazards["Breach"].replace(name="Leak", was="Breach"))
    assert game.expose("Ada", "Leak").round == 2


def test_live_odds_start_from_where_each_character_stands():
    game = play()
    game.spot("Bo", "Breach", dice=PASS)
    game.expose("Ada", "Breach", round=2, dice=[1, 1])
    game.adjust("Ada", fortune=11)
    odds = game.hazard_odds("Breach")
    assert list(odds) == ["Ada"]
    assert odds["Ada"]["injured"] == Fraction(1, 2) * Fraction(1, 36)


@pytest.mark.parametrize(
    ("move", "message"),
    [
        (lambda game: game.expose("Ada", "Braech"), "Did you mean 'Breach'"),
        (lambda game: game.expose([], "Breach"), "Nobody is named"),
        (lambda game: game.expose("Ada", "Breach", dice=[1, 2]), "takes 1 die"),
        (lambda game: game.expose("Ada", "Breach", round=4), "no round 4"),
        (lambda game: game.expose("Ada", "Burn", resist_dice=PASS), "no `resist` test"),
        (lambda game: game.expose(["Ada", "Bo"], "Breach", resist_dice=PASS), "whose dice"),
        (lambda game: game.spot("Ada", "Burn"), "no `spot` test"),
        (lambda game: game.leave("Ada", "Burn"), "without being in it"),
        (lambda game: game.end_hazard("Burn"), "Nobody has met"),
    ],
)
def test_a_bad_move_changes_nothing(move, message):
    game = play()
    with pytest.raises(gm.GmkitError, match=message):
        move(game)
    assert game.journal.empty
