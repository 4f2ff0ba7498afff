"""What the players may know. Everything made for players is drawn from this and nothing else.

It is built up from the finds, meetings and notes that its reader may see, in the order in which
they saw them. It never starts from a trail, whose order, defaults and implied arrows all depend
on steps that are still unfound.
"""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, replace

from gmkit.campaign.engine import sequels
from gmkit.campaign.engine.play import Play
from gmkit.campaign.engine.recorder import Recorder
from gmkit.campaign.engine.records import Change, Record, Version
from gmkit.expanse.characters import Character
from gmkit.images import embed
from gmkit.names import fold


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


def discoveries(campaign: Recorder, player: str | None = None) -> Discoveries:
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
    library, titles = sequels.Library(play), dict[str, str]()
    own = {fold(name) for name in (reader.name, *reader.was)} if reader else set()
    known: dict[tuple[str, str, str], tuple[str, _Known]] = {}
    for record, change in sequels.sightings(play):
        title = library.last_title(record.adventure)
        title = titles.setdefault(fold(title), title)
        version = library.version(record, change)
        key = (change.kind, title, fold(version.name))
        seen = change.value
        if seen is None or (seen.get("only") and own.isdisjoint(map(fold, seen["only"]))):
            known.pop(key, None)
            continue
        fresh = _known(play, record, change, version)
        if key in known:
            # Shared more widely since. The reader learned it when they first did.
            first = known[key][1].discovery
            fresh = replace(fresh, discovery=replace(first, private=fresh.discovery.private))
        known[key] = (title, fresh)
    return iter(known.values())


def _known(play: Play, record: Record, change: Change, version: Version) -> _Known:
    # Who made this move, since the first finder of a secret that is shared later had kept it.
    by = record.facts.get("who") if change.kind == "step" else None
    discovery = Discovery(
        kind=version.kind,
        name="" if change.kind == "recap" else version.name,
        text=version.text,
        image=version.image and embed(version.image, play.adventure._setting.folder),
        session=record.session,
        by=by and getattr(play.party._find(by), "name", by),
        private=bool(change.value.get("only")),
    )
    names = (version.name, *version.was) if change.kind == "step" else ()
    return _Known(discovery, names, version.after, version.to)


def _arrows(known: list[_Known]) -> tuple[tuple[str, str], ...]:
    place = {fold(name): number for number, each in enumerate(known) for name in each.names}
    links = set()
    for here, each in enumerate(known):
        links |= {(place[key], here) for key in map(fold, each.after) if key in place}
        links |= {(here, place[key]) for key in map(fold, each.to) if key in place}
    names = [each.discovery.name for each in known]
    return tuple((names[a], names[b]) for a, b in sorted(links) if a != b)
