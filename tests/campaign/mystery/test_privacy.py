import pytest

import gmkit as gm
from gmkit.campaign.discoveries import discoveries
from tests.campaign.mystery import heist
from tests.campaign.mystery.heist import HIT, LOSE, MISS, WIN

ALL = ["Ada Voss", "Bo", "Cy", None]


@pytest.fixture
def game():
    game = heist.game()
    game.grant("Lobby")
    return game


def knowers(game, step):
    """Whose handouts have a step. None is the one for the whole table."""
    chapters = ((who, each) for who in ALL for each in discoveries(game, who).chapters)
    return [who for who, each in chapters if step in [one.name for one in each.discoveries]]


WAYS = {
    "a roll": lambda g, **o: g.investigate("Orders", test="Searching TN 11", dice=HIT, **o),
    "a grant": lambda g, **o: g.grant("Orders", **o),
    "a second way": lambda g, **o: g.investigate("Carbon copy", **o),
    "Fortune": lambda g, **o: g.spend_fortune(g.investigate("Orders", dice=[1, 3, 3], **o)),
    "an overrule": lambda g, **o: g.overrule(g.investigate("Orders", dice=MISS, **o)),
}
OTHER_WAYS = {
    "Silk": lambda g, **o: g.investigate("Silk", dice=[1], **o),
    "Rumor": lambda g, **o: g.interact("Cy", "Wick", "Intimidation", step="Rumor", **WIN, **o),
    "Truth": lambda g, **o: g.reveal("Truth", **o),
    "Guards": lambda g, **o: g.event("Men").happen(**o),
}
every_way = pytest.mark.parametrize(
    ("step", "way"),
    [*(("Orders", way) for way in WAYS.values()), *OTHER_WAYS.items()],
    ids=[*WAYS, *OTHER_WAYS],
)


@every_way
def test_only_holds_for_every_way_of_finding_and_outlasts_a_split(game, step, way):
    game.split(["Ada", "Cy"])
    way(game, only="Cy")
    game.regroup()
    assert knowers(game, step) == ["Cy"]


@every_way
def test_a_split_keeps_every_find_to_those_there_until_they_regroup(game, step, way):
    game.split("Cy")
    way(game)
    game.split(["Ada", "Bo"])
    assert knowers(game, step) == ["Cy"]
    assert step in game.regroup().shared
    assert knowers(game, step) == ALL
    game.undo()
    assert knowers(game, step) == ["Cy"]


@pytest.mark.parametrize("ruling", ["overrule", "spend_fortune"])
def test_a_ruling_can_make_the_find_private(game, ruling):
    game.investigate("Door", by="Cy", dice=[1, 3, 3])
    assert getattr(game, ruling)(only="Cy").only == ["Cy"]
    assert knowers(game, "Door") == ["Cy"]


def test_a_ruling_after_the_regrouping_is_for_all_and_one_before_for_the_rollers_group(game):
    game.split("Cy")
    miss = game.investigate("Door", dice=MISS)
    game.split("Bo")
    game.overrule(miss)
    assert knowers(game, "Door") == ["Cy"]
    game.undo()
    game.regroup()
    game.overrule(miss)
    assert knowers(game, "Door") == ALL


def test_an_advanced_test_begun_in_private_ends_in_private(game):
    game.investigate("Safe", only="Cy", dice=HIT)
    assert game.investigate("Safe", dice=HIT).who == "Cy"
    assert knowers(game, "Safe") == ["Cy"]


def test_granting_a_test_begun_in_private_ends_it_in_private_and_again_shares_it(game):
    game.investigate("Safe", only="Cy", dice=HIT)
    assert game.grant("Safe").only == ["Cy"]
    assert game.grant("Safe").only == []


def test_someone_who_finishes_a_private_test_learns_of_it_too(game):
    game.investigate("Safe", only="Cy", dice=HIT)
    game.investigate("Safe", by="Bo", dice=HIT)
    assert knowers(game, "Safe") == ["Bo", "Cy"]


def test_an_npc_met_by_one_group_is_theirs_alone_until_they_regroup(game):
    game.split("Cy")
    game.meet("Wick")
    game.split("Bo")
    game.interact("Bo", "Wick")
    assert knowers(game, "Wick Oru") == ["Bo", "Cy"]
    game.regroup()
    assert knowers(game, "Wick Oru") == ALL


def test_an_npc_first_met_in_a_private_talk_is_private_until_all_meet_them(game):
    game.interact("Cy", "Wick", "Intimidation", step="Rumor", only="Cy", **WIN)
    assert knowers(game, "Wick Oru") == ["Cy"]
    game.meet("Wick")
    assert knowers(game, "Wick Oru") == ALL


def test_a_private_miss_does_not_bind_the_next_try(game):
    game.investigate("Door", only="Cy", dice=MISS)
    game.investigate("Door", dice=HIT)
    assert knowers(game, "Door") == ALL


def test_research_in_an_interlude_is_for_the_researchers_group(game):
    game.split("Bo")
    rest = game.interlude("Rest", hours=24)
    rest.declare("Cy", "Researching", target="Orders")
    rest.resolve("Cy", dice=HIT)
    assert knowers(game, "Orders") == ["Ada Voss", "Cy"]


