import pytest
from playwright.sync_api import expect

OPEN = """
import gmkit as gm
from gmkit.aimten import Creature, Memory

ash = Creature("Ash", vitality=3, passion=2, memories=[
    Memory("Lunge", slow=True, speed=2), Memory("Step"), Memory("Flinch", instinct=True)
])
wolf = Creature("<b>Wolf</b>", side="foe")
game = gm.Campaign(gm.Adventure("The ford", creatures=[ash, wolf]), "ford.gmkit")
"""


@pytest.fixture(scope="module")
def panel(lab):
    return lab.notebook("turns", OPEN, "game.screen('turns', 'journal')").panel()


def press(lab, panel, name):
    panel.get_by_role("button", name=name).first.click()
    lab.settle()


def test_the_tracker_runs_an_encounter_from_talk_to_a_fight_to_rest(lab, panel):
    panel.get_by_role("tab", name="Turns").click()
    panel.get_by_label("Name", exact=True).fill("Toll")
    press(lab, panel, "Begin encounter")
    panel.get_by_label("Dice by hand").fill("10 2")
    panel.get_by_label("Lie", exact=True).check()
    panel.get_by_label("Dialogue").fill("We paid.")
    panel.get_by_label("Dialogue").press("Enter")
    expect(panel).to_contain_text("Lie believed")

    lab.python("game.encounter('Toll').join(wolf)")
    expect(panel).to_contain_text("<b>Wolf</b> (foe)")
    for name in ("Use Lunge", "Trigger Flinch", "End turn"):
        press(lab, panel, name)
    expect(panel.get_by_role("alert")).to_contain_text("must be resolved")
    for name in ("Resolve Ash's Flinch", "Use Step", "Allow it anyway"):
        press(lab, panel, name)
    panel.get_by_role("button", name="End turn").dblclick()
    lab.settle()
    assert lab.python("game.encounter('Toll').turn") == "<b>Wolf</b>"

    panel.get_by_text("End the encounter").click()
    press(lab, panel, "End it")
    assert lab.python("game.creatures.fatigue.tolist()") == [1, 0]
    panel.get_by_role("button", name="Rest", exact=True).click()
    lab.settle()
    assert lab.python("game.creatures.fatigue.tolist()") == [0, 0]
    assert lab.python("game.encounter('Toll').log.query('forced').what.tolist()") == ["Step"]
    assert (lab.errors, lab.outside) == ([], [])


def test_the_journal_finds_an_old_entry_and_takes_it_back(lab, panel):
    panel.get_by_role("tab", name="Journal").click()
    panel.get_by_label("Note", exact=True).fill("The <i>bridge</i> burns")
    press(lab, panel, "Write")
    number = lab.python("int(game.journal.index[-1])")
    lab.python("len([game.note(f'Day {day}') for day in range(15)])")
    expect(panel.get_by_role("button", name="Day 14")).to_be_visible()
    panel.get_by_label("Search").fill("bridge")
    expect(panel.get_by_role("button", name="The <i>bridge</i> burns")).to_be_visible()
    press(lab, panel, f"Undo entry {number}")
    expect(panel).to_contain_text("No entry matches.")
    assert lab.python(f"{number} in game.journal.index") is False
    assert (lab.errors, lab.outside) == ([], [])
