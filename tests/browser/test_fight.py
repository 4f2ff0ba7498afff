from pathlib import Path

import pytest
from playwright.sync_api import expect

SAMPLE = Path(__file__).parents[2] / "notebooks/short-water.yaml"
OPEN = f"""
import gmkit as gm

game = gm.Campaign(gm.load({str(SAMPLE)!r}), "fight.gmkit", seed=2)
first, second, *others = (who.name for who in game.adventure.party)
"""


@pytest.fixture(scope="module")
def panel(lab):
    size = lab.page.viewport_size
    lab.page.set_viewport_size({"width": 1366, "height": 650})
    yield lab.notebook("fight", OPEN, "game.screen()").panel()
    lab.page.set_viewport_size(size)


def test_a_whole_fight_is_played_by_click(lab, panel):
    def press(name):
        panel.get_by_role("button", name=name, exact=True).first.click()
        lab.settle()

    first, second, others = lab.python("first, second, others")
    panel.get_by_role("tab", name="Fight").click()
    panel.get_by_label("How many: Hired hand").fill("2")
    panel.get_by_text("Initiative by hand").click()
    for name in (second, *others):
        panel.get_by_label(f"{name}'s initiative").fill("3")
    panel.get_by_label(f"{first}'s initiative").fill("666")
    press("Start the fight")
    expect(panel).to_contain_text(f"Round 1 · {first}'s turn")

    panel.get_by_label("Attack dice").fill("6 5 6")
    panel.get_by_label("Attack dice").press("Enter")
    expect(panel).to_contain_text(f"{first} attacks Hired hand 1")
    press("Knock Prone (2 SP)")
    press("Vicious Blow (2 SP)")
    assert "prone" in lab.python("game.fight().table.conditions['Hired hand 1']")

    press("Next turn")
    expect(panel).to_contain_text("Hired hand 1's turn")
    panel.get_by_role("group", name="Target, and chance to hit").get_by_text(second).click()
    press("Attack")
    expect(panel).to_contain_text(f"Hired hand 1 attacks {second}")
    press("Next turn")
    press("Pause for a talk")
    press("Resume")

    panel.get_by_text("Leave, conditions, initiative").click()
    for name in ("Hired hand 2", "Hired hand 1"):
        panel.get_by_label("Fighter", exact=True).select_option(name)
        lab.settle()
        press("Leave the fight")
    expect(panel).to_contain_text("No foe is left standing.")
    press("End the fight")
    press("Take a breather")
    assert lab.python("game.fight().ended, game.journal.move.iloc[-1]") == [True, "fight.breather"]
    assert lab.errors == []
