import pytest
from playwright.sync_api import expect

import gmkit as gm


@pytest.fixture(scope="module")
def desk(lab):
    yield lab.notebook("editor", "import gmkit as gm", 'gm.edit(party=gm.Character("Ada"))')
    assert (lab.errors, lab.outside) == ([], [])


def press(lab, name):
    lab.panel().get_by_role("button", name=name).first.click()


def type_in(lab, label, text):
    lab.panel().get_by_label(label, exact=True).fill(text)


def card(lab, step):
    return lab.panel().locator(f".step[data-step='{step}']")


def arrow(lab, source, target):
    return lab.panel().locator(f".arrow[data-from='{source}'][data-to='{target}']")


def test_a_trail_is_built_from_nothing_while_the_audit_and_the_odds_follow(desk):
    type_in(desk, "Name of the trail", "The hauler")
    press(desk, "Start a trail")
    for name, kind, test in [
        ("Dock", "Lead", ""),
        ("Manifest", "Clue", "Perception TN 11"),
        ("Owner", "Reveal", ""),
    ]:
        press(desk, "New step")
        expect(desk.panel().get_by_role("button", name="Add step")).to_be_visible()
        type_in(desk, "Name", name)
        type_in(desk, "Test", test)
        desk.panel().get_by_role("radio", name=kind).check()
        press(desk, "Add step")
        expect(card(desk, name)).to_contain_class("selected")
    expect(card(desk, "Owner").locator(".odds")).to_have_text("50%")
    press(desk, "Audit")
    expect(desk.panel()).to_contain_text("Grave")


def test_a_link_is_dragged_out_clicked_away_and_brought_back_by_undo(desk):
    press(desk, "Fit")
    card(desk, "Dock").click()
    desk.panel().locator(".gm-handle").drag_to(card(desk, "Owner"))
    grip = arrow(desk, "Dock", "Owner").locator(".gm-grip")
    expect(grip).to_have_count(1)
    desk.settle()
    point = grip.evaluate(
        """path => DOMPoint.fromPoint(path.getPointAtLength(path.getTotalLength() / 2))
            .matrixTransform(path.getScreenCTM()).toJSON()"""
    )
    desk.page.mouse.click(point["x"], point["y"])
    desk.panel().get_by_role("button", name="Unlink", exact=True).click()
    expect(grip).to_have_count(0)
    press(desk, "Undo unlinking")
    expect(grip).to_have_count(1)


def test_unsaved_work_outlives_its_cell_and_is_saved_as_it_was_drawn(desk):
    desk.run_cell(1)
    card(desk, "Manifest").click()
    type_in(desk, "Name", "Ledger")
    press(desk, "Save")
    expect(desk.panel()).to_contain_text("%%adventure")
    type_in(desk, "File name", "drawn")
    desk.page.keyboard.press("Enter")
    expect(desk.panel()).to_contain_text("Saved in drawn.yaml")
    trail = gm.load(desk.folder / "drawn.yaml").trails["The hauler"]
    assert set(trail.graph.edges) == {("Dock", "Ledger"), ("Ledger", "Owner"), ("Dock", "Owner")}
    assert trail["Ledger"].was == ("Manifest",)
