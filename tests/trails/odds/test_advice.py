import pytest

import gmkit as gm
from gmkit.trails.solver import solve
from tests.trails.known_answers import FOLDER

EVEN = "Strength TN 11"


def chain(*steps):
    trail, before = gm.Trail("Chain"), ()
    for number, keys in enumerate(steps, 1):
        before = trail.clue(f"Clue {number}", after=before, **keys)
    trail.reveal("Truth", after=before)
    return trail


def proposed(advice):
    return list(zip(advice.changes.step, advice.changes.change, strict=True))


def test_the_step_most_worth_easing_comes_first(ada):
    table = chain({"test": EVEN}, {}, {"test": "Strength TN 14"}).advice(ada).table
    assert list(table.index) == ["Clue 3", "Clue 1"]
    assert table.loc["Clue 3"].tolist() == [pytest.approx(0.5), 0]


def test_the_last_reveal_is_the_default_and_any_step_can_be_named(ada):
    trail = chain({"test": EVEN}, {"test": EVEN})
    trail.reveal("Motive", after="Clue 1")
    advice = [trail.advice(ada, reveal=name) for name in (None, "truth", "Clue 1")]
    assert [(each.reveal, each.odds) for each in advice] == [
        ("Motive", 0.5),
        ("Truth", 0.25),
        ("Clue 1", 0.5),
    ]


@pytest.mark.parametrize(
    ("target", "change"),
    [
        (0.7, "Lower its TN from 11 to 9"),
        (0.75, "Allow it 2 tries"),
        (0.9, "Lower its TN from 11 to 7"),
        (1, "Make it automatic"),
    ],
)
def test_the_gentlest_change_that_will_do_is_proposed(ada, target, change):
    advice = chain({"test": EVEN}).advice(ada, target=target)
    assert (advice.reached, proposed(advice)) == (True, [("Clue 1", change)])


def test_an_npc_may_be_asked_for_less(ada):
    clerk = gm.NPC("Clerk", attitude="neutral", willpower=3)
    advice = chain({"npc": clerk, "attitude": "friendly"}).advice(ada, target=0.99)
    assert proposed(advice) == [("Clue 1", "Let Clerk give it up at Neutral, not Friendly")]


def test_needing_one_clue_fewer_is_proposed_where_it_does_most(ada):
    trail = gm.Trail("Many")
    for name in "ABCDE":
        trail.clue(name, test="Strength TN 7")
    trail.reveal("Truth")
    advice = trail.advice(ada, target=0.9)
    assert proposed(advice) == [("Truth", "Let it need 4 of its 5 sources, not 5")]


def test_two_locked_steps_in_a_row_are_both_opened(ada):
    advice = chain({"focus": "Law"}, {"focus": "Art"}).advice(ada, target=0.95)
    assert advice.changes.odds.tolist() == [0, 1]


def test_a_target_that_is_met_needs_no_change(ada):
    advice = chain({"test": EVEN}).advice(ada, target=0.5)
    assert (advice.reached, proposed(advice)) == (True, [])
    assert "meets 50% already" in advice._repr_html_()


def test_it_says_so_when_no_short_list_gets_there(ada):
    advice = chain(*[{"test": EVEN}] * 12).advice(ada, target=0.9)
    assert (advice.reached, len(advice.changes), advice.changes.odds.max()) == (False, 10, 0.25)
    assert "No list of up to 10 changes" in advice._repr_html_()


def test_it_says_so_when_nothing_leads_there(ada):
    trail = chain({"test": EVEN}, {})
    trail.clue("Clue 1", after="Clue 2", test=EVEN)
    advice = trail.advice(ada, target=0.5)
    assert (advice.reached, proposed(advice)) == (False, [])
    assert "needs a new way in" in advice._repr_html_()


def test_the_changes_can_be_made_as_they_are_given():
    adventure = gm.load(FOLDER / "loops-40.yaml")
    trail = adventure.trails[0]
    advice = trail.advice(adventure, target=0.95)
    for change in advice.changes.itertuples():
        trail._put(trail[change.step].replace(**change.new_keys))
        assert trail.odds(adventure)["Truth"] == pytest.approx(change.odds)
    assert trail.odds(adventure)["Truth"] >= 0.95


def test_advice_that_would_take_minutes_is_refused(monkeypatch):
    monkeypatch.setattr(solve, "MAX_REPLAYED", 100)
    adventure = gm.load(FOLDER / "web-130.yaml")
    with pytest.raises(gm.GmkitError, match="too tangled"):
        adventure.trails[0].advice(adventure)


def test_a_target_in_percent_is_refused_with_the_right_one(ada):
    with pytest.raises(gm.GmkitError, match=r"Give one like 0\.9\."):
        chain({}).advice(ada, target=90)


def test_a_trail_with_no_reveal_asks_for_one(ada):
    with pytest.raises(gm.GmkitError, match="has no reveal"):
        gm.Trail("Empty").advice(ada)


def test_steps_fall_to_focus_holders_best_rollers_and_the_best_talker(ada, bo):
    trail = chain({"focus": "Security"}, {"test": EVEN}, {"npc": gm.NPC("Clerk")})
    spotlight = trail.spotlight([ada, bo, gm.Character("Cy", strength=-1)])
    assert spotlight.table.steps.to_dict() == {
        "Ada": ["Clue 2", "Clue 3"],
        "Bo": ["Clue 1", "Clue 2"],
        "Cy": [],
    }
    assert "Nothing falls to Cy" in spotlight._repr_html_()
