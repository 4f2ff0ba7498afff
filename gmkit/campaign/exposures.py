"""Where each character stands with each hazard, and the conditions that it has given them.

A character's `exposures` hold, by hazard, whether they `spotted` it, the `rounds` that they have
had of it, and the temporary conditions that it `gave` them.
"""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any, NamedTuple

from gmkit.campaign import people
from gmkit.campaign.play import Play
from gmkit.cards import Part, Text
from gmkit.expanse.characters import Character
from gmkit.expanse.conditions import FATIGUE, LASTING, fatigue, gained, in_effect, shed
from gmkit.expanse.harm import FATES, Harm, fate_of
from gmkit.expanse.hazard_odds import HazardOdds, Victim, hazard_odds
from gmkit.expanse.hazards import Hazard
from gmkit.names import Roster, listed


class Exposure(NamedTuple):
    """Where one character stands with one hazard."""

    spotted: bool | None = None
    rounds: int = 0
    gave: Sequence[str] = ()

    def next_round(self, hazard: Hazard) -> int:
        """Once a hazard has run its course, to meet it again is to start over."""
        return 1 if hazard._duration and self.rounds >= hazard._duration else self.rounds + 1


def exposure(play: Play, who: Character, hazard: Hazard) -> Exposure:
    stored = play.get(people.person(who), "exposures", {})
    return next(
        (Exposure(**each) for name, each in stored.items() if _is(name, hazard)), Exposure()
    )


def _is(name: str, hazard: Hazard) -> bool:
    return Roster("hazard", [hazard])._find(name) is not None


def _others(play: Play, who: Character, hazard: Hazard) -> dict[str, Any]:
    stored = play.get(people.person(who), "exposures", {})
    return {name: each for name, each in stored.items() if not _is(name, hazard)}


def store(play: Play, who: Character, hazard: Hazard, now: Exposure) -> None:
    if now != exposure(play, who, hazard):
        own = {} if now == Exposure() else {hazard.name: now._asdict()}
        play.set(people.person(who), "exposures", _others(play, who, hazard) | own)


def afflict(play: Play, who: Character, hazard: Hazard, number: int, harm: Harm) -> Harm:
    """Count the round, and give the hazard's conditions if this is the first."""
    before, had = exposure(play, who, hazard), harm.conditions
    new = number == 1 or not before.rounds
    now = gained(had, *hazard.conditions) if new else had
    borrowed = [name for each in _others(play, who, hazard).values() for name in each["gave"]]
    passing = (name for name in hazard.conditions if new and name not in (*FATIGUE, *LASTING))
    gave = [name for name in passing if name not in had or name in borrowed]
    gave += ["fatigued"] * (fatigue(now) - fatigue(had))
    store(play, who, hazard, Exposure(None, number, [*before.gave, *gave]))
    people.set_conditions(play, who, now)
    lines = [Text(listed(in_effect(now)), label="Conditions")] if now else []
    fate = max(harm.fate, fate_of(had, now, False), key=FATES.index)
    return replace(harm, conditions=now, fate=fate, _steps=(*harm._steps, *lines))


def release(play: Play, party: Sequence[Character], hazard: Hazard) -> tuple[Part, ...]:
    lines = []
    for who in party:
        still = {name for each in _others(play, who, hazard).values() for name in each["gave"]}
        ending = [n for n in exposure(play, who, hazard).gave if n in FATIGUE or n not in still]
        had = people.conditions_of(play, who)
        people.set_conditions(play, who, now := shed(had, *ending))
        store(play, who, hazard, Exposure())
        ended = listed(name for name in in_effect(had) if name not in in_effect(now))
        lines.append(Text(f"no longer {ended}" if ended else "out of it", label=who.name))
    return tuple(lines)


def live_odds(play: Play, hazard: Hazard, rounds: int | None) -> HazardOdds:
    """The fates of all who have not spotted a hazard, from where each of them stands."""
    victims = []
    for who in people.active_party(play):
        if not (now := exposure(play, who, hazard)).spotted:
            past = now.next_round(hazard) - 1
            fortune, conditions = people.fortune_left(play, who), people.conditions_of(play, who)
            victims.append(Victim(who, fortune, conditions, now.spotted is None and not past, past))
    return hazard_odds(hazard, victims, rounds, play.house_rules)
