"""What can still be done about an entry's rolls, as ready-made moves for buttons."""

from collections.abc import Iterator
from typing import Any, NamedTuple

from gmkit.campaign import people, stunts
from gmkit.campaign.play import Play
from gmkit.campaign.rejudging import judgments
from gmkit.campaign.rulings import Rolled, rolls_in
from gmkit.expanse.fortune import Turn
from gmkit.names import Roster


class Offer(NamedTuple):
    """A button's label, and the campaign's method that it calls."""

    label: str
    move: str
    arguments: dict[str, Any]


def offers(play: Play, entry: int) -> list[Offer]:
    """Fortune that would pass, each stunt within reach at its least price, and the overrule."""
    if entry not in play.journal.standing:
        return []
    known = Roster("roller", [*play.party, *play.adventure.npcs])
    rolls = [r for r in rolls_in(play, entry) if known._find(r.who)]
    several = len({roll.who for roll in rolls if not roll.opposing}) > 1
    settled, found = _is_built_on(play, rolls), []
    for name in dict.fromkeys(roll.who for roll in rolls):
        theirs = [roll for roll in rolls if roll.who == name]
        for label, move, arguments in _for_one(play, theirs):
            words = f"{name}: {label}" if several or theirs[0].opposing else label
            if move == "stunt" or not settled:
                found.append(Offer(words, move, {"entry": entry, "who": name, **arguments}))
    return found


def _is_built_on(play: Play, rolls: list[Rolled]) -> bool:
    chain = {record.number for roll in rolls[:1] for record in judgments(play, roll.first)}
    return any(later.number not in chain for n in chain for later in play.journal.dependents(n))


def _for_one(play: Play, rolls: list[Rolled]) -> Iterator[Offer]:
    """Where someone rolled more than once, a ruling takes the last roll that it fits."""
    for rescue in [roll.rescue for roll in rolls if roll.rescue][-1:]:
        if (cost := Turn(*rescue).cost) <= people.fortune_left(play, play.party[rolls[0].who]):
            yield Offer(f"Spend {cost} Fortune to pass", "spend_fortune", {})
    for roll in [roll for roll in rolls if stunts.points_left(play, roll)][-1:]:
        for stunt in () if stunts.lost_to(play, roll) else stunts.on_offer(play, roll):
            cost = stunt._prices[0]
            yield Offer(f"{stunt.name} ({cost} SP)", "stunt", {"name": stunt.name})
    for success in dict.fromkeys(roll.success for roll in rolls if not roll.opposing):
        label = f"Rule it a {'failure' if success else 'success'}"
        yield Offer(label, "overrule", {"success": not success})
