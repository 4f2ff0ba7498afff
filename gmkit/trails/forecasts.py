"""The methods of a trail that look ahead: odds, advice and spotlight."""

import copy
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from typing import TYPE_CHECKING, cast

from gmkit.errors import GmkitError
from gmkit.expanse.characters import Character, Party
from gmkit.model import Count, Name, checked
from gmkit.names import Roster, check_unique
from gmkit.trails.advice import Advice, Target
from gmkit.trails.forecast import Forecast
from gmkit.trails.odds import Odds, Reading
from gmkit.trails.setting import Setting
from gmkit.trails.spotlight import Spotlight
from gmkit.trails.standing import Assumptions, Standing, Tries
from gmkit.trails.steps import Step
from gmkit.trails.wiring import Wiring

if TYPE_CHECKING:
    from gmkit.trails.trail import Trail

_PLAIN, _UNPLAYED = Assumptions(), Standing()


class Forecasts:
    """A base of Trail, which supplies these attributes."""

    name: str
    _setting: Setting
    _steps: dict[str, Step]

    @property
    def _wiring(self) -> Wiring:
        raise NotImplementedError

    def __getitem__(self, name: str | Step) -> Step:
        raise NotImplementedError

    @checked
    def odds(
        self, party: Party, *, tries: Tries = 1, everyone: bool = False, fortune: Count = 0
    ) -> Odds:
        """Each step's chance of ending up found, if this party follows everything that opens.

        A tested step gets `tries` rolls by whoever has the best chance, or by `everyone`. A
        roller spends up to `fortune` on a die whenever that turns a failure into a success.

        >>> import gmkit as gm
        >>> trail = gm.Trail("The hauler")
        >>> _ = trail.clue("Manifest", test="Perception TN 11")
        >>> _ = trail.reveal("The owner did it")
        >>> trail.odds([gm.Character("Ada"), gm.Character("Bo")], everyone=True)
        Odds('The hauler': The owner did it 75%, exact)
        """
        forecast = self._forecast(party, Assumptions(tries, everyone, fortune))
        return Odds(self.name, [self._reading(forecast)])

    @checked
    def advice(
        self,
        party: Party,
        *,
        reveal: Name | None = None,
        target: Target | None = None,
        tries: Tries = 1,
        everyone: bool = False,
        fortune: Count = 0,
    ) -> Advice:
        """A reveal's odds if each uncertain step were certain to unlock, and if it were lost.

        `reveal` is by default the last one. With a `target` such as 0.95, it also proposes a
        short list of changes that gets there. The other options are those of `odds`.

        >>> import gmkit as gm
        >>> trail = gm.Trail("The hauler")
        >>> _ = trail.clue("Manifest", test="Perception TN 11")
        >>> _ = trail.reveal("The owner did it")
        >>> trail.advice(gm.Character("Ada"), target=0.9)
        Advice('The owner did it': 50%, 91% after 1 change)
        """
        forecast = self._forecast(party, Assumptions(tries, everyone, fortune))
        return Advice(forecast, self._goal(forecast, reveal), target)

    @checked
    def spotlight(
        self,
        party: Party,
        *,
        reveal: Name | None = None,
        tries: Tries = 1,
        everyone: bool = False,
        fortune: Count = 0,
    ) -> Spotlight:
        """For each character, the steps that fall to them, and a reveal's odds without them.

        `reveal` is by default the last one. The other options are those of `odds`.

        >>> import gmkit as gm
        >>> trail = gm.Trail("The hauler")
        >>> _ = trail.clue("Door log", focus="Security")
        >>> _ = trail.reveal("The owner did it")
        >>> trail.spotlight([gm.Character("Ada"), gm.Character("Bo", focuses="Security")])
        Spotlight('The owner did it': 100%, 100% without Ada, 0% without Bo)
        """
        forecast = self._forecast(party, Assumptions(tries, everyone, fortune))
        return Spotlight(forecast, self._goal(forecast, reveal))

    def _forecast(
        self,
        party: Iterable[Character],
        assumptions: Assumptions = _PLAIN,
        standing: Standing = _UNPLAYED,
    ) -> Forecast:
        """Later changes to the trail or its NPCs leave it as it is."""
        check_unique("character", party := tuple(party))
        setting = replace(self._setting, npcs=Roster("NPC", self._setting.npcs))
        return Forecast(self._wiring, setting, party, assumptions, standing)

    def _reading(self, forecast: Forecast, statuses: Mapping[str, str] | None = None) -> Reading:
        then = copy.copy(self)
        then._steps, then._setting = dict(self._steps), forecast.setting
        return Reading(cast("Trail", then), forecast, statuses)

    def _goal(self, forecast: Forecast, reveal: str | None) -> str:
        return self[reveal].name if reveal else last_reveal(self.name, [forecast])


def last_reveal(title: str, forecasts: Sequence[Forecast]) -> str:
    """The last one defined, passing over those that are found or held back if there are others."""
    reveals = [(name, each) for each in forecasts for name in each.wiring.reveals]
    if not reveals:
        raise GmkitError(f"{title!r} has no reveal. Add one, or name any step with reveal=.")
    ahead = [(n, f) for n, f in reveals if n not in f.standing.found and n not in f.held_back]
    return (ahead or reveals)[-1][0]
