"""Aim Ten's encounters and rests, each a handle with moves of its own."""

from functools import cached_property
from typing import TYPE_CHECKING

from gmkit import chat
from gmkit.aimten.encounters import Scene, rolled_over
from gmkit.aimten.order import TurnOrder
from gmkit.aimten.posts import reminder
from gmkit.campaign.aimten import ending, keeping, posting, presence, tables, trials, turns
from gmkit.campaign.aimten.staging import where
from gmkit.campaign.entries import Entry
from gmkit.campaign.table import Handle, Table
from gmkit.cards import Card, Text
from gmkit.dice.cup import Hands
from gmkit.errors import GmkitError
from gmkit.model import Many, Name, checked, plain
from gmkit.names import fold

if TYPE_CHECKING:
    import pandas as pd


class Encounter(Handle):
    """An Aim Ten encounter or rest. It always shows where play stands now.

    >>> import gmkit as gm
    >>> ash = gm.aimten.Creature("Ash", memories=gm.aimten.Memory("Lunge", speed=2))
    >>> wolf = gm.aimten.Creature("Wolf", side="foe")
    >>> game = gm.Campaign(gm.Adventure("The ford", creatures=[ash, wolf]))
    >>> fight = game.encounter("Ambush", ["Ash", "Wolf"])
    >>> fight.use("Ash", "Lunge", on="Wolf", dice=[7, 2]).success
    True
    >>> fight.end_turn().turn
    'Wolf'
    """

    use = turns.use
    say = turns.say
    trigger = turns.trigger
    resolve = turns.resolve
    end_turn = turns.end_turn
    swap = turns.swap
    fight_or_flight = turns.fight_or_flight
    attempt = trials.attempt
    contest = trials.contest
    join = presence.join
    leave = presence.leave
    set_side = presence.set_side
    calm = presence.calm
    reorder = presence.reorder
    set_by_post = posting.set_by_post
    post = posting.post
    answer = posting.answer
    end = ending.end

    @property
    def type(self) -> str:
        """`"social"`, `"combat"` or `"rest"`."""
        return self._scene.type

    @property
    def round(self) -> int:
        """The number of the round, from 1."""
        return self._scene.round

    @property
    def turn(self) -> str | None:
        """Whose turn it is. Nobody's in rest, by post, or after the end."""
        return self._scene.turn

    @property
    def waiting(self) -> list[str]:
        """The able creatures that have yet to end a turn, or to post, in this round."""
        return self._scene.waiting

    @property
    def pending(self) -> list[tuple[str, str]]:
        """The creature and the memory of each instinct that is triggered and not resolved."""
        return [(use.who, use.memory) for use in self._scene.pending]

    @property
    def ended(self) -> bool:
        """Whether it is over."""
        return self._scene.ended

    @property
    def order(self) -> "pd.DataFrame":
        """A row for each place in the turn order, by name, first to last."""
        scene = self._scene
        return TurnOrder(scene.type, scene.order).table

    @property
    def creatures(self) -> "pd.DataFrame":
        """A row for each creature in it, by name, as it is now."""
        return tables.creatures(self._game._view(), self._scene)

    @property
    def log(self) -> "pd.DataFrame":
        """A row for each thing done in it, by entry number. It marks lies, so it is the GM's."""
        return tables.log(self._game._view(), self.name)

    @property
    def messages(self) -> chat.Messages:
        """To paste for the players: the round last answered, and who has yet to post."""
        play = self._game._view()
        answered = play.get(keeping.encounter_of(play, self.name), "messages", ())
        return chat.messages([*answered, *reminder(self._scene)])

    @property
    def _scene(self) -> Scene:
        # A notebook that is run again still reads an encounter whose beginning was undone.
        scene = keeping.scene(self._game._view(), self.name)
        return rolled_over(scene) if scene else Scene(self.name, round=0, ended=True)

    def __repr__(self) -> str:
        scene = self._scene
        return f"{scene.name} · ended" if scene.ended else where(scene)

    def _card(self) -> Card:
        if (scene := self._scene).round:
            return tables.card(scene)
        how = Text("Its beginning was undone. To begin it again, add a note= to the call.")
        return Card(self.name, (how,), kicker="Encounter", verdict="Taken back", tone="warning")


class Encounters(Table):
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
                begun = keeping.beginning(self._view(), name)
                if begun is None or not given.items() <= begun.arguments.items():
                    raise
        begun = keeping.beginning(self._view(), name)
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
