"""The sample mystery and the templates, laid out in a GM's own folder."""

from collections.abc import Iterable
from pathlib import Path

import nbformat

from gmkit.adventure import Adventure
from gmkit.errors import GmkitError
from gmkit.files.disk import write_whole

SAMPLE = "short-water.ipynb"
ADVENTURE = "adventure.yaml"

# A wheel has these folders inside the package, and a checkout has them beside it.
_PACKAGE = Path(__file__).parent.parent
_SHELF = _PACKAGE if (_PACKAGE / "templates").is_dir() else _PACKAGE.parent
STARTER = _SHELF / "templates" / ADVENTURE


def lay_out_sample(folder: Path) -> dict[str, bool]:
    """Copy the sample and the other example notebooks. By name: whether each file was written."""
    _make(folder)
    return {each.name: _put(folder / each.name, each.read_bytes()) for each in _files("notebooks")}


def lay_out_templates(folder: Path, adventure: Adventure | None = None) -> dict[str, bool]:
    """Copy the templates, with this adventure or the starter. By name: whether each was written."""
    taken = _taken(folder / ADVENTURE)
    if adventure and taken:
        raise GmkitError(f"{str(folder / ADVENTURE)!r} exists already. Choose another folder.")
    _make(folder)
    if adventure:
        adventure.save(folder / ADVENTURE)
    written = {}
    for each in _files("templates"):
        # The outputs are the starter adventure's, and would be wrong about any other.
        stale = each.suffix == ".ipynb" and (adventure or taken)
        written[each.name] = _put(folder / each.name, _unrun(each) if stale else each.read_bytes())
    return {**written, ADVENTURE: not taken}


def _files(shelf: str) -> Iterable[Path]:
    kinds = (".ipynb", ".yaml", ".svg", ".csv")
    return sorted(each for each in (_SHELF / shelf).iterdir() if each.suffix in kinds)


def _unrun(path: Path) -> str:
    notebook = nbformat.read(path, as_version=4)
    for cell in notebook.cells:
        if cell.cell_type == "code":
            cell.outputs, cell.execution_count = [], None
    return f"{nbformat.writes(notebook)}\n"


def _make(folder: Path) -> None:
    try:
        folder.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise GmkitError(
            f"Cannot make the folder {str(folder)!r}: {error.strerror}. Choose another name."
        ) from None


def _taken(path: Path) -> bool:
    return path.is_symlink() or path.exists()


def _put(path: Path, content: str | bytes) -> bool:
    if free := not _taken(path):
        write_whole(path, content)
    return free
