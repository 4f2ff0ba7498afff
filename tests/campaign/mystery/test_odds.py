import pytest

import gmkit as gm

EVEN = "Strength TN 11"
MISS = [1, 2, 3]


@pytest.fixture
def game(ada, bo):
    hauler, mole = gm.Trail("The hauler"), gm.Trail("The mole")
    hauler.lead("Dock")
    hauler.lead("Bar")
    hauler.clue("Manifest", after="Dock", test=EVEN)
    hauler.clue("Ledger", after="Dock", test=EVEN)
    hauler.clue("Copy", after="Bar", same_as="Ledger", test=EVEN)
    hauler.clue("Gossip", after="Bar", test=EVEN)
    hauler.lead("Thugs", reserve=True)
    hauler.clue("Pay slip", after="Thugs")
    hauler.reveal("Owner", after=["Manifest", "Ledger", "Copy", "Gossip", "Pay slip"], needs=2)
    mole.clue("Log", test="Strength TN 3", threshold=10, tries=2)
    mole.reveal("Mate", npc=gm.NPC("Clerk", attitude="neutral"))
    adventure = gm.Adventure("Night", party=[ada, bo], trails=[hauler, mole])
    return gm.Campaign(adventure, replay=False)


def test_before_any_move_the_odds_are_those_of_each_trail(game):
    hauler, mole = (trail.odds(game.adventure) for trail in game.adventure.trails)
    assert dict(game.odds()) == {**hauler, **mole}
    assert game.odds()._repr_html_().count("<img") == 2


def test_live_odds_start_from_the_progress_toward_a_threshold(game):
    assert game.odds()["Log"] == pytest.approx(6 / 36)
    game.investigate("Log", dice=[1, 2, 6])
    assert game.odds()["Log"] == pytest.approx(3 / 6)
    game.undo()
    assert game.odds()["Log"] == pytest.approx(6 / 36)


def test_a_renamed_character_has_still_had_their_roll(game, ada):
    game.investigate("Dock")
    game.investigate("Manifest", by="Ada", dice=MISS)
    game.adventure.add(ada.replace(name="Adah", was="Ada"))
    assert game.odds(everyone=True)["Manifest"] == 0.5


def test_a_ruled_out_fact_can_still_come_by_its_second_way(game):
    game.rule_out("Ledger")
    assert game.odds()["Ledger"] == 0.5


def test_a_reveal_lists_each_fact_once_by_its_best_way(game):
    game.investigate("Dock")
    game.investigate("Ledger", dice=MISS)
    game.rule_out("Manifest")
    owner = game.revelations["owner"]
    assert (owner.lost, owner.missed, owner.hidden) == (("Manifest",), ("Ledger",), ("Gossip",))
    assert (owner.odds, owner.nudge, owner.ready) == (0.25, "Bar", False)
    game.investigate("Bar")
    assert game.revelations["Owner"].open == ("Copy", "Gossip")


def test_a_reveal_is_ready_once_it_opens_and_then_revealed(game):
    game.grant("Copy")
    game.grant("Gossip")
    owner = game.revelations["Owner"]
    assert (repr(owner), owner.nudge) == ("Owner: 2 of 2 clues, ready to reveal", None)
    game.reveal("Owner")
    row = game.revelations.table.loc["Owner"]
    assert (row.status, row.found, row.ready, row.odds) == ("found", 2, False, 1)


def test_a_reveal_that_hangs_on_an_npc_waits_for_them_and_goes_with_them(game):
    game.grant("Log")
    assert not game.revelations["Mate"].ready
    game.adjust("Clerk", attitude="open")
    assert game.revelations["Mate"].ready
    game.retire("Clerk")
    assert repr(game.revelations["Mate"]) == "Mate: 1 of 1 clue, out of reach"


def test_a_reserve_is_offered_with_the_odds_that_granting_it_gives(game):
    promised = game.revelations["Owner"].if_they_stall
    assert promised == {"Thugs": 1 - 0.5 * 0.25 * 0.5}
    assert "If they stall" in game.revelations._repr_html_()
    game.grant("Thugs")
    owner = game.revelations["Owner"]
    assert (owner.odds, owner.if_they_stall, owner.open) == (promised["Thugs"], {}, ("Pay slip",))


def test_advice_finds_the_trail_of_its_reveal_and_passes_over_those_revealed(game):
    assert game.advice().reveal == "Mate"
    assert set(game.advice(reveal="owner").table.index) == {"Manifest", "Ledger", "Copy", "Gossip"}
    game.reveal("Mate")
    assert game.advice().reveal == "Owner"


def test_an_adventure_with_no_trail_has_no_odds_and_an_empty_list():
    game = gm.Campaign(gm.Adventure("Talk"))
    assert game.revelations.table.empty
    assert "no reveal yet" in game.revelations._repr_html_()
    with pytest.raises(gm.GmkitError, match="has no trail"):
        game.odds()


def test_the_revelation_list_says_what_holds_an_open_clue_back(ada):
    trail = gm.Trail("T")
    trail.clue("Rumor", npc=gm.NPC("Clerk", attitude="neutral"))
    trail.clue("Cipher", focus="Cryptography")
    trail.clue("Crate", test=EVEN)
    trail.reveal("Truth", needs=2)
    game = gm.Campaign(gm.Adventure("Night", party=[ada], trails=[trail]), replay=False)
    shown = game.revelations._repr_html_()
    assert "Rumor (once Clerk is won over), Cipher (out of reach) and Crate" in shown
    assert "Rumor (once Clerk is won over; without it, 0%)" in shown
    game.investigate("Crate", dice=MISS)
    assert "Allow another try at a missed step" in game.revelations._repr_html_()


def test_research_in_an_interlude_counts_toward_a_steps_odds(ada):
    trail = gm.Trail("The hauler")
    trail.clue("Log", test="Intelligence TN 11", threshold=7, tries=2)
    game = gm.Campaign(gm.Adventure("One night", party=ada, trails=trail))
    burn = game.interlude("Burn", hours=8)
    burn.declare("Ada", "Researching", step="Log", hours=8)
    burn.resolve("Ada", dice=[4, 4, 6])
    assert game.odds()["Log"] == pytest.approx(1 - 0.5**2)  # Any success now finishes it.
