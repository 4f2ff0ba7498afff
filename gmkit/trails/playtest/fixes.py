"""For the places where most runs got stuck: what to change, and how often they solve it then."""

import math
from dataclasses import replace
from typing import NamedTuple

from gmkit.durations import HOUR, MINUTE, brief
from gmkit.trails.playtest.course import Course, Stop
from gmkit.trails.playtest.tally import Snag, Tally, play

MOST_TRIED, MOST_SHOWN = 5, 3
_MOST_WORK = 120_000
"""Steps played to try one fix. A long trail gets fewer runs."""


class Fix(NamedTuple):
    """`stuck` is the share of all runs that failed with this in their way."""

    step: str
    trouble: str
    stuck: float
    change: str
    solved: float


def fixes(course: Course, tally: Tally) -> list[Fix]:
    """Each is tried on the playtest's first runs again, and credited with the difference."""
    total = len(tally.rows)
    runs = min(total, max(200, _MOST_WORK // len(course.stops)))
    before = sum(row[0] for row in tally.rows[:runs])
    solved = sum(row[0] for row in tally.rows) / total
    firsts = {snag.cause: snag for snag, _ in reversed(tally.snags.most_common())}
    common = (snag for snag, _ in tally.snags.most_common(MOST_TRIED))
    found = []
    for snag in list(dict.fromkeys((*firsts.values(), *common)))[:MOST_TRIED]:
        trouble, change, mended = _mend(course, tally, snag)
        after = sum(play(mended, number).solved is not None for number in range(runs))
        # The gain is taken as a share of the failures, so that mending them all gives 100%.
        gain = max(0, after - before) / max(1, runs - before) * (1 - solved)
        stuck = tally.snags[snag] / total
        found.append(Fix(course.stops[snag.step].name, trouble, stuck, change, solved + gain))
    return sorted(found, key=lambda fix: (-fix.solved, -fix.stuck))[:MOST_SHOWN]


def _mend(course: Course, tally: Tally, snag: Snag) -> tuple[str, str, Course]:
    stop = course.stops[snag.step]
    if snag.event is not None:
        plan, late = course.plans[snag.event], sorted(tally.late[snag.event])
        needed = max(1, late[len(late) // 2])
        unit = HOUR if needed > HOUR else 15 * MINUTE
        more = math.ceil(needed / unit) * unit
        due = None if plan.due is None else plan.due + more
        later = plan._replace(due=due, delay=plan.delay + more)
        mended = replace(course, plans=tuple(later if p is plan else p for p in course.plans))
        return f"Closed by {plan.name}", f"Put {plan.name} off by {brief(more)}", mended
    if snag.cause == "nudge":
        stops = tuple(_followed(each, snag.step) for each in course.stops)
        return "Dropped", "Point at it again until they go", replace(course, stops=stops)
    sure = stop._replace(rolls=(), goal=0, comes_round=1.0)
    stops = tuple(sure if each is stop else each for each in course.stops)
    mended = replace(course, stops=stops, lost=tuple(n for n in course.lost if n != snag.step))
    if snag.step in course.lost:
        return "Lost", "Give them another way to it", mended
    return "Missed", "Give it with no roll, or at a cost", mended


def _followed(stop: Stop, lead: int) -> Stop:
    arrows = tuple((to, fact, 1.0 if to == lead else follow) for to, fact, follow in stop.arrows)
    return stop._replace(arrows=arrows)
