"""What play has done to characters and NPCs. Every rule reads and changes it through here."""

from collections.abc import Iterable
from typing import TypeVar

from gmkit.campaign.engine.entries import READ_AS
from gmkit.campaign.engine.play import Play
from gmkit.campaign.engine.state import CAMPAIGN, Subject, subject
from gmkit.errors import GmkitError
from gmkit.expanse.attitudes import Attitude
from gmkit.expanse.characters import NPC, Character, Sheet
from gmkit.expanse.conditions import incapacity
from gmkit.images import embed
from gmkit.names import name_of, unknown

S = TypeVar("S", bound=Sheet)

READ_AS["attitude"] = Attitude


def person(who: Sheet) -> Subject:
    return subject("npc" if isinstance(who, NPC) else "character", who)


def anyone(play: Play, name: object) -> Character | NPC:
    """A character or else an NPC, retired or not."""
    if who := play.party._find(name) or play.adventure.npcs._find(name):
        return who
    known = (each.name for each in (*play.party, *play.adventure.npcs))
    raise unknown("character or NPC", name_of(name), known)


def character(play: Play, name: object) -> Character:
    """A character who is in play."""
    if not play.party._find(name) and (other := play.adventure.npcs._find(name)):
        raise GmkitError(
            f"{other.name} is an NPC, and this takes a character of the party. "
            "An NPC has no Fortune, and adjust() sets their conditions and attitude."
        )
    return _present(play, play.party._named(name))


def npc(play: Play, name: object) -> NPC:
    """An NPC who is in play."""
    return _present(play, play.adventure.npcs._named(name))


def _present(play: Play, who: S) -> S:
    if is_retired(play, who):
        raise GmkitError(f"{who.name} is retired. Call rejoin({who.name!r}) first.")
    return who


def is_retired(play: Play, who: Sheet) -> bool:
    return bool(play.get(person(who), "retired"))


def active_party(play: Play) -> list[Character]:
    return [who for who in play.party if not is_retired(play, who)]


def able(play: Play) -> list[Character]:
    """Those of the party who can act."""
    return [who for who in play.party if can_act(play, who)]


def can_act(play: Play, who: Sheet) -> bool:
    return not is_retired(play, who) and not why_unable(play, who)


def actor(play: Play, name: object, to: str) -> Character:
    """A character who is in play and can act, or else the refusal to let them do this."""
    who = character(play, name)
    if state := why_unable(play, who):
        raise GmkitError(f"{who.name} is {state}, and cannot {to}. Choose someone else.")
    return who


def why_unable(play: Play, who: Sheet) -> str | None:
    """The condition that keeps someone from making tests, if they have one."""
    return incapacity(conditions_of(play, who))


def fortune_left(play: Play, who: Character) -> int:
    """Only the loss is stored, so that raising Fortune on the sheet takes effect at once."""
    lost = int(play.get(person(who), "fortune_lost", 0))
    return max(0, min(who.fortune, who.fortune - lost))


def set_fortune(play: Play, who: Character, left: int) -> None:
    """Leave a character with this much Fortune, from 0 up to the starting total."""
    lost = who.fortune - max(0, min(who.fortune, left))
    play.add(person(who), "fortune_lost", lost - play.get(person(who), "fortune_lost", 0))


def conditions_of(play: Play, who: Sheet) -> tuple[str, ...]:
    """All the conditions that someone has now."""
    return tuple(play.get(person(who), "conditions", ()))


def set_conditions(play: Play, who: Sheet, conditions: Iterable[str]) -> None:
    if (now := tuple(dict.fromkeys(conditions))) != conditions_of(play, who):
        play.set(person(who), "conditions", now)


def attitude_of(play: Play, who: NPC) -> Attitude | None:
    """The attitude from play, or else from the sheet. None until a first impression is made."""
    word = play.get(person(who), "attitude", who.attitude)
    return None if word is None else Attitude(word)


def set_attitude(play: Play, who: NPC, attitude: Attitude) -> None:
    play.set(person(who), "attitude", attitude)


def has_met(play: Play, who: NPC) -> bool:
    return play.get(person(who), "met") is not None


def mark_met(play: Play, who: NPC) -> None:
    """From now on players may see this NPC. What they saw is kept, for a sequel's handout."""
    if not has_met(play, who):
        image = who.image and embed(who.image, play.adventure._setting.folder)
        session = play.get(CAMPAIGN, "session")
        seen = {"text": who.text, "image": image, "adventure": play.adventure.title}
        play.set(person(who), "met", {**seen, "session": session})
