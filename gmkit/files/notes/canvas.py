"""An Obsidian canvas, with the notes that its cards show."""

import copy
import os
import unicodedata
from collections.abc import Iterator
from pathlib import Path, PurePosixPath

from gmkit.adventure import Adventure
from gmkit.files.disk import read_json
from gmkit.files.notes.draft import Draft, Thing
from gmkit.files.notes.folder import Folder, Index, is_note
from gmkit.files.notes.kinds import ADVENTURE, kind_of, name_of
from gmkit.files.notes.links import Linker
from gmkit.files.notes.note import Note
from gmkit.files.outline import Node
from gmkit.files.sketches.obsidian import read_canvas, shown_files
from gmkit.files.sketches.sketch import Sketch, no_boxes, to_trails
from gmkit.trails.steps import KINDS


def read_canvas_and_notes(path: Path, title: str, needs: str) -> Adventure:
    """The canvas gives the steps and their arrows, and each note gives its step's other keys."""
    canvas = read_json(path)
    (sketch,) = read_canvas(canvas, path.name)
    folder = Folder(_top_of_vault(path), path.name)
    notes = dict(_shown_notes(shown_files(canvas, path.name), folder))
    kinds = {card: kind_of(note) if note.whole else None for card, note in notes.items()}
    _label(sketch, notes, kinds)
    draft = Draft(folder.faults)
    trails = to_trails([sketch], title, needs, folder.faults)
    if not trails:
        raise no_boxes(path.name)
    steps = draft.take_trail(trails[0], apart=False)
    taken: dict[Note, Thing] = {}
    for card, note in notes.items():
        kind, step = kinds[card], steps.get(sketch.names.get(card, ""))
        if kind is None or kind in KINDS:
            taken |= {note: step} if step else {}
        elif kind != ADVENTURE:
            name = name_of(note, kind)
            twin = next((t for n, t in taken.items() if n.path == note.path and n.whole), None)
            taken |= {} if twin else {note: draft.add(kind, name, note.base + 1)}
            if step and kind == "npc":
                step.keys["people"] = Node(name, note.base + 1)
    pictured = any(note.values("image") for note in taken)
    pictures = Index(
        (each, each) for each in (folder.files() if pictured else ()) if not is_note(each)
    )
    linker = Linker(draft, folder, list(notes.values()), taken, pictures)
    linker.drawn = {end for step in draft.steps for tail in step.after for end in (step, tail)}
    for note, thing in taken.items():
        linker.read(note, thing)
    for card in [card for card, kind in kinds.items() if kind == ADVENTURE][:1]:
        linker.read_adventure(notes[card])
    for step in draft.steps:
        if step.kind == "reveal" and step.after:
            step.keys.setdefault("needs", Node(needs, step.line))
    adventure = draft.build(title, folder.root)
    folder.faults.warn(f"{path.name} was not carried over exactly as drawn.")
    return adventure


def _top_of_vault(canvas: Path) -> Path:
    """Cards give their paths from there. Outside a vault, it is the canvas's own folder."""
    here = canvas.resolve().parent
    return next((each for each in (here, *here.parents) if (each / ".obsidian").is_dir()), here)


def _shown_notes(cards: dict[str, tuple[str, str]], folder: Folder) -> Iterator[tuple[str, Note]]:
    opened: dict[str, Note | None] = {}
    for card, (file, part) in cards.items():
        if file not in opened:
            path = _located(PurePosixPath(file), folder)
            folder.count([path] if path else [])
            opened[file] = folder.open(path) if path else None
            if path is None:
                what = "Files that are missing or are not notes were only named in notes"
                folder.faults.remarks.add(what, PurePosixPath(file).name)
        if note := opened[file]:
            yield card, note.part(part) if part else copy.copy(note)


def _located(path: PurePosixPath, folder: Folder) -> PurePosixPath | None:
    """A card's file. A canvas that was copied out of its vault has lost the top of the path."""
    if not is_note(path) or path.is_absolute() or ".." in path.parts or "\0" in str(path):
        return None
    endings = (
        PurePosixPath(unicodedata.normalize(form, "/".join(path.parts[start:])))
        for start in range(min(len(path.parts), 20))
        for form in ("NFC", "NFD")
    )
    return next((each for each in endings if os.path.isfile(folder.root / each)), None)  # noqa: PTH113


def _label(sketch: Sketch, notes: dict[str, Note], kinds: dict[str, str | None]) -> None:
    """Give each card its note's kind and name. One that is no step stays only if it has arrows."""
    linked = {end for arrow in sketch.arrows for end in arrow[:2]}
    for card, note in notes.items():
        kind = kinds[card]
        if kind not in (None, *KINDS, "npc") and card not in linked:
            del sketch.boxes[card]
        elif note.whole:
            sketch.formerly[card] = sketch.boxes[card]
            mark = f"{kind}: " if kind in KINDS else ""
            sketch.boxes[card] = mark + name_of(note, kind or "lead")
