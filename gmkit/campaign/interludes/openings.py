"""Opening an interlude, and changing its length."""

from gmkit.campaign.engine.moves import move
from gmkit.campaign.engine.play import Outcome, Play
from gmkit.campaign.engine.state import CAMPAIGN
from gmkit.campaign.interludes import cards, state
from gmkit.cards import Card, Text
from gmkit.errors import GmkitError
from gmkit.expanse.activities import hours_used
from gmkit.expanse.durations import Amount, spoken, total_hours, trip_hours
from gmkit.model import Name


class NoChangeError(Exception):
    """The interlude has this length already, so there is no move to record."""


@move("interlude")
def begin(
    play: Play,
    name: Name,
    *,
    hours: Amount | None = None,
    days: Amount | None = None,
    distance: Amount | None = None,
    thrust: Amount | None = None,
) -> Outcome:
    length, this = _length(total_hours(hours, days), distance, thrust), state.interlude_of(name)
    parts = [Text(f"{distance:g} AU at {thrust:g} g, flip and burn.")] if distance else []
    if state.exists(play, name):
        _check_new_length(play, name, length)
        verb = "now lasts"
    else:
        play.set(this, "session", play.get(CAMPAIGN, "session"))
        verb = "opens, for"
    play.set(this, "hours", length)
    card = Card(name, tuple(parts), kicker="Interlude", verdict=spoken(length))
    return Outcome(f"{name} {verb} {spoken(length)}", card, {"hours": length})


def _length(hours: float | None, distance: float | None, thrust: float | None) -> float:
    if hours and not (distance or thrust):
        return hours
    if distance and thrust and not hours:
        return total_hours(trip_hours(distance, thrust)) or 0
    raise GmkitError(
        "An interlude has one length: either hours and days, or a trip's distance (in AU) "
        "together with its thrust (in g). Give one of the two."
    )


def _check_new_length(play: Play, name: str, length: float) -> None:
    if length == state.length_of(play, name):
        raise NoChangeError
    state.check_open(play, name)
    play.fields(state.interlude_of(name))  # It depends on every declaration and withdrawal.
    plan = state.plan_of(play, name)
    for who in cards.aboard(play, name, plan):
        if (used := hours_used(plan, who)) > length:
            raise GmkitError(
                f"{name!r} cannot shrink to {spoken(length)}: {who} has declared {spoken(used)}. "
                "Withdraw something first."
            )
