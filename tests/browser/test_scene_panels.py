import pytest
from playwright.sync_api import expect

SETUP = """
import gmkit as gm
adventure = gm.Adventure(
    "The hauler",
    party=[gm.Character("Ada", fortune=20), gm.Character("Bo", fortune=10)],
    npcs=gm.NPC("Clerk", complies_at="friendly"),
    hazards=gm.Hazard("Breach", "moderate", conditions="deafened", resist="Stamina TN 11"),
)
game = gm.Campaign(adventure, "scenes.gmkit")
"""


@pytest.fixture(scope="module")
def table(lab):
    lab.notebook("scenes", SETUP, "game.screen()", "gm.screen()")
    yield lab
    assert (lab.errors, lab.outside) == ([], [])


def press(lab, panel, name, role="button"):
    panel.get_by_role(role, name=name, exact=True).click()
    lab.settle()


def test_a_failed_roll_is_saved_by_fortune_and_buys_a_stunt(table):
    panel = table.panel(1)
    press(table, panel, "Dice", "tab")
    panel.get_by_label("Dice by hand").fill("153")
    panel.get_by_label("Dice by hand").press("Enter")
    press(table, panel, "Spend 3 Fortune to pass")
    press(table, panel, "Jury Rig (2 SP)")
    assert table.python("list(game.journal.move)[-3:]") == ["test", "spend_fortune", "stunt"]


def test_a_hazard_is_suffered_and_left(table):
    panel = table.panel(1)
    press(table, panel, "Hazards", "tab")
    panel.get_by_text("Dice by hand, and options").click()
    panel.get_by_label("Damage dice").fill("3 4")
    panel.get_by_label("Test dice").fill("6 5 4")
    press(table, panel, "Expose Bo")
    assert table.python("game.party.to_dict('index')['Bo']['fortune']") == 7
    assert table.python("game.party.conditions['Bo']") == "deafened"
    press(table, panel, "Leave: Bo")
    assert table.python("game.party.conditions['Bo']") == ""


def test_an_npc_is_met_and_won_over(table):
    panel = table.panel(1)
    press(table, panel, "NPCs", "tab")
    panel.get_by_label("Dice by hand").fill("444")
    press(table, panel, "Meet")
    expect(panel.get_by_role("button", name="Set to Open", pressed=True)).to_be_visible()
    press(table, panel, "Work toward Friendly")
    press(table, panel, "Gift")
    assert table.python("game.npcs.attitude['Clerk']") == "Friendly"


def test_the_party_follows_a_cell_and_takes_damage(table):
    panel = table.panel(1)
    press(table, panel, "Party", "tab")
    table.python("game.adjust('Ada', fortune=12).number")
    expect(panel.get_by_role("group", name="Ada")).to_contain_text("12 of 20")
    panel.get_by_label("Damage", exact=True).fill("5")
    press(table, panel, "Damage Ada")
    assert table.python("int(game.party.fortune['Ada'])") == 7


def test_a_hazard_is_rolled_with_no_campaign(table):
    panel = table.panel(2)
    press(table, panel, "Hazards", "tab")
    panel.get_by_label("Dice by hand").fill("234")
    press(table, panel, "Major")
    expect(panel).to_contain_text("9 damage")
