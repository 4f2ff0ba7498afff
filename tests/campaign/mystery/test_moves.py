import pytest

import gmkit as gm

MISS, HIT = [1, 1, 2], [6, 5, 4]


@pytest.fixture
def game(hauler):
    game = gm.Campaign(hauler, replay=False)
    game.investigate("Dock 9")
    return game


@pytest.fixture
def trail(hauler):
    return hauler.trails[0]


def test_nothing_is_found_until_the_gm_makes_the_move(game):
    assert list(game.steps.status) == ["found", "open", "open", "hidden", "hidden", "hidden"]


def test_a_focus_finds_a_step_without_a_roll(game):
    entry = game.investigate("Camera log")
    assert (entry.who, entry.opened) == ("Bo", ["Warehouse"])
    assert game.journal.dice[entry.number] == ""


def test_someone_without_the_focus_is_refused(game):
    with pytest.raises(gm.GmkitError, match="Security focus, and Ada lacks it"):
        game.investigate("Camera log", by="Ada")


def test_the_best_roller_rolls_and_a_total_equal_to_the_tn_passes(game):
    entry = game.investigate("Manifest", dice=[4, 1, 4])
    assert (entry.who, entry.total, entry.success, entry.stunt_points) == ("Ada", 13, True, 4)


def test_a_missed_step_may_be_tried_again(game):
    assert game.investigate("Manifest", dice=MISS).status == "missed"
    assert game.steps.status["Manifest"] == "missed"
    assert game.investigate("Manifest", by="Bo", dice=HIT).status == "found"


def test_an_open_reveal_waits_for_the_gm(game):
    game.grant("Manifest")
    assert "The owner did it" in game.investigate("Camera log").opened
    assert game.steps.status["The owner did it"] == "open"
    game.reveal("The owner did it")
    assert game.steps.status["The owner did it"] == "found"


def test_a_reveal_may_be_given_early_but_a_clue_is_no_reveal(game):
    assert "Given early" in game.reveal("The owner did it")._repr_html_()
    with pytest.raises(gm.GmkitError, match="is a clue, not a reveal"):
        game.reveal("Papers")


@pytest.mark.parametrize(
    ("step", "options", "cause"),
    [
        ("Manifst", {}, "Did you mean 'Manifest'"),
        ("Papers", {}, "not open yet"),
        ("Dock 9", {}, "found in entry 1"),
        ("Manifest", {"dice": [7, 1, 1]}, "cannot show 7"),
        ("Manifest", {"by": "Ad"}, "Did you mean 'Ada'"),
        ("Manifest", {"dise": HIT}, "Did you mean 'dice'"),
    ],
)
def test_a_refused_move_changes_nothing(game, step, options, cause):
    before = game.steps
    with pytest.raises(gm.GmkitError, match=cause):
        game.investigate(step, **options)
    assert game.steps.equals(before)
    assert len(game.journal) == 1


def test_a_step_that_is_ruled_out_can_still_be_granted(game):
    game.rule_out("Manifest")
    assert game.steps.status["Manifest"] == "lost"
    with pytest.raises(gm.GmkitError, match="ruled out"):
        game.investigate("Manifest")
    game.grant("Manifest")
    assert game.steps.status["Manifest"] == "found"


def test_tries_run_out_unless_the_gm_forces_another(game, trail):
    trail.clue("Lock", test="Perception 13", tries=2)
    game.investigate("Lock", dice=MISS)
    game.investigate("Lock", dice=MISS)
    with pytest.raises(gm.GmkitError, match="no tries left"):
        game.investigate("Lock", dice=HIT)
    assert game.investigate("Lock", dice=HIT, force=True).status == "found"


def test_each_success_adds_its_drama_die_toward_a_threshold(game, trail):
    trail.clue("Log", test="Perception 11", threshold=8)
    entries = [game.investigate("Log", dice=dice) for dice in (HIT, MISS, HIT)]
    assert [(e.progress, e.status) for e in entries] == [(4, "open"), (4, "missed"), (8, "found")]


def test_a_second_way_finds_the_step_and_the_fact_counts_once(game, trail):
    trail.clue("Copy", same_as="Manifest", to="The owner did it")
    game.investigate("Copy")
    assert list(game.steps.status[["Manifest", "The owner did it"]]) == ["found", "hidden"]


def test_a_reserve_never_opens_but_can_be_granted(game, trail):
    trail.lead("Thugs", after="Dock 9", to="Warehouse", reserve=True)
    with pytest.raises(gm.GmkitError, match="held in reserve"):
        game.investigate("Thugs")
    assert game.grant("Thugs").opened == ["Warehouse"]


def test_a_step_waits_for_its_npc_and_is_lost_with_them(game, trail, hauler):
    trail.clue("Gossip", npc="Clerk", attitude="friendly")
    with pytest.raises(gm.GmkitError, match="Clerk must be Friendly, and is Standoffish"):
        game.investigate("Gossip")
    game.retire("Clerk")
    assert game.steps.status["Gossip"] == "lost"
    game.rejoin("Clerk")
    hauler.add(hauler.npcs["Clerk"].replace(attitude="very friendly"))
    assert game.investigate("Gossip").status == "found"


def test_a_retired_character_does_not_investigate(game):
    game.retire("Ada")
    with pytest.raises(gm.GmkitError, match="Ada is retired"):
        game.investigate("Manifest", by="Ada")
    assert game.investigate("Manifest").who == "Bo"
