import pytest

import gmkit as gm

PASS, FAIL = [6, 5, 4], [1, 2, 1]
FIX = {"target": "Tern", "test": "Engineering TN 11"}


@pytest.mark.parametrize(("dice", "flaws"), [(PASS, ""), (FAIL, "Sticky airlock")])
def test_fixing_clears_a_flaw_only_on_a_success(game, burn, dice, flaws):
    burn.declare("Bo", "Making or Fixing", **FIX)
    assert burn.resolve("Bo", dice=dice).success == (dice == PASS)
    assert game.assets.flaws["Tern"] == flaws
    game.undo()
    assert game.assets.flaws["Tern"] == "Sticky airlock"


def test_what_is_made_becomes_an_asset_that_needs_maintenance(game, burn):
    burn.declare("Bo", "Making or Fixing", target="Drone")
    burn.end()
    assert game.assets.loc["Drone"].tolist() == ["", 0, True]
    game.interlude("Dock", hours=8).end()
    assert game.assets.unserviced["Drone"] == 1


def test_researching_unlocks_a_step_by_its_own_test(game, burn):
    burn.declare("Bo", "Researching", target="papers")
    assert burn.activities.loc[0, ["step", "test"]].tolist() == [
        "Papers",
        "Intelligence (Business) TN 11",
    ]
    burn.resolve(dice=[3, 3, 2])
    assert game.steps.loc["Papers", ["status", "found_by"]].tolist() == ["found", "Bo"]


def test_research_on_a_step_found_in_the_meantime_rolls_nothing(game, burn):
    burn.declare("Bo", "Researching", step="Papers")
    game.grant("Papers")
    assert burn.resolve().status == "dropped"


def test_a_step_with_a_threshold_has_one_sum_at_the_table_and_in_interludes(game, burn):
    game.adventure.trails[0].clue("Cipher", test="Cryptography 11", threshold=10)
    game.investigate("Cipher", by="Bo", dice=PASS)
    burn.declare("Bo", "Researching", step="Cipher")
    assert burn.resolve(dice=PASS).progress == 8
    assert game.investigate("Cipher", by="Bo", dice=PASS).status == "found"


def test_relating_shifts_an_npc_whose_attitude_counts_on_the_roll(game, burn):
    burn.declare("Ada", "Relating", target="clerk", test="Persuasion 15")
    assert burn.resolve(dice=PASS).total == 15 + 1 - 1
    assert game.npcs.attitude["Clerk"] == "Neutral"


def test_reputation_gains_one_and_then_sheds_it(game, burn):
    held = []
    for interlude in (burn, game.interlude("Dock", hours=8)):
        interlude.declare("Ada", "Reputation", target="Fixer")
        interlude.end()
        held.append(game.party.reputations["Ada"])
    assert held == ["Fixer", ""]


def test_one_success_among_partners_passes_a_plain_test(burn):
    burn.declare(["Ada", "Bo"], "fixing", **FIX)
    assert burn.resolve(dice={"Ada": FAIL}).status == "under way"
    assert burn.resolve(dice=PASS).status == "done"


def test_partners_successes_add_up_and_an_unfinished_project_carries_over(game, burn):
    burn.declare(["Ada", "Bo"], "fixing", hours=23, threshold=15, **FIX)
    entry = burn.resolve(dice={"Ada": [*PASS, *FAIL], "Bo": [*PASS, 6, 6, 2]})
    assert (entry.status, entry.progress) == ("unfinished", 4 + 4 + 2)
    burn.end()
    dock = game.interlude("Dock", hours=24)
    assert "10 of 15" in dock._repr_html_()
    dock.paste("bo: fixing 24h")
    dock.resolve(dice=[*PASS, *PASS, *PASS])
    work = game.interludes.projects
    assert work[["rolls", "gained", "progress", "finished"]].to_numpy().tolist() == [
        [4, 10, 10, False],
        [2, 8, 18, True],
    ]
    assert work.project.nunique() == 1
    assert game.assets.flaws["Tern"] == ""


def test_rolls_that_were_not_given_by_hand_wait_for_the_next_call(burn, refused):
    burn.declare("Bo", "fixing", hours=12, interval=4, threshold=100, **FIX)
    refused("3 rolls left", burn.resolve, dice=PASS * 4)
    refused("three faces", burn.resolve, dice=[4, 4])
    assert burn.resolve(dice=PASS).status == "under way"
    refused("being resolved", burn.withdraw, "Bo")
    refused("cannot change", burn.resolve, test="Art 7")
    assert burn.resolve().status == "unfinished"
    assert burn.activities.rolls.tolist() == [3]


def test_the_gm_can_set_the_test_while_resolving(game, burn):
    burn.paste("Bo: researching who insured it")
    burn.resolve("Bo", "Researching", step="Papers", test="Research 19", dice=PASS)
    assert burn.activities.loc[0, ["target", "status"]].tolist() == ["who insured it", "failed"]


def test_fortune_on_a_die_turns_a_failed_activity_into_its_effect(game, burn):
    burn.declare("Bo", "fixing", **FIX)
    burn.resolve(dice=[1, 3, 3])
    game.spend_fortune()
    assert (game.assets.flaws["Tern"], game.party.fortune["Bo"]) == ("", 58)
    game.undo()
    assert burn.activities.status.tolist() == ["failed"]


def test_resolving_everything_is_one_move_and_a_ruling_on_it_keeps_the_other_rolls(game, burn):
    burn.declare("Ada", "Working", test="Business 30")
    burn.declare("Bo", "Training", hours=24, test="Science 3", threshold=100)
    burn.declare("Cy", "Upkeep")
    burn.resolve()
    progress = burn.projects.progress[0]
    game.overrule(who="Ada")
    assert burn.activities.status.tolist() == ["done", "unfinished", "done"]
    assert burn.projects.progress[0] == progress


def test_someone_who_cannot_make_tests_leaves_the_rolls_to_their_partner(game, burn, refused):
    burn.declare(["Ada", "Bo"], "fixing", **FIX)
    burn.declare("Ada", "Working", test="Business 11")
    game.adjust("Ada", add="unconscious")
    refused("Nobody is in a state to roll", burn.resolve)
    assert burn.resolve("Bo", dice=FAIL).status == "failed"


def test_the_chance_shown_is_that_of_the_rolls_allowed(burn):
    # Bo needs 8 on 3d6, which 181 of 216 throws reach. Ada needs 11, which half of them do.
    chance = 1 - (35 / 216) * (1 / 2)
    assert f"{chance:.0%} to pass" in burn.declare(["Ada", "Bo"], "fixing", **FIX)._repr_html_()


def test_an_asset_with_two_flaws_needs_the_one_named(game, burn, refused):
    game.adventure.add(gm.Asset("Tern", flaws=["Sticky airlock", "Bad air"]))
    refused("'Tern: Sticky airlock' or 'Tern: Bad air'", burn.declare, "Bo", "fix", target="Tern")
    burn.declare("Bo", "fix", target="bad air")
    burn.end()
    assert game.assets.flaws["Tern"] == "Sticky airlock"
