"""What can still be done about an entry's rolls, as ready-made moves for buttons."""

from collections.abc import Iterable, Iterator
from typing import Any, NamedTuple

from gmkit.campaign.engine.play import Play
from gmkit.campaign.engine.records import Record
from gmkit.campaign.expanse import people
from gmkit.campaign.expanse.rolls import stunts
from gmkit.campaign.expanse.rolls.rejudging import judgments
from gmkit.campaign.expanse.rolls.rulings import Rolled, rolls_in
from gmkit.expanse.fortune import Turn
from gmkit.names import Roster


class Offer(NamedTuple):
    """A button's label, and the campaign's method that it calls."""

    label: str
    move: str
    arguments: dict[str, Any]


def offers(play: Play, entry: int, points: int = 1) -> list[Offer]:
    """Fortune that would pass, the overrule, and each stunt within reach.

    A stunt that has several prices is offered at the nearest to `points`.
    """
    if entry not in play.journal.standing:
        return []
    known = Roster("roller", [*play.party, *play.adventure.npcs])
    rolls = [roll for roll in rolls_in(play, entry) if known._find(roll.who)]
    chain = {each.number: each for roll in rolls[:1] for each in judgments(play, roll.first)}
    built_on = any(later.number not in chain for n in chain for later in play.journal.dependents(n))
    several = len({roll.who for roll in rolls if not roll.opposing}) > 1
    found = []
    for name in dict.fromkeys(roll.who for roll in rolls):
        theirs = [roll for roll in rolls if roll.who == name]
        rulings = () if built_on else _rulings(play, theirs, chain.values())
        for label, move, arguments in (*rulings, *_stunts(play, theirs, points)):
            words = f"{name}: {label}" if several or theirs[0].opposing else label
            found.append(Offer(words, move, {"entry": entry, "who": name, **arguments}))
    return found


def _rulings(play: Play, rolls: list[Rolled], chain: Iterable[Record]) -> Iterator[Offer]:
    """Where someone rolled more than once, a ruling takes the last roll that it fits."""
    name = rolls[0].who
    for rescue in [roll.rescue for roll in rolls if roll.rescue][-1:]:
        # The die is turned before the roll does its damage, so what that took is there to spend.
        changes = (change for record in chain for change in record.changes)
        taken = sum(c.value for c in changes if (c.name, c.field) == (name, "fortune_lost"))
        if (cost := Turn(*rescue).cost) <= people.fortune_left(play, play.party[name]) + taken:
            yield Offer(f"Spend {cost} Fortune to pass", "spend_fortune", {})
    for success in dict.fromkeys(roll.success for roll in rolls if not roll.opposing):
        label = f"Rule it a {'failure' if success else 'success'}"
        yield Offer(label, "overrule", {"success": not success})


def _stunts(play: Play, rolls: list[Rolled], points: int) -> Iterator[Offer]:
    for roll in [roll for roll in rolls if stunts.points_left(play, roll)][-1:]:
        for stunt in () if stunts.lost_to(play, roll) else stunts.on_offer(play, roll):
            most = min(stunt._prices[-1], stunts.points_left(play, roll))
            cost = max(stunt._prices[0], min(points, most))
            yield Offer(f"{stunt.name} ({cost} SP)", "stunt", {"name": stunt.name, "points": cost})
