"""The playtest from where play stands."""

from gmkit.campaign import clock
from gmkit.campaign.engine.play import Play
from gmkit.campaign.engine.recorder import Recorder
from gmkit.campaign.mystery import events
from gmkit.campaign.mystery.odds import readings_of
from gmkit.model import Count, Many, Name, Probability, checked
from gmkit.trails.odds.situation import Assumptions, Tries
from gmkit.trails.playtest.course import Moment
from gmkit.trails.playtest.result import Playtest, Runs


class Playtesting(Recorder):
    @checked
    def playtest(
        self,
        *,
        goal: Name | None = None,
        runs: Runs = 10_000,
        tries: Tries = 1,
        everyone: bool = False,
        fortune: Count = 0,
        follow: Probability | None = None,
        skip: Many[Name] = (),
    ) -> Playtest:
        """`Adventure.playtest` from where play stands. Scenes and hours count from now.

        >>> import gmkit as gm
        >>> trail = gm.Trail("The hauler")
        >>> _ = trail.lead("Dock 9", takes="1h"), trail.reveal("Fraud", after="Dock 9")
        >>> fire = gm.Event("The fire", at="2h", closes="Dock 9")
        >>> game = gm.Campaign(gm.Adventure("One night", trails=trail, events=fire))
        >>> game.playtest(runs=10).solved, game.wait("90m") and game.playtest(runs=10).solved
        (1.0, 0.0)
        """
        play = self._view()
        assumptions = Assumptions(
            tries, everyone, fortune, follow, play.adventure._step_names(skip)
        )
        forecasts = [reading.forecast for reading in readings_of(play, assumptions)]
        return play.adventure._playtest(forecasts, goal, runs, _moment(play))


def _moment(play: Play) -> Moment:
    now, standings = clock.now(play), events.standings(play)
    due = {}
    for each in standings:
        timed = each.plan.at is not None or each.plan.delay or each.put_off
        if each.due is not None:
            # One that was triggered with no delay does not wait for the clock to go past.
            due[each.name] = each.due if timed else now - 1
    return Moment(
        now,
        due,
        {each.name: each.ticks for each in standings},
        {each.name: each.put_off for each in standings},
        frozenset(each.name for each in standings if each.status == "happened"),
        frozenset(each.name for each in standings if each.status == "averted"),
    )
