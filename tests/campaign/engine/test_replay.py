"""The rules of replay, with each call's cell scripted. test_cells.py asks a real kernel."""

from itertools import count

import pytest

import gmkit as gm
from gmkit.campaign.engine import recorder, sessions_and_undo
from gmkit.campaign.engine.replay import Origin


class Notebook:
    def __init__(self, adventure, path):
        self.adventure, self.path = adventure, path
        self.origin, self.runs = Origin(), count()
        self.restart()

    def restart(self):
        self.game = gm.Campaign(self.adventure, self.path)

    def cell(self, name):
        """Start a run of this cell."""
        self.origin = Origin(name, str(next(self.runs)))
        return self.game


@pytest.fixture
def notebook(hauler, tmp_path, monkeypatch):
    notebook = Notebook(hauler, tmp_path / "crew.gmkit")
    for module in (recorder, sessions_and_undo):
        monkeypatch.setattr(module, "origin", lambda: notebook.origin)
    return notebook


def roll(game):
    return game.test("Ada", "Perception TN 11")


def test_a_rerun_returns_the_recorded_result_and_writes_nothing(notebook):
    first = roll(notebook.cell("a"))
    before = notebook.path.read_bytes()
    again = roll(notebook.cell("a"))
    assert (again.number, again.dice, again.replayed) == (1, first.dice, True)
    assert notebook.path.read_bytes() == before
    assert all(word in again._repr_html_() for word in ("entry 1", "new cell", "note="))


def test_a_loop_a_new_cell_and_a_note_play_again(notebook):
    game = notebook.cell("a")
    assert [roll(game).number for _ in range(2)] == [1, 2]
    game = notebook.cell("a")
    assert [roll(game).replayed for _ in range(3)] == [True, True, False]
    assert roll(notebook.cell("b")).number == 4
    assert notebook.cell("b").test("Ada", "Perception TN 11", note="again").number == 5


def test_after_a_restart_cells_match_in_any_order(notebook):
    numbers = {cell: roll(notebook.cell(cell)).number for cell in "abc"}
    notebook.restart()
    assert {cell: roll(notebook.cell(cell)).number for cell in "cab"} == numbers


@pytest.mark.parametrize("renamed", [[None] * 3, "xyz"])
def test_run_all_replays_where_cell_ids_are_missing_or_do_not_last(notebook, renamed):
    for cells in ("abc", renamed):
        notebook.restart()
        notebook.cell("top").session("1")
        assert [roll(notebook.cell(cell)).number for cell in cells] == [2, 3, 4]


def test_arguments_match_as_names_whatever_their_form(notebook, ada, hauler):
    notebook.cell("a").investigate("Dock 9", by="Ada")
    step = hauler.trails[0]["Dock 9"]
    assert notebook.cell("a").investigate(step=step, by=ada, modifier=0).replayed
    assert notebook.cell("a").investigate(" DOCK 9", by="ada").replayed


def test_an_undone_entry_matches_and_stays_undone(notebook):
    for _ in range(2):
        notebook.restart()
        found = notebook.cell("a").investigate("Dock 9")
        assert notebook.cell("b").undo().entry == 1
    assert (found.replayed, found.undone) == (True, True)
    assert notebook.game.steps.status["Dock 9"] == "open"


def test_an_edited_move_is_new_and_says_that_the_old_one_stands(notebook):
    roll(notebook.cell("a"))
    edited = notebook.cell("a").test("Bo", "Perception TN 11")
    assert edited.number == 2
    assert "undo(1)" in edited._repr_html_()


def test_a_notebook_reused_for_the_next_game_session_plays_anew(notebook):
    notebook.cell("top").session("1")
    roll(notebook.cell("a"))
    notebook.restart()
    with pytest.warns(gm.GmkitWarning, match=r"began session '1' before.*was='1'"):
        notebook.cell("top").session("2")
    assert not roll(notebook.cell("a")).replayed


def test_a_cell_added_above_a_later_game_session_still_replays(notebook):
    def run_all(*cells):
        notebook.restart()
        for cell in cells:
            notebook.cell(cell).session(cell) if cell.isdigit() else roll(notebook.cell(cell))
        return len(notebook.game.journal)

    assert run_all("1", "a", "2", "b") == 4
    assert [run_all("1", "a", "late", "2", "b") for _ in range(2)] == [5, 5]


def test_clicks_and_calls_without_replay_always_play_and_never_match(notebook):
    notebook.origin = Origin(click=True)
    assert [roll(notebook.game).number for _ in range(2)] == [1, 2]
    notebook.cell("a")
    assert roll(gm.Campaign(notebook.adventure, notebook.path, replay=False)).number == 3
    assert roll(notebook.cell("a")).number == 4


def test_cells_that_fetch_what_was_later_abandoned_or_undone_run_again(hauler, tmp_path):
    def evening():
        game = gm.Campaign(hauler, tmp_path / "hauler.gmkit")
        game.project("Patch", test="Engineering TN 11", threshold=15)
        game.project("Patch").abandon()
        game.interaction("Clerk", attitude="friendly")
        game.interaction("Clerk").abandon()
        game.interlude("Burn", hours=8)
        game.undo()
        fetched = game.project("Patch").status, game.interaction("Clerk").needed
        return *fetched, repr(game.interlude("Burn")), len(game.journal)

    assert evening() == evening() == ("abandoned", None, "Interlude('Burn': taken back)", 4)


def test_a_repair_is_replayed_after_its_asset_is_renamed(ada, tmp_path):
    for name, was in (("Tern", ()), ("Gull", "Tern")):
        ship = gm.Asset(name, flaws="Leak", was=was)
        game = gm.Campaign(gm.Adventure("A", party=ada, assets=ship), tmp_path / "a.gmkit")
        burn = game.interlude("Burn", hours=24)
        burn.declare("Ada", "fixing", target=f"{name}: Leak", test="Crafting 9", threshold=20)
        burn.resolve()
    assert (len(game.journal), *game.activities.target) == (3, "Gull: Leak")
