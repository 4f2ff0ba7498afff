import pytest

import gmkit as gm
from tests.panels import Hands


@pytest.fixture
def game(hauler):
    hauler.add(gm.Asset("Tern", flaws="Sticky airlock"))
    return gm.Campaign(hauler, seed=1, replay=False)


@pytest.fixture
def hands(game):
    return Hands(game.screen("interlude")).fill("Name", "Burn").fill("Days", "3").press("Open")


def test_an_interlude_opens_for_a_trip_and_never_over_another(game, hands):
    hands.fill("Interlude", "").fill("Name", "burn").fill("Hours", "8").press("Open")
    assert "already an interlude" in hands.refusal
    hands.fill("Name", "Out").fill("Hours", "").fill("Distance, AU", "1").fill("Thrust, g", "0.3")
    assert "125.3 hours, open" in hands.press("Open").text
    assert game.interlude("Burn").length == 72


def test_the_form_declares_changes_and_withdraws(game, hands):
    hands.fill("Ada", True).fill("Bo", True).fill("Activity", "Researching").fill("Hours", "80")
    assert "Ada has 72 hours left" in hands.press("Declare").refusal
    hands.fill("Hours", "16").fill("Unlocks step", "Papers").press("Declare")
    hands.press("Change Ada and Bo: Researching (Papers)").fill("Threshold", "10").press("Save")
    assert (
        game.activities[["hours", "step", "threshold"]].to_numpy().tolist()
        == [[16, "Papers", 10]] * 2
    )
    hands.press("Withdraw Ada and Bo: Researching (Papers)")
    assert game.activities.empty


def test_the_paste_box_keeps_only_the_lines_that_were_not_used(game, hands):
    hands.fill("Step", "By chat").fill("Replies", "Ada: working\nBo: wroking").press("Read replies")
    assert "Did you mean" in hands.text
    hands.press("Read replies")
    assert game.journal.summary.iloc[-1] == "Burn: 0 activities understood, 1 line not used"


def test_a_roll_by_hand_can_be_rescued_with_fortune(game, hands):
    game.interlude("Burn").declare("Bo", "fixing", target="Tern", test="Engineering 11")
    hands.fill("Step", "Resolve").fill("Bo's dice", "133").press("Roll")
    assert game.activities.status.tolist() == ["failed"]
    (rescue,) = (line for line in hands.text.splitlines() if "Fortune" in line and len(line) < 60)
    hands.press(rescue)
    assert game.assets.flaws["Tern"] == ""


def test_ending_drops_tests_only_by_its_own_button_and_then_offers_consequences(game, hands):
    game.adventure.house_rules = {"neglect_after": 1}
    game.interlude("Burn").declare("Bo", "Working", test="Business 11")
    hands.fill("Step", "End").press("Drop unrolled tests and end")
    hands.fill("Flaw or trouble", "Bad air", within="Tern").press("Tern: Add a Flaw")
    assert game.assets.flaws["Tern"] == "Sticky airlock, Bad air"
    assert "Income goes from 0 to -1" in hands.press("Ada: Lower Income").text
