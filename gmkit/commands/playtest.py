"""`gmkit playtest`."""

import json
import sys
import time
from typing import Annotated

from typer import Option

from gmkit.commands.terminal import File, Needs, Party, Run, load, say
from gmkit.model import Probability, checked
from gmkit.trails.odds.situation import Assumptions
from gmkit.trails.playtest.result import Runs

_PATIENCE = 1
"""Seconds before the first word on progress, and ten times that between words in a log."""


def playtest(
    file: File,
    party: Party = None,
    follow: Annotated[
        str | None,
        Option(help="The chance that players act on a pointer, such as 0.75.", metavar="CHANCE"),
    ] = None,
    goal: Annotated[str | None, Option(help="The step that solves it.", metavar="STEP")] = None,
    runs: Annotated[int, Option(help="How many times to play it.")] = 10_000,
    as_json: Annotated[bool, Option("--json", help="Print JSON, for a script.")] = False,
    needs: Needs = "any",
    run: Run = False,
) -> None:
    """Play an adventure many times: how often, and how fast, is it solved?"""
    assumptions = _options(follow=follow, runs=runs)
    adventure = load(file, party, needs, run)
    forecasts, progress = adventure._forecasts(None, assumptions), _Progress()
    trial = adventure._playtest(forecasts, goal, runs, progress=progress)
    progress.end()
    say(json.dumps({"title": adventure.title, **trial._data()}, indent=2) if as_json else trial)


def _options(**given: object) -> Assumptions:
    @checked
    def playtest(follow: Probability | None, runs: Runs) -> Assumptions:
        return Assumptions(follow=follow)

    return playtest(**given)  # type: ignore[arg-type]


class _Progress:
    """Counts the runs on standard error, once they have taken a while."""

    def __init__(self) -> None:
        self._next, self._live, self._shown = time.monotonic() + _PATIENCE, sys.stderr.isatty(), ""

    def __call__(self, done: int, runs: int) -> None:
        if time.monotonic() >= self._next:
            self._next = time.monotonic() + (0.2 if self._live else 10 * _PATIENCE)
            self._shown = f"Played {done:,} of {runs:,} runs"
            print(self._shown, end="\r" if self._live else "\n", file=sys.stderr, flush=True)

    def end(self) -> None:
        if self._live:
            print(" " * len(self._shown), end="\r", file=sys.stderr)
