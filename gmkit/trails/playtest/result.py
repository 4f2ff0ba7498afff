"""What a playtest tells the GM."""

import math
from bisect import bisect_right
from collections.abc import Iterator, Sequence
from functools import cached_property
from itertools import groupby
from typing import TYPE_CHECKING, Annotated, Any

from pydantic import Field

from gmkit.cards import Bar, Bars, Card, Columns, Part, Table, Text, Tone, percent
from gmkit.durations import HOUR, brief, reading
from gmkit.errors import GmkitError
from gmkit.frames import frame
from gmkit.model import Count, Positive, checked
from gmkit.names import counted, listed
from gmkit.shown import Shown
from gmkit.trails.odds.forecast import Forecast
from gmkit.trails.playtest import run
from gmkit.trails.playtest.course import Moment, lay_out
from gmkit.trails.playtest.fixes import Fix, fixes
from gmkit.trails.playtest.tally import CAUSES, Progress, Tally, cause, play, snags
from gmkit.trails.timing.schedule import Schedule

if TYPE_CHECKING:
    import pandas as pd

Runs = Annotated[Positive, Field(le=1_000_000)]

_FATES = {"found": run.FOUND, "missed": run.MISSED, "dropped": run.DROPPED, "closed": run.CLOSED}
_LOSSES = {"nudge": "needed a nudge", "time": "ran out of time", "dice": "lost to the dice"}
_MOST_COLUMNS, _MOST_LINES = 20, 60
_Z = 1.96


