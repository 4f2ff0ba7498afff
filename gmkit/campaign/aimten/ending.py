"""The end of an encounter: experience, fatigue and a last chance to swap."""

from dataclasses import replace
from typing import TypeVar

from gmkit.aimten import encounters, limits
from gmkit.aimten.creatures import Creature
from gmkit.campaign.aimten import keeping
from gmkit.campaign.aimten.staging import Stage
from gmkit.campaign.moves import move
from gmkit.campaign.play import Outcome, Play
from gmkit.cards import Part, Table, Text
from gmkit.errors import GmkitError
from gmkit.model import Count, Name
from gmkit.names import listed

T = TypeVar("T")


@move("encounter.end")
def end(
    play: Play,
    encounter: Name,
    *,
    experience: dict[Name, Name | bool | None] | Name | bool | None = True,
    fatigue: Count | dict[Name, Count] | None = None,
    swap: bool = True,
    force: bool = False,
) -> Outcome:
    """End it. Each of the party who took part gains an experience and 1 fatigue, and may swap.

    The experience has the encounter's name, unless `experience` is another name or False. It and
    `fatigue` also take a dict by creature. Rest brings no fatigue, and plain rest no experience.
    """
    stage = Stage.running(play, encounter, force)
    scene = stage.scene
    posted = [each.name for each in scene.members if each.post]
    unanswered = [f"Posts must be answered before the end: {listed(posted)}."] if posted else []
    stage.check(limits.on_pending(scene.pending), unanswered)
    everyone = keeping.took_part(play, scene.name)
    tiring = int(not scene.resting)
    lessons = _each(
        play, everyone, scene.eventful if experience is True else experience, scene.eventful
    )
    tolls = _each(play, everyone, tiring if fatigue is None else fatigue, tiring)
    rows = []
    for who in everyone:
        lesson = scene.name if lessons.get(who) is True else str(lessons.get(who) or "")
        if lesson:
            keeping.add_experience(play, who, lesson)
        keeping.add_fatigue(play, who, toll := tolls.get(who, 0))
        if lesson or toll:
            rows.append((who.name, lesson, f"+{toll}, now {keeping.fatigue(play, who)}"))
    left = (who for who in lessons if who.name not in scene)
    back = (keeping.member(play, who) for who in left if keeping.is_in(play, who, scene.name))
    stage.scene = encounters.ended(replace(scene, members=(*scene.members, *back)))
    play.set(keeping.encounter_of(play, scene.name), "swap_at_end", swap)
    parts: list[Part] = [Table(("", "Experience", "Fatigue"), tuple(rows))] if rows else []
    parts.append(Text("Memories may be swapped now." if swap else "There is no swap.", "quiet"))
    return stage.outcome(f"{scene.name} ends", parts, verdict="Ended")


def _each(
    play: Play, everyone: list[Creature], given: dict[str, T] | T, usual: T
) -> dict[Creature, T]:
    """One value for the whole party, or the usual one for those whom a dict leaves out."""
    party = [who for who in everyone if who.side == "party"]
    if not isinstance(given, dict):
        return dict.fromkeys(party, given)
    named = {play.adventure.creatures[name]: value for name, value in given.items()}
    if absent := [who.name for who in named if who not in everyone]:
        raise GmkitError(f"{listed(absent)} took no part in this encounter. Leave them out.")
    return dict.fromkeys(party, usual) | named
