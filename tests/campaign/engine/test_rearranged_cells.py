"""No merge, split, deletion or reordering of cells adds an entry, under any front end."""

import json
import random
import sqlite3
import zlib
from contextlib import closing
from itertools import count

import pytest

from tests.kernel import Kernel

OPEN = """
import gmkit as gm
game = gm.Campaign(gm.Adventure("A", party=[gm.Character("Ada"), gm.Character("Bo")]), {path!r})
seen = {{}}
"""
ROLL = "game.test('Ada', 'Perception TN 11')"
LINES = (
    ROLL,
    ROLL,
    "seen[{n}] = " + ROLL + ".number",
    "seen[{n}] = game.test('Bo', 'Perception TN 9').number",
    "game.note('Note {n}')",
    "game.improvise(gm.NPC('Extra {n}', willpower=1))",
    "for _ in range(2): " + ROLL,
    "x = {n}",
    "# A remark",
)
FRONT_ENDS = {
    "JupyterLab": lambda cell, handle: {"cellId": cell},
    "Colab": lambda cell, handle: {"colab": {"cell_id": cell}},
    "VS Code": lambda cell, handle: {"cellId": f"vscode-notebook-cell:/a.ipynb#W{handle}"},
    "no ids": lambda cell, handle: {},
}


@pytest.fixture(scope="module")
def kernel():
    with Kernel() as started:
        yield started


class Notebook:
    """Its cells are (id, lines). VS Code's handles are given out in order when it is opened."""

    def __init__(self, kernel, front_end, path, seed):
        self.kernel, self.metadata, self.path = kernel, FRONT_ENDS[front_end], path
        self.chance, self.ids = random.Random(seed), map("cell {}".format, count())
        self.cells = [(next(self.ids), ["game.session('1')"])] * (seed % 2)
        for cell in range(6):
            lines = self.chance.choices(LINES, k=self.chance.randint(1, 3))
            numbered = [line.format(n=10 * cell + n) for n, line in enumerate(lines)]
            if front_end == "no ids":  # There, the same line in a new cell is a re-run.
                numbered = [f"{line}  # {cell}" for line in numbered]
            self.cells.append((next(self.ids), [f"# Cell {cell}", *numbered]))
        self.run_all()
        self.entries, self.seen = self.kernel.value("game._length, seen")
        code = repr(self.cells)
        assert self.entries == code.count("game.") + code.count("range(2)")

    def run(self, cell, lines):
        handle = self.handles.setdefault(cell, len(self.handles))
        self.kernel.run(self.metadata(cell, handle), "\n".join(lines))

    def run_all(self):
        """As after a restart, a new Campaign object knows only what is in the file."""
        self.handles = {}
        self.run("open", [OPEN.format(path=str(self.path))])
        for cell in self.cells:
            self.run(*cell)

    def rearrange(self):
        """Make one edit, and return the cells that it changed. One of them may keep its id."""
        chance, cells = self.chance, self.cells
        at = chance.randrange(len(cells))
        (cell, lines), edit = cells[at], chance.choice("mmmsssdrrt")
        if edit == "m" and cells[at + 1 :]:
            new = [(chance.choice([cell, next(self.ids)]), lines + cells[at + 1][1])]
            cells[at : at + 2] = new
            return new
        if edit == "s" and lines[1:]:
            cut, ids = chance.randrange(1, len(lines)), [cell, next(self.ids), next(self.ids)]
            new = list(zip(chance.sample(ids, 2), (lines[:cut], lines[cut:]), strict=True))
            cells[at : at + 1] = new
            return new
        if edit == "d" and cells[1:]:
            del cells[at]
        elif edit == "r":
            cells.insert(chance.randrange(len(cells)), cells.pop(at))
        elif edit == "t":
            cells.insert(0, (next(self.ids), ["pass"]))
        return []

    def check(self):
        entries, seen = self.kernel.value("game._length, seen")
        assert entries == self.entries, self.cells
        return seen


def forget_fingerprints(path):
    """Make it a campaign as they were stored before entries had any."""
    with closing(sqlite3.connect(path)) as db, db:
        for number, text in db.execute("SELECT number, entry FROM entries").fetchall():
            entry = json.loads(text)
            entry["facts"].pop("_code")
            row = (text := json.dumps(entry), zlib.crc32(text.encode()), number)
            db.execute("UPDATE entries SET entry = ?, crc32 = ? WHERE number = ?", row)


SEEDS = range(4)


@pytest.mark.parametrize("front_end", FRONT_ENDS)
@pytest.mark.parametrize("older", [False, True], ids=["new file", "older file"])
def test_run_all_adds_nothing_after_any_edits(kernel, tmp_path, front_end, older):
    for seed in SEEDS:
        notebook = Notebook(kernel, front_end, tmp_path / f"{seed}.gmkit", seed)
        if older:
            forget_fingerprints(notebook.path)
        for _ in range(3):
            for _ in range(4):
                notebook.rearrange()
            notebook.run_all()
            seen = notebook.check()
            assert older or seen.items() <= notebook.seen.items(), notebook.cells


@pytest.mark.parametrize("front_end", FRONT_ENDS)
def test_a_changed_cell_adds_nothing_with_no_restart(kernel, tmp_path, front_end):
    for seed in SEEDS:
        notebook = Notebook(kernel, front_end, tmp_path / f"{seed}.gmkit", seed)
        for _ in range(10):
            for cell in (*notebook.rearrange(), notebook.chance.choice(notebook.cells)):
                notebook.run(*cell)
            assert notebook.check() == notebook.seen, notebook.cells
