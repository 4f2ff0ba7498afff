"""What editors and type checkers see of a move."""

import inspect
from pathlib import Path

import pytest

import gmkit as gm

# Each wrong call names its error. Under --strict, an `ignore` that is not needed is an error too.
CALLS = """
import gmkit as gm

def calls(game: gm.Campaign) -> int:
    game.investigate("Dock", by="Ada", dice=[4, 3, 4], only="Bo", test="Seeing 9", note="Late")
    game.undo(game.project("Patch").work(["Ada", "Bo"], replay=False))
    game.encounter("Ford").use("Ash", "Lunge", on="Wolf", dice=[7, 2])
    game.investigate("Dock", bye="Ada")  # type: ignore[call-arg]
    game.investigate()  # type: ignore[call-arg]
    game.investigate("Dock", force="yes")  # type: ignore[arg-type]
    game.project("Patch").abandon(name="Patch")  # type: ignore[call-arg]
    return game.grant("Dock").number
"""


def test_mypy_sees_the_arguments_of_a_move(monkeypatch, tmp_path):
    mypy = pytest.importorskip("mypy.api")
    monkeypatch.chdir(Path(__file__).parents[3])
    (tmp_path / "calls.py").write_text(CALLS)
    report, _, status = mypy.run([str(tmp_path / "calls.py")])
    assert status == 0, report


def test_shift_tab_shows_the_arguments_of_a_move(hauler):
    shown = inspect.signature(gm.Campaign(hauler).grant)
    assert {"step", "only", "note", "replay"} <= shown.parameters.keys()
    assert "play" not in shown.parameters