class Playtest(Shown):
    """An adventure played many times. `.solved` is the share of runs that found the goal.

    `.margin` is its 95% margin. The runs are seeded, so a playtest gives the same answer again.
    """

    def __init__(
        self,
        forecasts: Sequence[Forecast],
        schedule: Schedule,
        goal: str,
        runs: int,
        at: Moment,
        progress: Progress | None = None,
    ) -> None:
        self._course = lay_out(forecasts, schedule, goal, at)
        self._tally = Tally(self._course, runs, progress)
        self._goal, self._runs, self._at, self._start = goal, runs, at, schedule.start
        self._follow, self._live = forecasts[0].follow, forecasts[0].situation.live
        self._forecasts, self._schedule = forecasts, schedule
        self._wins = [row for row in self._tally.rows if row[0]]
        self.solved = share = len(self._wins) / runs
        # The further end of Wilson's interval, which does not vanish when every run agrees.
        spread = _Z * math.sqrt(share * (1 - share) / runs + (_Z / runs / 2) ** 2)
        self.margin = (spread + abs(0.5 - share) * _Z**2 / runs) / (1 + _Z**2 / runs)

    @property
    def runs(self) -> "pd.DataFrame":
        """A row for each run: whether it `solved` it, in how many `scenes` and `hours`.

        A scene is a lead tried. Both count up to the goal, or else to the last step tried.
        """
        rows = ((number, *row[:2], row[2] / HOUR) for number, row in enumerate(self._tally.rows))
        columns = {"run": "int64", "solved": "bool", "scenes": "int64", "hours": "float64"}
        return frame(columns, rows, index="run")

    @property
    def steps(self) -> "pd.DataFrame":
        """By step, the shares of runs in which it was `found`, `missed`, `dropped` or `closed`."""
        rows = ((name, *shares.values()) for name, shares in self._step_shares().items())
        return frame({"step": "str", **dict.fromkeys(_FATES, "float64")}, rows, index="step")

    @property
    def events(self) -> "pd.DataFrame":
        """By event, the share of runs in which it `happened`."""
        return frame({"event": "str", "happened": "float64"}, self._happened().items(), "event")

    @checked
    def story(self, run: Count) -> "Story":
        """One of the runs, by its number in `.runs`, as a few lines to read."""
        if run >= self._runs:
            raise GmkitError(f"There is no run {run}. They go from 0 to {self._runs - 1:,}.")
        return Story(self, run)

    def __repr__(self) -> str:
        return f"Playtest({self._goal!r}: solved in {percent(self.solved)} of {self._runs:,} runs)"

    def __str__(self) -> str:
        lines = [f"Playtest: {self._goal}", self._how_often(), self._how_long(), self._how_lost()]
        lines += [
            f"  {fix.step}: {fix.trouble[0].lower()}{fix.trouble[1:]} in "
            f"{percent(fix.stuck)}. {fix.change}: about {percent(fix.solved)}."
            for fix in self._fixes
        ]
        if self._wins:
            curve = (f"{scenes}: {share:.0%}" for scenes, share in self._curve() if share)
            lines.append(f"Solved by scene {', '.join(curve)}")
        return "\n".join(filter(None, (*lines, self._basis())))

    def _data(self) -> dict[str, Any]:
        return {
            "goal": self._goal,
            "runs": self._runs,
            "follow": self._follow,
            "solved": self.solved,
            "margin": self.margin,
            "scenes": self._middle(1)[1] if self._wins else None,
            "hours": self._middle(2)[1] / HOUR if self._wins else None,
            "failed": {each: self._tally.causes[each] / self._runs for each in CAUSES},
            "stuck": [fix._asdict() for fix in self._fixes],
            "solved_by_scene": dict(self._curve()),
            "steps": self._step_shares(),
            "events": self._happened(),
        }

    def _card(self) -> Card:
        parts: list[Part] = [Text(self._how_often())]
        if self._wins:
            columns = tuple((str(scenes), share) for scenes, share in self._curve())
            parts += [Text(self._how_long()), Columns(columns, "Solved, by scenes played")]
        if self._tally.causes:
            shares = [(_LOSSES[c].capitalize(), n) for c, n in self._tally.causes.most_common()]
            bars = (Bar(why, (("", n),), percent(n / self._runs)) for why, n in shares)
            parts += [Text("", label="The other runs"), Bars(tuple(bars), scale=self._runs)]
        if self._fixes:
            rows = tuple(
                (f.step, f.trouble, percent(f.stuck), f.change, f"~{min(f.solved, 0.99):.0%}")
                for f in self._fixes
            )
            headings = ("Step", "Trouble", "Runs", "Fix", "Solved then")
            parts.append(Table(headings, rows, "Where they got stuck"))
        elif not self._wins:
            parts.append(Text(f"Nothing leads to {self._goal}. See the audit.", "warning"))
        if events := self._happened():
            shown = tuple((name, percent(share)) for name, share in events.items())
            parts.append(Table(("Event", "Happened"), shown[:_MOST_LINES], "Events", folded=True))
        tone: Tone = "good" if self.solved >= 0.8 else "warning" if self.solved >= 0.5 else "bad"
        parts.append(Text(self._basis(), "quiet"))
        verdict = f"{percent(self.solved)} solve it"
        return Card(self._goal, tuple(parts), kicker="Playtest", verdict=verdict, tone=tone)

    @cached_property
    def _fixes(self) -> list[Fix]:
        return fixes(self._course, self._tally)

    @cached_property
    def _other_table(self) -> tuple[float, float] | None:
        """The `follow` of the odds' other figure, and how often such players solve it."""
        follows = (each.follow for forecast in self._forecasts for each in forecast.compared)
        if (follow := next((each for each in follows if each != self._follow), None)) is None:
            return None
        forecasts = [each._following(follow) for each in self._forecasts]
        course = lay_out(forecasts, self._schedule, self._goal, self._at)
        runs = min(self._runs, 10_000)
        return follow, sum(play(course, each).solved is not None for each in range(runs)) / runs

    def _how_often(self) -> str:
        def who(follow: float) -> str:
            return "follow every lead" if follow == 1 else f"act on {percent(follow)} of pointers"

        words = (
            f"Players who {who(self._follow)} solve it{' from here' * self._live} in "
            f"{percent(self.solved)} of {counted(self._runs, 'run')} (±{self.margin:.1%}), with no "
            "nudge from you."
        )
        other = self._other_table
        return (
            f"{words} For those who {who(other[0])}, it is {percent(other[1])}." if other else words
        )

    def _middle(self, column: int) -> tuple[int, ...]:
        """The median of the solved runs, between the values that eight in ten lie within."""
        values = sorted(row[column] for row in self._wins)
        return tuple(values[(len(values) - 1) * tenths // 10] for tenths in (1, 5, 9))

    def _how_long(self) -> str:
        if not self._wins:
            return ""
        (few, scenes, many), (short, time, long) = self._middle(1), self._middle(2)
        more = "more " * self._live
        words = f"It takes them {counted(scenes, f'{more}scene')}"
        words += f" (most need {few} to {many})" * (few != many)
        if long:
            words += f" and {brief(time)} of story time"
            words += f" ({brief(short)} to {brief(long)})" * (short != long)
        return f"{words}."

    def _how_lost(self) -> str:
        losses = (
            f"{percent(count / self._runs)} {_LOSSES[why]}"
            for why, count in self._tally.causes.most_common()
        )
        return f"Of all runs, {listed(losses)}." if self._tally.causes else ""

    def _basis(self) -> str:
        return (
            "A scene is a lead tried. The players' order is a guess: reveals, then clues, then any "
            "open lead at random. Hazards, and Fortune running out, are left out."
        )

    def _curve(self) -> list[tuple[int, float]]:
        """For numbers of scenes, the share of all runs that are solved by then."""
        if not (scenes := sorted(row[1] for row in self._wins)):
            return []
        first, last = max(0, scenes[0] - 1), scenes[-1]
        stride = math.ceil((last - first + 1) / _MOST_COLUMNS)
        marks = range(last, first - 1, -stride)[::-1]
        return [(mark, bisect_right(scenes, mark) / self._runs) for mark in marks]

    def _step_shares(self) -> dict[str, dict[str, float]]:
        return {
            stop.name: {word: counts[status] / self._runs for word, status in _FATES.items()}
            for stop, counts in zip(self._course.stops, self._tally.steps, strict=True)
        }

    def _happened(self) -> dict[str, float]:
        return {
            plan.name: 1.0 if plan.name in self._at.happened else count / self._runs
            for plan, count in zip(self._course.plans, self._tally.happened, strict=True)
        }


class Story(Shown):
    """One run of a playtest, up to the goal or to its end."""

    def __init__(self, trial: Playtest, number: int) -> None:
        self._number, self._course, self._start = number, trial._course, trial._start
        self._log: list[tuple[int, str, int]] = []
        self._run = play(self._course, number, self._log)
        self._timed = any(time != self._course.now for time, _, _ in self._log)

    def __repr__(self) -> str:
        lines = ("  ".join(filter(None, line)) for line in self._lines())
        return "\n".join((f"Run {self._number}", *lines, self._ending()))

    def _card(self) -> Card:
        rows = tuple(line[not self._timed :] for line in self._lines())
        table = Table(("When", "What happened")[not self._timed :], rows)
        solved = self._run.solved is not None
        return Card(
            f"Run {self._number}",
            (table, Text(self._ending())),
            kicker="Playtest",
            verdict="Solved" if solved else "Unsolved",
            tone="good" if solved else "bad",
        )

    def _lines(self) -> list[tuple[str, str]]:
        """A line for each scene and each event."""
        lines, today = [], "Day 1"
        for _, group in groupby(self._deeds(), key=lambda deed: deed[0]):
            deeds = list(group)
            said = (
                f"{verb} {listed(name for *_, name in same)}."
                for verb, same in groupby(deeds, key=lambda deed: deed[2])
            )
            when = reading(deeds[0][1], self._start)
            lines.append((when.removeprefix(f"{today}, ") * self._timed, " ".join(said)))
            today = when.partition(",")[0]
        if len(lines) > _MOST_LINES:
            left_out = len(lines) - _MOST_LINES
            lines[_MOST_LINES // 2 : -_MOST_LINES // 2] = [("", f"({left_out:,} more lines)")]
        return lines

    def _deeds(self) -> Iterator[tuple[int, int, str, str]]:
        line, course = 0, self._course
        for time, how, number in self._log:
            if how in ("happened", "averted"):
                line += how == "happened"
                verb = "Event:" if how == "happened" else "Averted"
                yield line, time, verb, course.plans[number].name
                continue
            stop = course.stops[number]
            is_scene = stop.rank == run.LEAD and how in ("found", "missed", "refused")
            line += is_scene
            found = ("Worked out:", "Found", "Went to")[stop.rank]
            verbs = {"found": found, "refused": "Were refused", "given": "It brought"}
            yield (
                line,
                time,
                verbs.get(how, "It closed" if how == "closed" else "Missed"),
                stop.name,
            )
            if number == course.goal and how in ("found", "given"):
                return

    def _ending(self) -> str:
        if solved := self._run.solved:
            time = f" and {brief(solved[1] - self._course.now)}" * (solved[1] > self._course.now)
            return f"Solved in {counted(solved[0], 'scene')}{time}."
        found, stops = snags(self._run), self._course.stops
        dropped = listed((stops[s.step].name for s in found if s.cause == "nudge"), "or", most=4)
        never = f" They never went to {dropped}." if dropped else ""
        return f"Unsolved: they {_LOSSES[cause(self._run, found)]}.{never}"