def test_a_find_is_shared_with_some_more_and_then_with_all(game):
    game.grant("Orders", only="Cy")
    assert game.grant("Orders", only="Bo").only == ["Cy", "Bo"]
    with pytest.raises(gm.GmkitError, match="was found"):
        game.grant("Orders", only="Bo")
    game.grant("Orders")
    assert knowers(game, "Orders") == ALL


def test_only_keeps_the_roll_and_the_focus_to_those_named(game):
    entry = game.investigate("Orders", only=["Ada", "Cy"], dice=MISS)
    assert (entry.who, entry.status) == ("Ada Voss", "missed")


def test_only_those_present_roll_or_lead_a_talk(game):
    game.split("Ada")
    assert game.investigate("Door", dice=MISS).who == "Ada Voss"
    assert game.meet("Wick", force=True).who == "Ada Voss"


@pytest.mark.parametrize(
    "call",
    [
        lambda game: game.investigate("Door", by="Bo"),
        lambda game: game.test("Bo", "Might TN 9"),
        lambda game: game.interact("Bo", "Wick"),
        lambda game: game.meet("Wick", by="Bo"),
        lambda game: game.project("Dig", test="Might TN 9", threshold=5).work("Bo"),
    ],
)
def test_someone_who_is_elsewhere_cannot_roll(game, call):
    game.split("Ada")
    with pytest.raises(gm.GmkitError, match="Bo is not here"):
        call(game)


def test_everyone_means_those_present(game):
    game.split(["Ada", "Cy"])
    assert list(game.breather().regained) == ["Ada Voss", "Cy"]


def test_the_odds_still_count_the_whole_party(game):
    before = dict(game.odds())
    game.split("Cy")
    assert dict(game.odds()) == before


def test_each_group_keeps_its_own_time_and_regrouping_takes_the_latest(game):
    game.split("Ada")
    assert game.wait("13h").due == ["Flush"]
    game.split(["Bo", "Cy"])
    game.investigate("Tank")
    assert (game.clock.hours, game.event("Flush").status) == (1, "waiting")
    assert game.regroup().due == ["Flush"]
    assert game.clock.hours == 13


@pytest.mark.parametrize(
    ("call", "why"),
    [
        (lambda game: game.split([]), "Nobody is named"),
        (lambda game: game.split(["Ada", "Bo", "Cy"]), "whole party"),
        (lambda game: game.split("Wick Oru"), "is an NPC"),
        (lambda game: game.regroup(), "not split"),
    ],
)
def test_a_split_that_makes_no_sense_is_refused(game, call, why):
    with pytest.raises(gm.GmkitError, match=why):
        call(game)


def test_a_first_name_replays_as_the_whole_name(tmp_path):
    def evening(ada, wick):
        game = heist.game(tmp_path / "crew.gmkit", replay=True)
        game.interact(ada, wick, **LOSE)
        game.project("Dig", test="Might TN 9", threshold=9).work([ada], dice={ada: HIT})
        game.note("Psst", only=ada)
        game.damage(ada, 3)
        return len(game.journal)

    assert evening("ada", "Wick") == evening("Ada Voss", "Wick Oru") == 5


def test_a_first_name_that_two_have_is_refused_and_a_whole_name_comes_first(game):
    game.adventure.add(gm.Character("Ada Lin"), gm.NPC("Cy Marsh"))
    with pytest.raises(gm.GmkitError, match="could be 'Ada Voss' or 'Ada Lin'"):
        game.test("Ada", "Might TN 9")
    assert game.test("Cy", "Might TN 9").who == "Cy"


def test_a_step_in_a_found_ones_place_is_doubted_until_it_is_forgotten(tmp_path):
    heist.game(tmp_path / "crew.gmkit").grant("Safe")
    adventure = heist.adventure()
    adventure.trails[0].remove("Safe")
    adventure.trails[0].clue("Safe", after="Tank", text="A body.")
    with pytest.warns(gm.GmkitWarning, match=r"forget\('Safe'\)"):
        game = gm.Campaign(adventure, tmp_path / "crew.gmkit")
    game.forget("Safe")
    assert (game.steps.status["Safe"], knowers(game, "Safe")) == ("hidden", [])


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("keys", [{"text": "Silver."}, {"after": "Tank"}])
def test_a_found_step_can_be_rewritten_or_moved(game, keys):
    game.grant("Safe")
    game.adventure.trails[0].change("Safe", **keys)
    game.wait("1h")
    assert game.steps.status["Safe"] == "found"


@pytest.mark.parametrize(
    ("move", "done"),
    [
        (lambda g: g.investigate("Silk", dice=[1]), "found Silk"),
        (lambda g: g.investigate("Silk", dice=[100]), "missed Silk"),
        (lambda g: g.meet("Wick", attitude="Open"), "met Wick Oru, who is Open"),
    ],
)
def test_a_summary_names_the_group_while_the_party_is_split(game, move, done):
    assert repr(move(game)).endswith(f" The party {done}")
    game.undo()
    game.split(["Ada", "Cy"])
    assert repr(move(game)).endswith(f" Ada Voss and Cy {done}")
