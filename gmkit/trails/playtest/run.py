"""One run of a playtest.

The table turns to an open reveal, or else a clue, or else a lead, picked at random. Its time passes
roll by roll, and an event happens when the clock goes past its time. With nothing open, the clock
runs on to the next event. A run plays on past the goal, so that every step's share is true.
"""

from bisect import bisect_right
from heapq import heapify, heappop, heappush
from random import Random

from gmkit.trails.playtest.course import Course, Stop

HIDDEN, OPEN, FOUND, MISSED, DROPPED, CLOSED = range(6)
WAITING, SET, HAPPENED, AVERTED = range(4)
LEAD = 2


class Run:
    """It is played as it is made. With a `log`, it notes each time, deed and step or event."""

    def __init__(self, course: Course, dice: Random, log: list[tuple[int, str, int]] | None = None):
        self.course, self.stops, self.random, self.log = course, course.stops, dice.random, log
        self.now = self.last_tried = course.now
        self.scenes = 0
        self.solved: tuple[int, int] | None = None
        """The scenes played and the time, when the goal was found."""
        self.status = [HIDDEN] * len(course.stops)
        self.closed: dict[int, tuple[int, int, bool]] = {}
        """By step: the event that closed it, when, and whether they had stalled by then."""
        self.lacks = [stop.needs for stop in course.stops]
        self.unheard = self.lacks.copy()
        """What each step would lack if the players had acted on every pointer."""
        self.fates = [WAITING if plan.due is None else SET for plan in course.plans]
        self._facts = [0] * course.facts
        self._moods = [self.random() for _ in range(course.npcs)]
        self._ticks = [plan.ticks or 0 for plan in course.plans]
        self._queue = [(p.due, n) for n, p in enumerate(course.plans) if p.due is not None]
        self._at_once: list[int] = []
        self._open: tuple[list[int], ...] = ([], [], [])
        self._stalled = False
        self._begin()
        self._play()

    def _begin(self) -> None:
        course, status = self.course, self.status
        heapify(self._queue)
        for event in course.over:
            self.fates[event] = AVERTED
        for step in course.lost:
            status[step] = CLOSED
        for step in course.found:
            status[step] = FOUND
        if status[course.goal] == FOUND:
            self.solved = 0, self.now
        for step, lacks in enumerate(self.lacks):
            if not lacks and status[step] == HIDDEN:
                status[step] = OPEN
                self._open[self.stops[step].rank].append(step)
        for step in course.found:
            self._point_from(self.stops[step])
        self._pass(0)

    def _play(self) -> None:
        random, status, (reveals, clues, leads) = self.random, self.status, self._open
        while True:
            if pile := reveals or clues or leads:
                place = int(random() * len(pile))
                step, pile[place] = pile[place], pile[-1]
                pile.pop()
                if status[step] == OPEN:
                    self._stalled = False
                    self._try(step, self.stops[step])
                    self.last_tried = self.now
            elif self._queue:
                self._stalled = True
                self._happen_next()
            else:
                return

    def _try(self, step: int, stop: Stop) -> None:
        self.scenes += stop.rank == LEAD
        paid = False
        if stop.comes_round < 1 and self._moods[stop.npc] >= stop.comes_round:
            if not self._spend(step, stop.takes):
                return
            if stop.sway is None or self.random() >= stop.sway:
                self._miss(step, "refused")
                self._tick(None if stop.sway is None else stop.on_miss)
                return
            paid = True
        if stop.rolls or paid or self._spend(step, stop.takes):
            self._unlock(step, stop)

    def _unlock(self, step: int, stop: Stop) -> None:
        lacks = stop.goal
        for left, (totals, gains) in enumerate(stop.rolls, 1 - len(stop.rolls)):
            if not self._spend(step, stop.takes):
                return
            gain = gains[bisect_right(totals, self.random())]
            if (lacks := lacks - gain) <= 0:
                break
            if not left:
                self._miss(step, "missed")
            if not gain:
                self._tick(stop.on_miss)
        if lacks <= 0:
            self._find(step, "found")
            self._settle()
        elif not stop.rolls:
            self._miss(step, "missed")

    def _spend(self, step: int, seconds: int) -> bool:
        """Let time pass for a step that is still in hand, and say whether it is after that."""
        if seconds and self.status[step] == OPEN:
            self._pass(seconds)
        return self.status[step] == OPEN

    def _pass(self, seconds: int) -> None:
        end = self.now + seconds
        while self._queue and self._queue[0][0] < end:
            self._happen_next()
        self.now = end

    def _miss(self, step: int, how: str) -> None:
        self.status[step] = MISSED
        if self.log is not None:
            self.log.append((self.now, how, step))

    def _find(self, step: int | None, how: str) -> None:
        while step is not None and self.status[step] != FOUND:
            self.status[step], stop = FOUND, self.stops[step]
            if self.log is not None:
                self.log.append((self.now, how, step))
            if step == self.course.goal:
                self.solved = self.scenes, self.now
            for event in stop.averts:
                if self.fates[event] < HAPPENED:
                    self.fates[event] = AVERTED
                    if self.log is not None:
                        self.log.append((self.now, "averted", event))
            for event in stop.triggers:
                self._trigger(event)
            self._point_from(stop)
            step = stop.also_finds

    def _point_from(self, stop: Stop) -> None:
        facts, status = self._facts, self.status
        for target, fact, follow in stop.arrows:
            if not facts[fact]:
                facts[fact] = 1
                self.unheard[target] -= 1
            if facts[fact] == 1 and (follow == 1 or self.random() < follow):
                facts[fact] = 2
                self.lacks[target] -= 1
            if status[target] in (HIDDEN, DROPPED):
                if not self.lacks[target]:
                    status[target] = OPEN
                    self._open[self.stops[target].rank].append(target)
                elif not self.unheard[target]:
                    status[target] = DROPPED

    def _tick(self, event: int | None) -> None:
        if event is not None:
            self._ticks[event] -= 1
            if not self._ticks[event]:
                self._trigger(event)
                self._settle()

    def _trigger(self, event: int) -> None:
        if self.fates[event] == WAITING:
            self.fates[event] = SET
            if delay := self.course.plans[event].delay:
                heappush(self._queue, (self.now + delay, event))
            else:
                self._at_once.append(event)

    def _happen_next(self) -> None:
        time, event = heappop(self._queue)
        if self.fates[event] == SET:
            self.now = max(self.now, time)
            self._at_once.append(event)
            self._settle()

    def _settle(self) -> None:
        """Have each event that is due at once happen, and those that it sets off."""
        while self._at_once:
            if self.fates[event := self._at_once.pop(0)] != SET:
                continue
            self.fates[event], plan = HAPPENED, self.course.plans[event]
            if self.log is not None:
                self.log.append((self.now, "happened", event))
            for step in plan.closes:
                self._close(step, event)
            for step in plan.springs:
                self._find(step, "given")
            for later in plan.triggers:
                self._trigger(later)

    def _close(self, step: int, event: int) -> None:
        if self.status[step] in (HIDDEN, OPEN, DROPPED):
            self.status[step] = CLOSED
            self.closed[step] = event, self.now, self._stalled
            if self.log is not None:
                self.log.append((self.now, "closed", step))
