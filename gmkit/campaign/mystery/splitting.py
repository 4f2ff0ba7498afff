"""Splitting the party, and bringing it together again."""

from collections.abc import Iterator
from typing import NamedTuple, Unpack

from gmkit.campaign import clock
from gmkit.campaign.engine.moves import Common, move
from gmkit.campaign.engine.play import Outcome, Play
from gmkit.campaign.engine.recorder import Recorder
from gmkit.campaign.engine.state import Subject
from gmkit.campaign.expanse import people
from gmkit.campaign.mystery import outcomes, state
from gmkit.cards import Card, Text
from gmkit.errors import GmkitError
from gmkit.model import Many, Name
from gmkit.names import Named, first_names, listed


@move("split")
def split(play: Play, who: Many[Name], **_: Unpack[Common]) -> Outcome:
    """Say who is here. Only they roll and learn of finds, and they keep their own time.

    Call it again to cut to another group.
    """
    named = {people.character(play, name).name for name in who}
    names = [each.name for each in play.party if each.name in named]
    if not names:
        raise GmkitError("Nobody is named. Say who is here.")
    with play.aside():
        if len(names) == len(people.active_party(play)):
            fix = "Regroup instead." if clock.here(play) else "Leave out those who are elsewhere."
            raise GmkitError(f"{listed(names)}: that is the whole party. {fix}")
    if named == set(clock.here(play) or ()):
        raise GmkitError(f"It is the scene of {listed(names)} already. Name others, or regroup.")
    clock.cut_to(play, names)
    rule = Text("Only they roll, and their finds are private until the party regroups.", "quiet")
    card = Card(listed(names), (*outcomes.whereabouts(play), rule), kicker="Split", verdict="Here")
    return Outcome(f"Cut to {listed(names)}", card, {"who": names, "time": clock.reading(play)})


@move("regroup")
def regroup(play: Play, **_: Unpack[Common]) -> Outcome:
    """Bring the party together, at the latest of its groups' times.

    They share what the split kept private, but not what was found with `only=`.
    """
    if clock.here(play) is None:
        raise GmkitError("The party is not split, so there is nothing to do.")
    clock.cut_to(play, ())
    steps = (step for trail in play.adventure.trails for step in trail.steps)
    shared = [step.name for step in steps if _share(play, state.step_of(play, step), "found")]
    shared += [who.name for who in play.adventure.npcs if _share(play, people.person(who), "met")]
    time = clock.reading(play)
    parts = (Text(listed(shared, most=12), label="Now known to all"),) if shared else ()
    card = Card("The party regroups", parts, kicker="Split", verdict=time, tone="good")
    return Outcome("The party regroups", card, {"shared": shared, "time": time})


def _share(play: Play, what: Subject, field: str) -> bool:
    """Tell everyone of a find or a meeting, if only the split kept it private."""
    with play.aside():
        seen = play.get(what, field, {})
    if seen.get("apart"):
        play.set(what, field, clock.widened(play, seen, (), apart=False))
    return bool(seen.get("apart"))


class _Nickname(NamedTuple):
    name: str
    was: tuple[str, ...]


class Splitting(Recorder):
    split = split
    regroup = regroup

    def _renamed(self) -> Iterator[Named]:
        """To replay, a first name is one more name that its bearer has had."""
        for first, who in first_names([*self._party, *self._as_played().npcs]).items():
            yield _Nickname(who.name, (first,))
        yield from super()._renamed()
