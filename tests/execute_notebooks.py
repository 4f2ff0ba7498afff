"""Execute notebooks for committing: `python -m tests.execute_notebooks [NOTEBOOK ...]`.

With no argument it does every notebook of notebooks/ and templates/. Each runs in a temporary
copy of its folder. A cell tagged `unexecuted` runs too, but is saved as if it never had: that is
for cells whose dice have no fixed seed.
"""

import shutil
import sys
import tempfile
from pathlib import Path

import nbformat

from gmkit.files.notebooks.run import run_afresh

ROOT = Path(__file__).parent.parent
NOTEBOOKS = sorted([*ROOT.glob("notebooks/*.ipynb"), *ROOT.glob("templates/*.ipynb")])


def copy_with_its_folder(notebook: Path, scratch: Path) -> Path:
    """A copy of a notebook among its files, without any campaign that play has left there."""
    leftovers = shutil.ignore_patterns("*.gmkit", "*.backups", ".*")
    return shutil.copytree(notebook.parent, scratch / "table", ignore=leftovers) / notebook.name


def execute(path: Path) -> None:
    notebook = nbformat.read(path, as_version=4)
    with tempfile.TemporaryDirectory() as scratch:
        run_afresh(notebook, copy_with_its_folder(path, Path(scratch)).parent)
    for cell in notebook.cells:
        if "unexecuted" in cell.metadata.get("tags", ()):
            cell.outputs, cell.execution_count = [], None
    nbformat.write(notebook, path)


if __name__ == "__main__":
    for path in [Path(name).resolve() for name in sys.argv[1:]] or NOTEBOOKS:
        execute(path)
        print(f"Executed {path.name}")
