"""The `gmkit` command. Each subcommand imports what it needs, so that `--help` is quick."""

import functools
import json
import os
import re
import sysconfig
import warnings
from collections.abc import Callable, Mapping
from importlib.metadata import version
from pathlib import Path
from typing import Annotated, ParamSpec
from urllib.parse import quote

import typer
from typer import Argument, Option

import gmkit as gm
from gmkit.errors import GmkitError, GmkitWarning

P = ParamSpec("P")

GRAVE, REFUSED = 1, 2

File = Annotated[
    Path, Argument(help="An adventure: YAML, a sheet, a sketch or a notebook.", metavar="FILE")
]
Party = Annotated[
    Path | None, Option(help="Use these characters in place of its own.", metavar="FILE")
]
Needs = Annotated[str, Option(help="`all` reads a sketch as a puzzle chart.", metavar="any|all")]
Run = Annotated[
    bool, Option("--run", help="Run a notebook to get its adventure. Only if you trust its code.")
]
Browser = Annotated[bool, Option(help="Open a browser. The address is printed either way.")]
Port = Annotated[
    int, Option(min=1, max=65535, help="The port to try first.", envvar="JUPYTER_PORT")
]

app = typer.Typer(
    add_completion=False,
    no_args_is_help=True,
    rich_markup_mode=None,
    pretty_exceptions_enable=False,
    context_settings={"help_option_names": ["-h", "--help"]},
)


def _say(text: object, *, err: bool = False) -> None:
    # A name in a stranger's file must not be able to send the terminal a command.
    typer.echo(re.sub(r"[\0-\x08\x0b-\x1f\x7f-\x9f\ud800-\udfff]", "?", str(text)), err=err)


def _command(function: Callable[P, None]) -> Callable[P, None]:
    """Make a subcommand whose refusals and warnings are plain lines on standard error."""

    @functools.wraps(function)
    def run(*args: P.args, **options: P.kwargs) -> None:
        with warnings.catch_warnings():
            warnings.simplefilter("always", GmkitWarning)
            warnings.showwarning = lambda message, *_, **__: _say(f"Warning: {message}", err=True)
            try:
                function(*args, **options)
            except GmkitError as refusal:
                _say(f"Error: {refusal}", err=True)
                raise typer.Exit(REFUSED) from None

    return app.command()(run)


def _show_version(asked: bool) -> None:
    if asked:
        _say(f"gmkit {version('gmkit')}")
        raise typer.Exit


@app.callback()
def main(
    _: Annotated[
        bool, Option("--version", callback=_show_version, is_eager=True, help="Show the version.")
    ] = False,
) -> None:
    """Prepare a mystery, learn whether your party can solve it, and run it in JupyterLab."""


@_command
def demo(
    folder: Annotated[Path, Argument(help="Where the copy goes.")] = Path("gmkit-demo"),
    browser: Browser = True,
    port: Port = 8888,
) -> None:
    """Open a copy of the sample mystery in JupyterLab."""
    from gmkit.commands.starters import SAMPLE, lay_out_sample

    _list_files(folder, lay_out_sample(folder))
    _serve(folder, SAMPLE, browser, port)


@_command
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
    from gmkit.commands.starters import STARTER, lay_out_templates

    adventure = _load(source or STARTER, party, needs, run) if source or party else None
    _list_files(folder, lay_out_templates(folder, adventure))
    _say(f'Next: gmkit lab "{folder}", and open prep.ipynb.')


@_command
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


@_command
def check(
    file: File,
    party: Party = None,
    as_json: Annotated[bool, Option("--json", help="Print JSON, for a script.")] = False,
    needs: Needs = "any",
    run: Run = False,
) -> None:
    """Print an adventure's audit and odds. Exit 1 on a grave finding."""
    from gmkit.commands.check import Report

    report = Report(_load(file, party, needs, run))
    _say(json.dumps(report.data(), indent=2) if as_json else report)
    raise typer.Exit(GRAVE if report.grave else 0)


@_command
def share(
    notebook: Annotated[
        Path, Argument(help="Your notebook, or any other adventure file.", metavar="NOTEBOOK")
    ],
    output: Annotated[
        Path | None,
        Option("--output", "-o", help="By default, NAME-shared.ipynb beside it.", metavar="FILE"),
    ] = None,
) -> None:
    """Make one self-contained notebook for another GM. This runs it."""
    from gmkit.files.notebooks import share

    shared = share.share(notebook, output)
    _say(f"Wrote {shared}. It holds your GM notes, so it is not for players.")


@_command
def export(
    file: File,
    output: Annotated[
        Path,
        Argument(help="NAME.html: a GM sheet. .svg, .mmd, .md: a trail. .csv: a table."),
    ],
    trail: Annotated[str | None, Option(help="Which trail, if there are several.")] = None,
    table: Annotated[str | None, Option(help="Which table; by default, steps.")] = None,
    campaign: Annotated[
        Path | None, Option(help="Export this campaign's play, not the prep.", metavar="FILE")
    ] = None,
    party: Party = None,
    needs: Needs = "any",
    run: Run = False,
) -> None:
    """Write a printable GM sheet, a trail's picture or a table."""
    from gmkit.files.exports import export

    if campaign and not campaign.is_file():
        raise GmkitError(f"There is no campaign file {str(campaign)!r}. Check its name.")
    if output.exists() and any(
        each and output.resolve() == each.resolve() for each in (file, party)
    ):
        raise GmkitError(f"{str(output)!r} is being read. Export under another name.")
    adventure = _load(file, party, needs, run)
    source = gm.Campaign(adventure, campaign) if campaign else adventure
    _say(export.export(source, output, trail=trail, table=table))


def _load(file: Path, party: Path | None, needs: str, run: bool) -> gm.Adventure:
    adventure = gm.load(file, needs=needs, run=run)
    if party:
        adventure.party = gm.load_party(party, run=run)
    return adventure


def _list_files(folder: Path, written: Mapping[str, bool]) -> None:
    for verb, fresh in (("Wrote", True), ("Kept your own", False)):
        if names := [name for name in written if written[name] == fresh]:
            _say(f"{verb} in {folder}: {', '.join(names)}")


def _serve(folder: Path, file: str, browser: bool, port: int) -> None:
    """Run JupyterLab on this Python, for this machine alone, until it is stopped."""
    from jupyterlab.labapp import LabApp

    # The environment may not be activated, and a cell or a terminal should still find `gmkit`.
    os.environ["PATH"] = os.pathsep.join((sysconfig.get_path("scripts"), *os.get_exec_path()))
    _say("Starting JupyterLab. Press Ctrl+C twice to stop it.")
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
