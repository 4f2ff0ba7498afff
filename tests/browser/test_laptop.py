"""The sample on a small laptop, with the file browser open."""

import base64
import shutil
from pathlib import Path

import nbformat
import pytest
from playwright.sync_api import expect

_IS_IN_VIEW = """(element) => {
    const box = element.getBoundingClientRect();
    for (let around = element.parentElement; around; around = around.parentElement) {
        if (!around.matches(".gm-page,.gm-canvas-view,.gm-frame,.jp-WindowedPanel-outer")) continue;
        const room = around.getBoundingClientRect();
        const sides = [box.left - room.left, box.top - room.top];
        if (Math.min(...sides, room.right - box.right, room.bottom - box.bottom) < -1) return false;
    }
    return box.height > 0;
}"""


@pytest.fixture(scope="module")
def laptop(lab):
    for path in (Path(__file__).parents[2] / "notebooks").glob("short-water*"):
        shutil.copy(path, lab.folder)
    before = lab.page.viewport_size
    lab.page.set_viewport_size({"width": 1366, "height": 650})
    opening = 'import gmkit as gm\ngame = gm.Campaign(gm.load("short-water.yaml"), "laptop.gmkit")'
    yield lab.notebook("laptop", opening, "game.screen()")
    lab.page.set_viewport_size(before)
    assert lab.errors == []


def in_view(lab, locator):
    lab.settle()
    lab.panel().evaluate("screen => screen.scrollIntoView({block: 'end'})")
    return locator.count() > 0 and all(locator.evaluate_all(f"all => all.map({_IS_IN_VIEW})"))


def select(lab, step):
    lab.panel().locator(f'.step[data-step="{step}"] .name').first.click()
    lab.settle()


def press(lab, name):
    lab.panel().get_by_role("button", name=name).first.click()
    lab.settle()


def test_the_whole_sample_can_be_read_with_no_panning(laptop):
    assert in_view(laptop, laptop.panel().locator(".step"))
    zoom = laptop.panel().locator(".steps").evaluate("steps => steps.getScreenCTM().a")
    assert 12 * zoom >= 10.5  # The size of a name, in pixels.


def test_after_a_roll_the_dice_and_both_texts_of_a_second_way_are_in_view(laptop):
    laptop.python('[game.grant(n).number for n in ("The clamp on Berth 12", "The Dry Cup")]')
    select(laptop, "The envelope behind the bar")
    laptop.panel().get_by_label("Dice by hand").fill("654")
    laptop.page.keyboard.press("Enter")
    expect(laptop.panel().locator(".gm-result")).to_contain_text("Success")
    assert in_view(laptop, laptop.panel().locator(".gm-result"))
    for words in ("Quill slides an envelope", "a long strip of figures"):
        assert in_view(laptop, laptop.panel().get_by_text(words)), words


def test_what_a_hazard_did_to_each_of_four_is_in_view_and_unfolds_to_the_dice(laptop):
    select(laptop, "The valve room")
    laptop.panel().locator(".gm-hazard summary").click()
    press(laptop, "Spot Scalding line")
    expect(laptop.panel().get_by_role("button", name="Hazards tab")).to_be_visible()
    press(laptop, "Undo the last move")
    laptop.panel().locator(".gm-hazard summary").click()
    press(laptop, "Expose all")
    lines = laptop.panel().locator(".gm-result summary")
    expect(lines.locator("b")).to_have_text(["Noor", "Tavi", "Jun", "Bex"])
    assert in_view(laptop, lines.locator(".gm-badge"))
    lines.first.click()
    expect(laptop.panel().get_by_text("damage taken").first).to_be_visible()
    press(laptop, "Undo the last move")


def test_a_click_that_waits_for_a_cell_says_so_in_view_and_then_counts(laptop):
    select(laptop, "The harbor office")
    laptop.panel().evaluate("screen => screen.scrollIntoView({block: 'end'})")
    wait = "import os, time\nwhile not os.path.exists('go'): time.sleep(0.05)"
    kernel = "jupyterapp.shell.currentWidget.sessionContext.session.kernel"
    laptop.page.evaluate(f"code => {{ {kernel}.requestExecute({{code}}) }}", wait)
    try:
        laptop.panel().get_by_role("button", name="Grant").click()
        expect(laptop.panel().get_by_text("If a cell is running")).to_be_in_viewport(ratio=0.99)
    finally:
        (laptop.folder / "go").touch()
    expect(laptop.panel().locator(".gm-latest")).to_contain_text("The harbor office")
    expect(laptop.panel().get_by_text("If a cell is running")).to_be_hidden()


def test_a_reveal_lights_up_its_clues(laptop):
    select(laptop, "Ilse is alive in the tank")
    lit = laptop.panel().locator(".step.gm-lit").evaluate_all("s => s.map((e) => e.dataset.step)")
    assert set(lit) == set(
        laptop.python("game.adventure.trails[0]['Ilse is alive in the tank'].after")
    )


def test_every_tab_has_the_clock_what_is_due_and_a_refusal_in_view(laptop):
    panel = laptop.panel()
    panel.get_by_title("Wait", exact=True).click()
    press(laptop, "Until")
    for tab in panel.get_by_role("tab").all()[::-1]:
        tab.click()
        expect(tab).to_have_attribute("aria-selected", "true")
        panel.get_by_title("Wait", exact=True).click()
        panel.get_by_label("Wait for").fill("soon")
        press(laptop, "Let it pass")
        for part in (".gm-time", ".gm-due", ".gm-notice:visible", ".gm-foot", ".gm-tabs"):
            assert in_view(laptop, panel.locator(part)), (tab.inner_text(), part)
    assert in_view(laptop, panel.locator(".step"))


def test_the_saved_still_follows_play_after_the_page_is_loaded_again(laptop):
    laptop.command("docmanager:save")
    laptop.page.reload()
    laptop.page.wait_for_function("window.jupyterapp")
    laptop.page.evaluate("jupyterapp.restored")
    laptop.command("docmanager:open", path="laptop.ipynb")
    select(laptop, "Ilse's cabin")
    press(laptop, "Mark found")
    found = b'class="step lead found heading" data-step="Ilse&#39;s cabin"'
    laptop.page.wait_for_function(
        "text => atob(document.querySelector('.gmkit-still img').src.split(',')[1]).includes(text)",
        arg=found.decode(),
        timeout=30_000,
    )
    laptop.command("docmanager:save")
    still = nbformat.read(laptop.folder / "laptop.ipynb", 4).cells[1].outputs[0].data["text/html"]
    assert found in base64.b64decode(still.partition("base64,")[2].partition('"')[0])


@pytest.mark.parametrize("is_blocked", [False, True])
def test_run_all_on_game_night_ends_at_the_screen_whatever_befalls_the_handout(laptop, is_blocked):
    folder = laptop.folder / f"night-{is_blocked}"
    folder.mkdir()
    for name in ("adventure.yaml", "session.ipynb"):
        shutil.copy(Path(__file__).parents[2] / "templates" / name, folder)
    if is_blocked:
        (folder / "players.html").mkdir()
    laptop.open(f"{folder.name}/session.ipynb")
    laptop.command("notebook:run-all-cells")
    for part in (".gm-tabs", ".gm-foot"):
        expect(laptop.panel().locator(part)).to_be_in_viewport(ratio=0.99)
