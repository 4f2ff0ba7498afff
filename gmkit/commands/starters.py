"""The sample mysteries and the templates, laid out in a GM's own folder."""

from collections.abc import Collection, Mapping
from contextlib import suppress
from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from gmkit.adventure import Adventure
from gmkit.commands.lab import Browser, Port, serve
from gmkit.commands.terminal import Needs, Party, Run, load, say
from gmkit.errors import GmkitError
from gmkit.files.adventure_file.starter import SHELF, STARTER
from gmkit.files.disk import write_whole

SAMPLE = "short-water.ipynb"
VAULT = "low-water"
ADVENTURE = STARTER.name
INTERLUDE = "interlude.ipynb"
ENCOUNTER = "encounter.ipynb"

_OWN_CREATURES = {
    "encounter-1": """\
# Aim Ten encounter

Play is saved in `campaign.gmkit` as it happens. Running a cell again never plays a move twice.

## 1. Creatures

They are those of `adventure.yaml`. Change them in `prep.ipynb`.""",
    "encounter-2": 'import gmkit as gm\n\nadventure = gm.load("adventure.yaml")',
    "encounter-3": 'game = gm.Campaign(adventure, "campaign.gmkit")',
}
"""By id, the cells of the Aim Ten notebook for an adventure that has creatures."""


def lay_out_sample(folder: Path) -> dict[str, bool]:
    """Copy the samples and the other example notebooks. By name: whether each was written."""
    _make(folder)
    shelf = SHELF / "notebooks"
    files = sorted(each for each in shelf.iterdir() if each.suffix in (".ipynb", ".yaml", ".svg"))
    written = {each.name: _put(folder / each.name, each.read_bytes()) for each in files}
    # The notes go whole or not at all, so that one which the GM renamed does not come back.
    written[f"{VAULT}/"] = not _taken(folder / VAULT)
    for note in (shelf / VAULT).rglob("*.md") if written[f"{VAULT}/"] else ():
        copy = folder / note.relative_to(shelf)
        _make(copy.parent)
        write_whole(copy, note.read_bytes())
    return written


def lay_out_templates(
    folder: Path, adventure: Adventure | None = None, also: Collection[str] = ()
) -> dict[str, bool]:
    """Copy the templates, with this adventure or the starter. By name: whether each was written."""
    taken = _taken(folder / ADVENTURE)
    if adventure and taken:
        raise GmkitError(f"{str(folder / ADVENTURE)!r} exists already. Choose another folder.")
    _make(folder)
    if adventure:
        adventure.save(folder / ADVENTURE)
    elif taken:
        with suppress(GmkitError):  # prep.ipynb will say what is wrong with it.
            adventure = load(folder / ADVENTURE, None, "any", False)
    else:
        write_whole(folder / ADVENTURE, STARTER.read_bytes())
    creatures = bool(adventure and adventure.creatures)
    written = {ADVENTURE: not taken}
    for name in dict.fromkeys(("prep.ipynb", "session.ipynb", *also, *[ENCOUNTER] * creatures)):
        template = STARTER.with_name(name)
        # The outputs are the starter adventure's, and would be wrong about any other.
        if adventure or taken:
            written[name] = _put(
                folder / name, _unrun(template, _OWN_CREATURES if creatures else {})
            )
        else:
            written[name] = _put(folder / name, template.read_bytes())
    return written


def _unrun(path: Path, instead: Mapping[str, str]) -> str:
    import nbformat

    notebook = nbformat.read(path, as_version=4)
    for cell in notebook.cells:
        cell.source = instead.get(cell.id, cell.source)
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


def demo(
    folder: Annotated[Path, Argument(help="Where the copy goes.")] = Path("gmkit-demo"),
    browser: Browser = True,
    port: Port = 8888,
) -> None:
    """Open a copy of the sample mystery in JupyterLab, at its GM screen."""
    from gmkit.files.notebooks.read import read_notebook

    _list_files(folder, lay_out_sample(folder))
    cells = read_notebook(SHELF / "notebooks" / SAMPLE).cells
    ours = next(cell.source for cell in cells if cell.cell_type == "code")
    serve(folder, SAMPLE, browser, port, first_cell=ours)


def new(
    folder: Annotated[Path, Argument(help="The folder to make or fill.", metavar="FOLDER")],
    source: Annotated[
        Path | None, Option("--from", help="Start from this prep of yours.", metavar="FILE")
    ] = None,
    party: Party = None,
    needs: Needs = "any",
    run: Run = False,
    interlude: Annotated[
        bool, Option("--interlude", help="Add a notebook for downtime by chat.")
    ] = False,
    aim_ten: Annotated[
        bool, Option("--aim-ten", help="Add a notebook for an Aim Ten encounter.")
    ] = False,
) -> None:
    """Lay out an adventure file and notebooks for prep and play."""
    adventure = load(source or STARTER, party, needs, run) if source or party else None
    also = [INTERLUDE] * interlude + [ENCOUNTER] * aim_ten
    _list_files(folder, lay_out_templates(folder, adventure, also))
    prep = folder / "prep.ipynb"
    say(f'Next: gmkit lab "{prep}"')


def lab(
    path: Annotated[Path, Argument(help="A folder, or a notebook in it.")] = Path(),
    browser: Browser = True,
    port: Port = 8888,
) -> None:
    """Open a folder in JupyterLab."""
    if not path.exists():
        raise GmkitError(f"There is no folder {str(path)!r}. `gmkit new` makes one.")
    folder, file = (path, "") if path.is_dir() else (path.parent, path.name)
    serve(folder, file, browser, port)


def _list_files(folder: Path, written: Mapping[str, bool]) -> None:
    for verb, fresh in (("Wrote", True), ("Kept your own", False)):
        if names := [name for name in written if written[name] == fresh]:
            say(f"{verb} in {folder}: {', '.join(names)}")
