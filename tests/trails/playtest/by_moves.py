"""A run of a playtest, played through a campaign's own moves. It shares no code with a playtest.

It plays every lead that opens, and takes NPCs as they are.
"""

import random

import gmkit as gm
from gmkit.campaign import clock
from gmkit.campaign.mystery import events, state


class Table:
    def __init__(self, adventure, goal, seed):
        self.game, self.pick = gm.Campaign(adventure, seed=seed), random.Random(seed)
        self.steps = {s.name: (trail, s) for trail in adventure.trails for s in trail.steps}
        self.schedule, self.goal = adventure._schedule(), goal
        self.tried, self.scenes, self.solved, self.last = set(), 0, None, 0

    def play(self):
        """Whether it was solved, its scenes and hours, the steps found and the events seen."""
        while (name := self.next_step()) or (coming := self.upcoming()):
            if name:
                self.look_into(name)
                self.last = self.game.clock.hours
            else:
                self.happen(coming[0])
                self.run_clock(0)
        found = {name for name in self.steps if self.status(name) == "found"}
        happened = set(self.game.events.query("status == 'happened'").index)
        return bool(self.solved), *(self.solved or (self.scenes, self.last)), found, happened

    def next_step(self):
        ready = [n for n in self.steps if n not in self.tried and self.status(n) == "open"]
        for kind in ("reveal", "clue", "lead"):
            if pile := [name for name in ready if self.steps[name][1].kind == kind]:
                return self.pick.choice(pile)
        return None

    def look_into(self, name):
        trail, step = self.steps[name]
        self.tried.add(name)
        self.scenes += step.kind == "lead"
        for _ in range(step.tries or (5 if step.threshold else 1)):
            self.run_clock(self.schedule.takes(step))
            if self.status(name) == "found" or state.obstacle(self.game._view(), trail, step):
                return
            self.game.investigate(name, takes="0m")
            self.check()
            self.run_clock(0)
            if self.status(name) in ("found", "lost"):
                return

    def run_clock(self, seconds):
        end = clock.now(self.game._view()) + seconds
        while ready := [
            each
            for each in self.upcoming()
            if each.due < end or (each.plan.at is None and not each.plan.delay)
        ]:
            self.happen(min(ready, key=lambda each: each.due))
        self.wait(end)

    def happen(self, event):
        self.wait(event.due)
        self.game.event(event.name).happen()
        self.check()

    def wait(self, until):
        if (gap := until - clock.now(self.game._view())) > 0:
            self.game.wait(f"{gap}s")

    def check(self):
        if not self.solved and self.status(self.goal) == "found":
            self.solved = self.scenes, self.game.clock.hours

    def status(self, name):
        return state.status(self.game._view(), *self.steps[name])

    def upcoming(self):
        return events.upcoming(self.game._view())
