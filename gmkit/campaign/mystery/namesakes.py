"""Telling a new step from a found one whose name it has taken.

A step is known by its name alone, so in a file that was edited by hand this can only be a guess.
It is a careful one, and never takes a find away: the GM is told, and decides.
"""

from gmkit.campaign.engine.recorder import Recorder
from gmkit.campaign.engine.sequels import is_namesake
from gmkit.campaign.mystery import state
from gmkit.errors import warn
from gmkit.trails.steps import Step


class Namesakes(Recorder):
    _doubted: frozenset[Step] = frozenset()

    def _follow_edits(self) -> None:
        edition = self._edition
        super()._follow_edits()
        if self._edition is edition:
            return
        play = self._play()
        finds = ((t, s, state.finding(play, s)) for t in play.adventure.trails for s in t.steps)
        doubted = [
            step for trail, step, found in finds if found and is_namesake(trail, step, found)
        ]
        for step in (each for each in doubted if each not in self._doubted):
            warn(
                f"{step.name!r} counts as found, but both its text and its kind or arrows have "
                f"changed since. If it is a new step under an old name, call forget({step.name!r}) "
                "before the players see it. If it is the same, forget it and grant it again to "
                "end this warning."
            )
        self._doubted = frozenset(doubted)
