from pathlib import Path

import pytest

import gmkit as gm
from tests.panels import Hands

TEXT = """# Keep this.
title: Night
party:
  - {name: Ada}
trails:
  - name: The hauler
    steps:
      - lead: Dock  # And this.
        to: Log
      - clue: Manifest
        after: Dock
        text: |
          Scrubbed.
      - clue: Log
      - reveal: Owner
"""


@pytest.fixture
def file(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("night.yaml").write_text(TEXT)
    return Path("night.yaml")


@pytest.fixture
def game(file):
    return gm.Campaign(gm.load(file), "night.gmkit")


def on(game, step):
    return Hands(game.screen("editor")).press("editor", "step", step)


def arrows(game):
    return set(game.adventure.trails[0].graph.edges)


def test_a_rename_keeps_history_arrows_and_comments_through_a_restart(game, file):
    game.investigate("Dock")
    on(game, "Dock").fill("Name", "Pier").press("Save")
    reopened = gm.Campaign(gm.load(file), "night.gmkit")
    assert list(reopened.steps.status[["Pier", "Manifest", "Log"]]) == ["found", "open", "open"]
    assert all(kept in file.read_text() for kept in ("# Keep this.", "# And this.", "after: Pier"))


def test_undoing_a_rename_keeps_what_was_played_under_the_new_name(game):
    editor = on(game, "Dock").fill("Name", "Pier").press("Apply")
    game.investigate("Pier")
    editor.press("Undo edit")
    assert game.steps.status["Dock"] == "found"


def test_every_kind_of_edit_is_taken_back_in_turn(game, file):
    editor = on(game, "Manifest").fill("Test", "Searching 13; Security 11").press("Apply")
    assert len(game.adventure.trails[0]["Manifest"].test) == 2
    editor.fill("Name", "Ledger").press("Link to…").press("editor", "step", "Log")
    assert ("Ledger", "Log") in arrows(game)
    editor.press("Unlink Dock from Log").press("Unlink Log from Owner")
    assert arrows(game) == {("Dock", "Ledger"), ("Ledger", "Log"), ("Ledger", "Owner")}
    editor.press("Delete").press("New step").fill("Name", "Bar").press("Add step")
    editor.press("File").fill("Another trail", "Strike").press("Add trail")
    for _ in range(8):
        editor.press("Undo edit")
    assert game.adventure == gm.load(file)


@pytest.mark.parametrize(
    ("label", "typed", "cause"),
    [
        ("Name", "log", "There is a step 'Log'"),
        ("Name", "", "name"),
        ("Needs", "3", "has only 1 source"),
        ("Test", "Perception", "TN"),
        ("Second way to", "Lgo", "Lgo"),
        ("Picture file", "absent.png", "missing"),
    ],
)
def test_a_bad_edit_is_refused_and_stays_on_the_page_to_be_mended(game, file, label, typed, cause):
    editor = on(game, "Manifest").fill(label, typed).press("editor", "step", "Dock")
    assert cause in editor.refusal
    assert game.adventure == gm.load(file)
    editor.press("Revert").press("editor", "step", "Dock")
    assert not editor.refusal


def test_undo_never_takes_back_an_edit_made_in_a_cell(game):
    editor = on(game, "Log").press("Delete")
    game.adventure.trails[0].lead("Bar")
    with pytest.raises(AssertionError, match="disabled"):
        editor.press("Undo edit")


def test_saving_never_overwrites_an_outside_change_or_another_file(game, file):
    editor = on(game, "Log").press("Delete")
    file.write_text(TEXT + "# Typed elsewhere.\n")
    assert "changed on disk" in editor.press("Save").refusal
    Path("other.yaml").write_text("Mine")
    assert "already" in editor.press("File").fill("File name", "other").press("Save as").refusal
    assert (file.read_text(), Path("other.yaml").read_text()) == (
        TEXT + "# Typed elsewhere.\n",
        "Mine",
    )


def test_an_improvised_clue_is_found_at_once_and_survives_a_restart(game, file):
    on(game, "Dock").press("New step").fill("Name", "Boot print").press("Add as found")
    reopened = gm.Campaign(gm.load(file), "night.gmkit")
    assert reopened.steps.status["Boot print"] == "found"
    assert ("Dock", "Boot print") in arrows(reopened)


def test_a_sketch_is_edited_into_a_cell_and_is_itself_left_alone(file):
    sketch = Path("plan.mmd")
    sketch.write_text("flowchart TD\n  Dock --> Bar\n")
    editor = Hands(gm.edit("plan.mmd")).press("editor", "step", "Bar")
    editor.fill("Read aloud", "It is loud.").press("Save")
    assert "%%adventure" in editor.text
    assert "text: It is loud." in editor.text
    assert sketch.read_text() == "flowchart TD\n  Dock --> Bar\n"
