"""The sample mystery and the templates, laid out in a GM's own folder."""

import os
import sysconfig
from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import Annotated
from urllib.parse import quote

from typer import Argument, Option

from gmkit.adventure import Adventure
from gmkit.commands.terminal import Needs, Party, Run, load, say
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
    import nbformat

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


Browser = Annotated[bool, Option(help="Open a browser. The address is printed either way.")]
Port = Annotated[
    int, Option(min=1, max=65535, help="The port to try first.", envvar="JUPYTER_PORT")
]


def demo(
    folder: Annotated[Path, Argument(help="Where the copy goes.")] = Path("gmkit-demo"),
    browser: Browser = True,
    port: Port = 8888,
) -> None:
    """Open a copy of the sample mystery in JupyterLab."""
    _list_files(folder, lay_out_sample(folder))
    _serve(folder, SAMPLE, browser, port)


def new(
    folder: Annotated[Path, Argument(help="The folder to make or fill.", metavar="FOLDER")],
    source: Annotated[
        Path | None, Option("--from", help="Start from this prep of yours.", metavar="FILE")
    ] = None,
    party: Party = None,
    needs: Needs = "any",
    run: Run = False,
) -> None:
    """Lay out an adventure file and notebooks for prep and play."""
    adventure = load(source or STARTER, party, needs, run) if source or party else None
    _list_files(folder, lay_out_templates(folder, adventure))
    say(f'Next: gmkit lab "{folder}", and open prep.ipynb.')


def lab(
    path: Annotated[Path, Argument(help="A folder, or a notebook in it.")] = Path(),
    browser: Browser = True,
    port: Port = 8888,
) -> None:
    """Open a folder in JupyterLab."""
    if not path.exists():
        raise GmkitError(f"There is no folder {str(path)!r}. `gmkit new` makes one.")
    folder, file = (path, "") if path.is_dir() else (path.parent, path.name)
    _serve(folder, file, browser, port)


def _list_files(folder: Path, written: Mapping[str, bool]) -> None:
    for verb, fresh in (("Wrote", True), ("Kept your own", False)):
        if names := [name for name in written if written[name] == fresh]:
            say(f"{verb} in {folder}: {', '.join(names)}")


def _serve(folder: Path, file: str, browser: bool, port: int) -> None:
    """Run JupyterLab on this Python, for this machine alone, until it is stopped."""
    from jupyterlab.labapp import LabApp

    # The environment may not be activated, and a cell or a terminal should still find `gmkit`.
    os.environ["PATH"] = os.pathsep.join((sysconfig.get_path("scripts"), *os.get_exec_path()))
    say("Starting JupyterLab. Press Ctrl+C twice to stop it.")
    LabApp.launch_instance(
        [
            "--ip=127.0.0.1",
            f"--port={port}",
            "--allow-root",
            "--ServerApp.log_level=ERROR",
            "--LabApp.log_level=ERROR",
            f"--ServerApp.root_dir={folder.resolve()}",
            f"--LabApp.default_url=/lab{f'/tree/{quote(file)}' if file else ''}",
            *([] if browser else ["--no-browser"]),
        ]
    )
