"""What the players may know. Everything made for players is drawn from this and nothing else.

It is built up from the finds, meetings and notes that its reader may see, in the order in which
they saw them. It never starts from a trail, whose order, defaults and implied arrows all depend
on steps that are still unfound.
"""

from collections import defaultdict
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace
from typing import Any

from gmkit.campaign.play import Play
from gmkit.campaign.records import Change, Record
from gmkit.campaign.table import Table
from gmkit.expanse.characters import NPC, Character
from gmkit.images import embed
from gmkit.names import fold
from gmkit.trails.steps import Step

_SEEN = {("step", "found"), ("npc", "met"), ("recap", "told")}


@dataclass(frozen=True)
class Discovery:
    """A step, a person or a note, as its reader sees it."""

    kind: str
    """lead, clue, reveal, person or note."""
    name: str
    text: str
    image: str | None
    """A data URI."""
    session: str | None
    by: str | None = None
    private: bool = False


@dataclass(frozen=True)
class Chapter:
    """What one adventure has given its reader, oldest first, and the arrows among its finds."""

    title: str
    discoveries: tuple[Discovery, ...]
    arrows: tuple[tuple[str, str], ...]

    def of_kind(self, *kinds: str) -> list[Discovery]:
        return [each for each in self.discoveries if each.kind in kinds]

    @property
    def sessions(self) -> dict[str | None, "Chapter"]:
        """The part of it that each game session gave."""
        parts: dict[str | None, list[Discovery]] = defaultdict(list)
        for each in self.discoveries:
            parts[each.session].append(each)
        return {name: Chapter(self.title, tuple(part), ()) for name, part in parts.items()}


@dataclass(frozen=True)
class Discoveries:
    """A chapter for each adventure in which the reader has learned something, oldest first."""

    player: str | None
    chapters: tuple[Chapter, ...]


@dataclass(frozen=True)
class _Known:
    """A discovery, with the names that it answers to and those at the ends of its arrows."""

    discovery: Discovery
    names: tuple[str, ...] = ()
    after: tuple[str, ...] = ()
    to: tuple[str, ...] = ()


def discoveries(campaign: Table, player: str | None = None) -> Discoveries:
    """What all the players know, or what one character does."""
    play = campaign._view()
    reader = None if player is None else play.party._named(player)
    chapters: dict[str, list[_Known]] = defaultdict(list)
    for title, known in _learned(play, reader):
        chapters[title].append(known)
    return Discoveries(
        reader.name if reader else None,
        tuple(
            Chapter(title, tuple(each.discovery for each in known), _arrows(known))
            for title, known in chapters.items()
        ),
    )


def _learned(play: Play, reader: Character | None) -> Iterator[tuple[str, _Known]]:
    """Each thing that the reader knows, under the title of the adventure that gave it."""
    titles = dict.fromkeys(map(fold, play.titles), play.adventure.title)
    own = {fold(name) for name in (reader.name, *reader.was)} if reader else set()
    known: dict[tuple[str, str, str], tuple[str, _Known]] = {}
    for record, change in _sightings(play):
        title = titles.setdefault(fold(record.adventure), record.adventure)
        source = _in_adventure(play, change) if title == play.adventure.title else None
        key = (change.kind, title, fold(source.name if source else change.name))
        seen = change.value
        if seen is None or (seen.get("only") and own.isdisjoint(map(fold, seen["only"]))):
            known.pop(key, None)
            continue
        fresh = _from_journal(play, record, change)
        if key in known:
            # Shared more widely since. The reader learned it when they first did.
            first = known[key][1].discovery
            fresh = replace(fresh, discovery=replace(first, private=fresh.discovery.private))
        known[key] = (title, _as_it_is_now(play, fresh, source) if source else fresh)
    return iter(known.values())


def _sightings(play: Play) -> Iterator[tuple[Record, Change]]:
    for record in list(play.journal.standing.values()):
        yield from ((record, each) for each in record.changes if (each.kind, each.field) in _SEEN)


def _in_adventure(play: Play, change: Change) -> Step | NPC | None:
    if change.kind == "step":
        steps = (trail._find(change.name) for trail in play.adventure.trails)
        return next(filter(None, steps), None)
    return play.adventure.npcs._find(change.name) if change.kind == "npc" else None


def _from_journal(play: Play, record: Record, change: Change) -> _Known:
    """What was stored when it was seen, which is all that an earlier adventure has left."""
    seen: Mapping[str, Any] = change.value
    # Who made this move, since the first finder of a secret that is shared later had kept it.
    by = record.facts.get("who") if change.kind == "step" else None
    discovery = Discovery(
        kind={"npc": "person", "recap": "note"}.get(change.kind) or seen["kind"],
        name="" if change.kind == "recap" else change.name,
        text=seen["text"],
        image=seen.get("image"),
        session=record.session,
        by=by and getattr(play.party._find(by), "name", by),
        private=bool(seen.get("only")),
    )
    names = (change.name,) if change.kind == "step" else ()
    return _Known(discovery, names, tuple(seen.get("after", ())), tuple(seen.get("to", ())))


def _as_it_is_now(play: Play, known: _Known, source: Step | NPC) -> _Known:
    """The same with the GM's later corrections."""
    image = source.image and embed(source.image, play.adventure._setting.folder)
    now = replace(known.discovery, name=source.name, text=source.text, image=image)
    if isinstance(source, NPC):
        return _Known(now)
    names = (source.name, *source.was)
    return _Known(replace(now, kind=source.kind), names, source.after, source.to)


def _arrows(known: list[_Known]) -> tuple[tuple[str, str], ...]:
    place = {fold(name): number for number, each in enumerate(known) for name in each.names}
    links = set()
    for here, each in enumerate(known):
        links |= {(place[key], here) for key in map(fold, each.after) if key in place}
        links |= {(here, place[key]) for key in map(fold, each.to) if key in place}
    names = [each.discovery.name for each in known]
    return tuple((names[a], names[b]) for a, b in sorted(links) if a != b)
