"""What kind of thing a note is about, and what the thing is called."""

import re
from functools import lru_cache

from gmkit.files.notes.blocks import shown
from gmkit.files.notes.note import Note
from gmkit.markup import TAG
from gmkit.names import squash

ADVENTURE = "adventure"

_WORDS = {
    "lead": "lead, location, place, scene, node",
    "clue": "clue, evidence, handout",
    "reveal": "reveal, revelation, conclusion",
    "character": "character, pc, player character, player, party",
    "npc": "npc, non player character, person, people, suspect, villain",
    "hazard": "hazard",
    "event": "event",
}
_KINDS = {
    squash(word) + ending: kind
    for kind, words in _WORDS.items()
    for word in words.split(",")
    for ending in ("", "s")
}
_ONLY_STATED = {
    **dict.fromkeys((ADVENTURE, "mystery", "scenario"), ADVENTURE),
    **{kind: kind for kind in ("asset", "stunt", "creature")},
}
"""Words that a tag or a folder would more likely mean in another way."""
_NO_THINGS = ("index", "moc", "readme", "template", "dashboard", "session", "folder", "journal")
_PREFIX = re.compile(
    r"[\W\d_]*([^\W\d_]+)(?: ?\d+\w?)?(?: [-–—] |\s*[:\uff1a_–—]\s*|(?<=\d)[ .-]+)(.+)"
)
_SLUG = re.compile(r"[\d-]*([a-z]+)-([a-z\d-]+)")
_TAG_LINE = re.compile(r"(?i)\s*(?:#{1,6} .*|(?:\W*tags?\W*?)?(?>(?:#[\w/-]+[\s,]*+)+))")


def kind_of(note: Note, top: str = "") -> str | None:
    """By what it says, then by its tags, its name and its folders, up to the one named `top`."""
    stated = [squash(shown(each)) for each in note.values("type", "kind")]
    if kind := next(filter(None, (_KINDS.get(w) or _ONLY_STATED.get(w) for w in stated)), None):
        return kind
    folders = [*reversed(note.path.parent.parts), top]
    stem = squash(note.path.stem)
    if {stem, *stated} & {*_NO_THINGS}:
        return None
    tags, passing = _tags(note)
    lists_others = stem in _KINDS and stem == squash(folders[0])
    guesses = (
        *(_KINDS.get(squash(tag.rpartition("/")[2])) for tag in tags),
        _prefix(note.path.stem)[0],
        *map(_folder_kind, folders),
        *(_KINDS.get(squash(tag.partition("/")[0])) for tag in tags),
        *(_KINDS.get(squash(tag.rpartition("/")[2])) for tag in passing),
        ADVENTURE if note.values("starts", "leadtakes") or "house_rules" in note.front else None,
    )
    return None if lists_others else next(filter(None, guesses), None)


def is_surely_a_pc(note: Note) -> bool:
    """Many vaults call everyone a character."""
    words = (*note.values("type", "kind"), *_tags(note)[0], *note.path.with_suffix("").parts)
    return any(re.search(r"(?i)\b(?:pcs?|players?|party)\b", each) for each in words)


def name_of(note: Note, kind: str) -> str:
    """The name that it states, or else its file's, less any `Clue - ` and spelled as its title."""
    stated = [name for each in note.values("name", "title") if (name := _plain(each))]
    name = stated[0] if stated else note.path.stem
    said, rest = _prefix(name)
    name = rest if said == kind else name
    if not stated and (top := note.headline):
        said, rest = _prefix(title := shown(top.text))
        title = rest if said == kind else title
        name = title if squash(title) == squash(name) or kind == ADVENTURE else name
    return " ".join(name.split()) or "Unnamed note"


def _plain(name: str) -> str:
    return "" if re.search(r"\{\{|<%", name) else shown(name) if "[[" in name else name.strip()


def _prefix(name: str) -> tuple[str | None, str]:
    found = _PREFIX.fullmatch(name[:300]) or _SLUG.fullmatch(name)
    if found and (kind := _KINDS.get(squash(found[1]))):
        return kind, found[2]
    numbered = re.fullmatch(r"([^\W\d_]+) ?\d+", name)
    return _KINDS.get(squash(numbered[1])) if numbered else None, name


@lru_cache(maxsize=4096)
def _folder_kind(folder: str) -> str | None:
    words = re.findall(r"[^\W\d_]+", folder.lower())
    plural = words[-1] if words[1:] and words[-1].endswith("s") and words[0] != "the" else ""
    whole = "".join(words)
    # A folder for players holds what they may read, and not their characters.
    return None if whole == "player" else _KINDS.get(whole) or _KINDS.get(plural)


def _tags(note: Note) -> tuple[list[str], list[str]]:
    """The tags that are set apart, with `type/` first, and those in passing in its prose."""
    tags = [tag for each in note.values("tags", "tag") for tag in re.findall(r"[\w/-]+", each)]
    passing: list[str] = []
    if any(TAG.search(line) for line in note.lines if "#" in line):
        for block in note.blocks:
            lines = note.lines[block.start : block.end]
            for line in lines if block.kind in ("paragraph", "heading") else ():
                (tags if _TAG_LINE.fullmatch(line[:1000]) else passing).extend(TAG.findall(line))
    return sorted(tags, key=lambda tag: not tag.lower().startswith("type/")), passing
