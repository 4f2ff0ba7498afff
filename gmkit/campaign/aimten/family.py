"""The campaign's side of Aim Ten: beginning encounters and rests, and its tables."""

from functools import cached_property
from typing import TYPE_CHECKING

from gmkit.campaign.aimten import presence, state, tables
from gmkit.campaign.aimten.handle import Encounter
from gmkit.campaign.engine.entries import Entry
from gmkit.campaign.engine.recorder import Recorder
from gmkit.dice.cup import Hands
from gmkit.errors import GmkitError
from gmkit.model import Many, Name, checked, plain
from gmkit.names import fold

if TYPE_CHECKING:
    import pandas as pd


class Encounters(Recorder):
    @checked
    def encounter(
        self,
        name: Name,
        creatures: Many[Name] = (),
        *,
        foes: Many[Name] = (),
        rest: bool = False,
        by_post: bool = False,
        dice: Hands | None = None,
        passion_dice: Hands | None = None,
        note: str | None = None,
        replay: bool = True,
    ) -> Encounter:
        """Begin an Aim Ten encounter or, given only its name, fetch one that has begun.

        In it are the `creatures`, by default the party's, and any `foes`. `rest=True` makes it a
        rest encounter. `dice` and `passion_dice` are rolled by hand for the turn order.

        >>> import gmkit as gm
        >>> cast = [gm.aimten.Creature("Ash"), gm.aimten.Creature("Keeper", side="neutral")]
        >>> game = gm.Campaign(gm.Adventure("The ford", creatures=cast))
        >>> game.encounter("The toll", foes="Keeper")
        The toll · round 1 · combat
        """
        options = {"foes": foes, "rest": rest, "dice": dice, "passion_dice": passion_dice}
        options |= {"creatures": creatures, "by_post": by_post, "note": note}
        given = {key: plain(value) for key, value in options.items() if value}
        if given or fold(name) not in self._taken_back:
            # Even a bare name is tried as a move, since it may be the beginning, replayed.
            try:
                return self._begun(presence.begin(self, name, **options, replay=replay))
            except GmkitError:
                begun = state.beginning(self._view(), name)
                if begun is None or not given.items() <= begun.arguments.items():
                    raise
        begun = state.beginning(self._view(), name)
        return Encounter(self, begun.facts["encounter"] if begun else name)

    @checked
    def rest(
        self,
        name: Name | None = None,
        creatures: Many[Name] = (),
        *,
        by_post: bool = False,
        note: str | None = None,
        replay: bool = True,
    ) -> Encounter:
        """Begin an Aim Ten rest, by default for the party. `encounter(name)` fetches it later.

        It clears fatigue, and lasts until the next encounter begins.

        >>> import gmkit as gm
        >>> gm.Campaign(gm.Adventure("The ford", creatures=gm.aimten.Creature("Ash"))).rest("Camp")
        Camp · rest
        """
        entry = presence.rest(self, name, creatures, by_post=by_post, note=note, replay=replay)
        return self._begun(entry)

    @property
    def creatures(self) -> "pd.DataFrame":
        """A row for each Aim Ten creature, by name, as play has left it."""
        return tables.creatures(self._view())

    @property
    def encounters(self) -> "pd.DataFrame":
        """A row for each of this adventure's encounters and rests, by name, oldest first."""
        return tables.encounters(self._view())

    @cached_property
    def _taken_back(self) -> set[str]:
        """Beginnings that were replayed as undone. A cell that fetches one must not begin it."""
        return set()

    def _begun(self, entry: Entry) -> Encounter:
        if entry.undone:
            self._taken_back.add(fold(entry.encounter))
        return Encounter(self, entry.encounter)
