"""One self-contained notebook for another GM."""

import copy
import json
import re
import sys
import tempfile
from collections.abc import Iterator
from pathlib import Path
from urllib.parse import unquote

import nbformat
from nbformat import NotebookNode
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook, new_raw_cell

from gmkit.errors import GmkitError, warn
from gmkit.files.adventure_file.read import read_cell
from gmkit.files.adventure_file.save import as_cell
from gmkit.files.disk import unix_lines, write_whole
from gmkit.files.loading import load
from gmkit.files.notebooks.read import MAGIC, named_cells, read_notebook
from gmkit.files.notebooks.repeating import WATCH_DICE, unrepeatable
from gmkit.files.notebooks.rewrite import Packer
from gmkit.files.notebooks.run import FAILURES, failure, run_afresh
from gmkit.images import embed

_LEAVE_OUT = "tag the cell `private` to leave it out"
_LONG_CELL = 4000
_MARK = {"shared": True}
_PICTURE = re.compile(
    r"""(!\[[^\]\n]*\]\(|<img\b[^>]*?\bsrc=["'])(?!\w{2,}:|//)(<[^>\n]+>|[^"')\n]+?)(?=["')]| ")"""
)
_PATH = re.compile(r"""(?:(?<![\w/+:.<~])|(?<=file://))(?:~?/|[A-Za-z]:[\\/])[\w.][^\s"'`)]*""")
_OVERVIEW = """\
for trail in adventure.trails:
    display(trail.odds(adventure.party) if adventure.party else trail)
    display(trail.audit(adventure.party))"""


def share(source: Path, target: Path | None = None) -> Path:
    """Write a copy of a notebook that needs no other file, and return where it is."""
    target = target or source.with_name(f"{source.stem}-shared.ipynb")
    _check_target(source, target)
    numbered = list(_packed(source) if source.suffix.lower() == ".ipynb" else _presented(source))
    notebook = new_notebook(cells=[cell for _, cell in numbered])
    again = copy.deepcopy(notebook)
    for run, setup in ((notebook, ""), (again, WATCH_DICE)):
        try:
            with tempfile.TemporaryDirectory() as scratch:
                # Two deep, so that `..` is empty too.
                run_afresh(run, Path(tempfile.mkdtemp(dir=scratch)), setup=setup)
        except FAILURES as error:
            index, cause = failure(run, error)
            raise GmkitError(
                f"{source.name}, cell {numbered[index][0]}, fails in an empty folder with a new "
                f"campaign. {cause}\nPut what it needs in the notebook, or {_LEAVE_OUT}."
            ) from None
    for cell in (*unrepeatable(notebook, again), *_without_local_paths(notebook, source)):
        cell.metadata.tags = sorted({*cell.metadata.get("tags", ()), "nbval-ignore-output"})
    for number, cell in enumerate(notebook.cells, 1):
        cell.id = f"shared-{number}"
        if MAGIC.match(cell.source) and len(cell.source) > _LONG_CELL:
            cell.metadata.jupyter = {"source_hidden": True}
    notebook.metadata.gmkit = _MARK
    write_whole(target, f"{nbformat.writes(notebook)}\n")
    return target


def _check_target(source: Path, target: Path) -> None:
    if target.suffix.lower() != ".ipynb":
        raise GmkitError(f"A shared adventure is a notebook. Give {target.name} the ending .ipynb.")
    if target.exists() and (
        target.resolve() == source.resolve() or read_notebook(target).metadata.get("gmkit") != _MARK
    ):
        raise GmkitError(f"{str(target)!r} is a notebook of your own. Give another name with -o.")


def _presented(source: Path) -> Iterator[tuple[int, NotebookNode]]:
    """The cells of a notebook for an adventure that has none."""
    adventure = as_cell(load(source), embed_pictures=True)
    cells = ("import gmkit as gm", adventure, "adventure", _OVERVIEW)
    return enumerate(map(new_code_cell, cells), 1)


def _packed(source: Path) -> Iterator[tuple[int, NotebookNode]]:
    """The new notebook's cells, each with the number of the cell that it came from."""
    folder, cells = source.resolve().parent, read_notebook(source).cells
    packer = Packer(folder, "\n".join(cell.source for cell in cells if cell.cell_type == "code"))
    problems, moves = [], []
    for number, cell in enumerate(cells, 1):
        tags = cell.get("metadata", {}).get("tags", [])
        if "private" in tags:
            continue
        try:
            for packed in _pack(cell, packer, folder):
                _check_paths(packed.source)
                packed.metadata.tags = tags
                yield number, packed
        except GmkitError as refusal:
            problems.append(f"{source.name}, cell {number}: {refusal}")
        if cell.cell_type == "code" and packer.makes_moves(cell.source):
            moves.append(number)
    if problems:
        raise GmkitError("\n".join(problems))
    if moves:
        warn(
            f"The moves written in {named_cells(moves)} are played again in the copy. "
            f"If one is your table's history, {_LEAVE_OUT}."
        )


def _pack(cell: NotebookNode, packer: Packer, folder: Path) -> list[NotebookNode]:
    text = unix_lines(cell.source)
    if cell.cell_type == "markdown":
        return [_illustrated(text, dict(cell.get("attachments", {})), folder)]
    if cell.cell_type != "code":
        return [new_raw_cell(text)]
    if magic := MAGIC.match(text):
        adventure = read_cell(text[magic.end() :], "Its adventure", folder)
        return [
            new_code_cell(as_cell(adventure, magic["name"] or "adventure", embed_pictures=True))
        ]
    return [new_code_cell(code) for code in packer.pack(text)]


def _illustrated(text: str, attachments: dict[str, dict[str, str]], folder: Path) -> NotebookNode:
    """A Markdown cell that carries the pictures it shows."""

    def attach(found: re.Match[str]) -> str:
        kind, _, data = embed(unquote(found[2].strip("<>")), folder).partition(";base64,")
        name = f"shared-{len(attachments) + 1}"
        attachments[name] = {kind.removeprefix("data:"): data}
        return f"{found[1]}attachment:{name}"

    text = _PICTURE.sub(attach, text)
    cell: NotebookNode = new_markdown_cell(text)
    if attachments:
        cell.attachments = attachments
    return cell


def _check_paths(text: str) -> None:
    # An adventure's own text may speak of paths, and its pictures are embedded by now.
    for typed in [] if MAGIC.match(text) else _PATH.findall(text):
        path = Path(typed[:250]).expanduser()
        if len(path.parts) > 2 and Path(*path.parts[:2]).exists():
            raise GmkitError(f"It names {typed!r} on this machine. Remove that, or {_LEAVE_OUT}.")


def _without_local_paths(notebook: NotebookNode, source: Path) -> Iterator[NotebookNode]:
    """Drop each output that names a folder of this machine, and yield the cells that lost one."""
    folders = (source.resolve().parent, Path.home(), Path(sys.prefix), Path(tempfile.gettempdir()))
    names = (json.dumps(str(folder))[1:-1] for folder in folders if folder.name)
    local = re.compile(rf"(?:(?<![\w+/])|(?<=\\n)|(?<=://))(?:{'|'.join(map(re.escape, names))})\b")
    for cell in notebook.cells:
        kept = [each for each in cell.get("outputs", ()) if not local.search(json.dumps(each))]
        if kept != cell.get("outputs", []):
            cell.outputs = kept
            yield cell
