"""The GM's own files, which nothing that gmkit makes is ever written over.

What is loaded remembers where it was read from. So do its trails and characters, since they may
go on into another adventure.
"""

import os
import re
from collections.abc import Iterable, Iterator
from contextlib import suppress
from pathlib import Path

from gmkit.adventure import Adventure
from gmkit.campaign.engine.recorder import Recorder
from gmkit.errors import GmkitError
from gmkit.files.disk import read_text
from gmkit.files.notes.folder import is_note
from gmkit.trails.trail import Trail

_CHART_LINE = re.compile(r'|```(mermaid)?|---|title: ".*"|flowchart TD|    s\d+\W.*')
BRIEF_MARK = "<!-- A brief by gmkit. The next one of this name replaces it. -->"


def remember(source: object, things: Iterable[object]) -> None:
    """Note that these were read from a file or a folder, unless `source` is a DataFrame."""
    if isinstance(source, str | Path):
        path = Path(os.path.expanduser(source)).resolve()  # noqa: PTH111  As the readers do.
        for thing in things:
            vars(thing)["_read_from"] = (*vars(thing).get("_read_from", ()), path)


def check_not_prep(source: object, path: Path) -> None:
    """Refuse to write over a file that a campaign, an adventure or a trail is made from."""
    target = path.expanduser().resolve()
    if not target.is_file():
        return
    for origin in set(_origins(source)):
        if _same(origin, target):
            raise GmkitError(
                f"{str(path)!r} is being read as part of your game, and this would replace it. "
                "Export under another name."
            )
        inside = origin.is_dir() and any(_same(origin, each) for each in target.parents)
        if inside and is_note(target) and not _is_made_by_gmkit(target):
            raise GmkitError(
                f"{str(path)!r} is being read as one of the notes in {origin.name!r}, and this "
                "would replace it. Export under another name."
            )


def is_brief(path: Path) -> bool:
    return BRIEF_MARK in read_text(path)


def _is_made_by_gmkit(note: Path) -> bool:
    lines = read_text(note).splitlines()
    return is_brief(note) or (bool(lines) and all(map(_CHART_LINE.fullmatch, lines)))


def _same(one: Path, other: Path) -> bool:
    """Also under another spelling: by a link, or in other capitals where those do not count."""
    with suppress(OSError):
        return one.samefile(other)
    return False


def _origins(source: object) -> Iterator[Path]:
    for thing in _parts(source):
        for path in vars(thing).get("_read_from", ()):
            yield path
            if path.suffix.lower() == ".canvas" and isinstance(thing, Adventure | Trail):
                yield thing._setting.folder  # It reads the notes that it shows.
        if isinstance(thing, Recorder) and thing._journal.file:
            yield thing._journal.file.path
        if isinstance(thing, Adventure | Trail):
            steps = thing.steps if isinstance(thing, Trail) else ()
            images = [step.image for step in steps] + [npc.image for npc in thing._setting.npcs]
            named = (each for each in images if each and not each.startswith("data:"))
            yield from (thing._setting.folder / each.replace("\\", "/") for each in named)


def _parts(source: object) -> list[object]:
    if isinstance(source, Recorder):
        return [source, *source._party, *_parts(source.adventure)]
    if isinstance(source, Adventure):
        return [source, *source.trails, *source.party]
    return [source] if isinstance(source, Trail) else []
