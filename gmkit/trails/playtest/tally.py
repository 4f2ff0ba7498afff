"""Many runs, counted up, with why each failed one did."""

from collections import Counter
from collections.abc import Callable
from random import Random
from typing import NamedTuple

from gmkit.trails.playtest.course import Course
from gmkit.trails.playtest.run import CLOSED, FOUND, HAPPENED, MISSED, Run

Progress = Callable[[int, int], object]
"""Told now and then how many runs are done, and of how many."""

CAUSES = ("nudge", "time", "dice")


class Snag(NamedTuple):
    """Where a failed run got no further: a step, and one of `CAUSES`."""

    step: int
    cause: str
    event: int | None = None


def play(course: Course, number: int, log: list[tuple[int, str, int]] | None = None) -> Run:
    """Each run has dice of its own, so that any one can be played again alone."""
    return Run(course, Random(number), log)


class Tally:
    """`rows` has, for each run, whether it was solved, its scenes and its seconds."""

    def __init__(self, course: Course, runs: int, progress: Progress | None = None) -> None:
        self.rows: list[tuple[bool, int, int]] = []
        self.steps = [[0] * 6 for _ in course.stops]
        """By step, how many runs left it in each status."""
        self.happened = [0] * len(course.plans)
        self.causes: Counter[str] = Counter()
        self.snags: Counter[Snag] = Counter()
        self.late: dict[int, list[int]] = {}
        """By event, how much more time each run that it caught went on for."""
        stride = max(1, 20_000 // len(course.stops))
        for number in range(runs):
            self._count(play(course, number))
            if progress and not (number + 1) % stride:
                progress(number + 1, runs)

    def _count(self, run: Run) -> None:
        scenes, time = run.solved or (run.scenes, run.last_tried)
        self.rows.append((run.solved is not None, scenes, time - run.course.now))
        for counts, status in zip(self.steps, run.status, strict=True):
            counts[status] += 1
        for number, fate in enumerate(run.fates):
            self.happened[number] += fate == HAPPENED
        if run.solved is None:
            found = snags(run)
            self.causes[cause(run, found)] += 1
            self.snags.update(found)
            for step, _, event in found:
                if event is not None:
                    over = run.last_tried - run.closed[step][1] + run.stops[step].takes
                    self.late.setdefault(event, []).append(over)


def snags(run: Run) -> list[Snag]:
    """Going back from the goal through what is unfound: the steps that they came to and lost."""
    waiting, seen, found = [run.course.goal], {run.course.goal}, []
    for step in waiting:
        status, stop = run.status[step], run.stops[step]
        event, _, stalled = run.closed.get(step, (None, 0, False))
        reached = stop.needs >= 0 and run.unheard[step] <= 0
        if status == MISSED or (status == CLOSED and event is None):
            found.append(Snag(step, "dice"))
        elif reached and event is not None and (run.lacks[step] <= 0 or not stalled):
            found.append(Snag(step, "time", event))
        elif reached:
            found.append(Snag(step, "nudge"))
        else:
            fresh = [each for each in stop.causes if each not in seen and run.status[each] != FOUND]
            seen.update(fresh)
            waiting += fresh
    return found


def cause(run: Run, found: list[Snag]) -> str:
    """Why a run failed. A nudge comes first, unless the goal was closed while they still played."""
    causes = {snag.cause for snag in found}
    goal_shut = run.course.goal in run.closed and not run.closed[run.course.goal][2]
    if "nudge" in causes:
        return "time" if goal_shut else "nudge"
    return "time" if "time" in causes else "dice"
