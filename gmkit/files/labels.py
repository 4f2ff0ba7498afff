"""What the label of a box or an arrow says: a kind, a name, a way to unlock, and notes."""

import html
import re
from functools import cache
from typing import TYPE_CHECKING, NamedTuple

from gmkit.errors import GmkitError
from gmkit.expanse.abilities import ABILITIES, ABILITY_OF
from gmkit.expanse.phrases import TN_NAMES, read_phrase
from gmkit.names import slip_for
from gmkit.trails.steps import KINDS

if TYPE_CHECKING:
    from markdown_it import MarkdownIt

MAX_NAME = 80
FOES = ("npc", "npcs", "foes", "enemies", "adversaries", "villains", "monsters", "opposition")
"""What GMs call a list of NPCs."""
_SEARCHED = 5_000
"""How much of a label is searched for tests."""

_MARK = re.compile(rf"\s*({'|'.join(KINDS)})\s*[:\uff1a]\s*", re.IGNORECASE)
_ABILITY = "|".join(name[:size] for name in ABILITIES for size in (len(name), 4, 3))
_FOCUS = "|".join(re.sub("[ -]", "[ -]?", name) for name in ABILITY_OF)
_SKILL = (
    rf"\b(?:(?:{_ABILITY})\b\.?\s*\([^()\n]{{1,40}}\)|(?:{_ABILITY}) +(?:{_FOCUS})\b"
    rf"|(?:{_FOCUS}|{_ABILITY})\b)(?: +(?:test|check|roll)\b)?"
)
_TN = r"(?:vs\.? *)?(?:TN|DC) *[:=]? *\d+\b\+?"
_ALONE = r"(?:^|(?<=[:;,(\[—–|])|(?<= -)|(?<= or)) *(?:{}) *(?=$|[;,.)\]—–|]|- |or )"
# With a TN it is a test wherever it stands. Without one it must stand apart, as `Art 9` may be
# an address.
_SURE_TEST = re.compile(
    rf"{_SKILL}[\s,:–—-]{{0,4}}(?:\({_TN}\)|\[{_TN}\]|{_TN})|\b{_TN}[ ,:]+{_SKILL}", re.IGNORECASE
)
_LIKELY_TEST = re.compile(
    _ALONE.format(rf"{_SKILL} *(?:[5-9]|[12]\d)\+?|(?:{'|'.join(TN_NAMES)}) +{_SKILL}"),
    re.IGNORECASE | re.MULTILINE,
)
_FOCUS_WAY = re.compile(
    _ALONE.format(rf"({_FOCUS}) focus|focus:? +({_FOCUS})"), re.IGNORECASE | re.MULTILINE
)
OTHER_GAMES = (
    "Rolls of another game went to the notes, so these steps count as certain. "
    "To get odds, give each a `chance`, such as 60%, in a note, a sheet or the editor"
)
_D20 = (
    "strength|dexterity|constitution|intelligence|wisdom|charisma|str|dex|con|int|wis|cha"
    "|acrobatics|crafting|deception|intimidation|investigation|medicine|perception|performance"
    "|persuasion|stealth|survival|sleight of hand"
)
"""What games with a d20 roll, as far as The Expanse has the same word."""
_ELSEWHERE = (
    "animal handling|arcana|athletics|diplomacy|history|insight|nature|occultism|religion|society"
    "|thievery|spot hidden|library use|fast talk|listen|psychology"
)
_DC = r"\bDC *[:=]? *\d+\b\+?"
_THEIRS = rf"\b(?:{_D20}|{_ELSEWHERE})\b(?: *\([^()\n]{{1,40}}\))?(?: +(?:check|save|roll)\b)?"
_OTHER_ROLL = re.compile(
    rf"[(\[](?:[^()\n\0]{{0,60}}{_DC}[^()\n\0]{{0,60}}"
    rf"|(?:hard |extreme )?(?:spot hidden|library use|fast talk"
    rf"|(?:{_ELSEWHERE}) +(?:check|roll|\d+))[^()\n\0]{{0,20}})[)\]]"
    rf"|{_THEIRS}[ ,:]*(?:{_DC}|\({_DC}\))|{_DC}(?:[ ,:]+{_THEIRS})?",
    re.IGNORECASE,
)
_LITTLE_WORDS = ("a", "an", "the", "of", "to", "in", "on", "at", "and", "with", "from", "for")
_GAP = "\0"
_SEAM = re.compile(r"(?:[ :;,—–|/-]|\bor\b){0,9}[(\[]? *\0(?:[\0 ;,/]|\bor\b)*[)\]]?")


class Label(NamedTuple):
    kind: str | None
    name: str
    tests: tuple[str, ...]
    focuses: tuple[str, ...]
    notes: str
    doubtful: bool
    """It has a TN that belongs to no test that can be read."""
    foreign: bool = False
    """It has a roll of another game, which is now in its notes."""
    former: str = ""
    """The name that it gives with that roll left in, by which a campaign may know it."""


def is_foreign(test: str, beside: str = "") -> bool:
    """Whether a test is another game's, so that 3d6 would give the wrong odds.

    A DC is only a slip for TN if a TN stands `beside` it, or if only The Expanse has its focus.

    >>> [is_foreign(each) for each in ("Perception DC 13", "Spot Hidden", "Serching TN 13")]
    [True, True, False]
    """
    words = [
        word
        for word in re.findall(r"[^\W\d_]{3,}", test[:200].lower())
        if word not in ("test", "check", "roll", "save", *TN_NAMES)
    ]
    if re.search(_DC, test, re.IGNORECASE) and (not words or re.search(_THEIRS, test, re.I)):
        ours = [w for w in words if w.capitalize() in ABILITY_OF and not re.fullmatch(_D20, w)]
        if not (ours or re.search(r"(?i)\bTN ?\d", beside)):
            return True
    try:
        read_phrase(test)
    except GmkitError:
        return bool(words) and not any(slip_for(w, (*ABILITIES, *ABILITY_OF)) for w in words)
    return False


def read_label(text: str, *, arrow: bool = False) -> Label:
    """Take a label apart. Players will see the name, so any more than a name goes to notes.

    >>> read_label("Clue: Manifest (Security TN 13)")[:3]
    ('clue', 'Manifest', ('Intelligence (Security) TN 13',))
    """
    label = _read_label(text, arrow, others=True)
    former = _read_label(text, arrow, others=False).name if label.foreign else ""
    return label._replace(former=former)


def _read_label(text: str, arrow: bool, *, others: bool) -> Label:
    kind, text = split_mark(text.replace(_GAP, ""))
    head, tail = text[:_SEARCHED].strip(" "), text[_SEARCHED:]
    tests: list[str] = []
    focuses: list[str] = []
    rolls: list[str] = []

    def take_roll(found: re.Match[str]) -> str:
        rolls.append(found[0][1:-1] if found[0][0] in "([" else found[0])
        return _GAP

    def take_test(found: re.Match[str]) -> str:
        if others and is_foreign(found[0], head):
            return take_roll(found)
        try:
            skill, tn = read_phrase(" ".join(found[0].split()))
        except GmkitError:
            return found[0]
        tests.append(f"{skill} TN {tn}")
        return _GAP

    def take_focus(found: re.Match[str]) -> str:
        focuses.append(found[1] or found[2])
        return _GAP

    if re.search(r"(?i)TN|DC", head):
        head = _SURE_TEST.sub(take_test, head)
    if arrow or not _LIKELY_TEST.fullmatch(head):
        head = _LIKELY_TEST.sub(take_test, head)
    if "focus" in head.lower():
        head = _FOCUS_WAY.sub(take_focus, head)
    if others:
        head = _OTHER_ROLL.sub(take_roll, head)
    if tests or focuses or rolls:
        head = re.sub(r"(?m)^\0[ :;,.—–-]*", "", _SEAM.sub(_GAP, head)).replace(_GAP, " ")
    name, notes = _name_and_notes(head + tail)
    doubtful = re.search(r"\b(?:TN|DC) ?\d", head) is not None
    notes = "\n\n".join(filter(None, (notes, *(f"Roll: {each}" for each in rolls))))
    ways = tuple(dict.fromkeys(tests)), tuple(focuses)
    return Label(kind, name, *ways, notes, doubtful, bool(rolls))


def split_mark(text: str) -> tuple[str | None, str]:
    """The kind that a leading `Reveal:`, `Clue:` or `Lead:` gives, and the rest."""
    mark = _MARK.match(text)
    return (mark[1].lower(), text[mark.end() :]) if mark else (None, text)


def _name_and_notes(text: str) -> tuple[str, str]:
    """A line break only wraps a name, unless an empty line, a list or a sentence follows it."""
    name, *rest = text.strip().split("\n", 20)
    while rest and (line := rest[0].strip()):
        runs_on = line[0].islower() or name.rstrip().rpartition(" ")[2].lower() in _LITTLE_WORDS
        if not runs_on and (_is_remark(line) or len(" ".join([name, *rest])) > MAX_NAME):
            break
        name = f"{name} {rest.pop(0)}"
    name, notes = " ".join(name.split()), "\n".join(rest).strip()
    if len(name) <= MAX_NAME:
        return name, notes
    start = name[:MAX_NAME]
    clause = re.match(r"(.{4,}?)(?:(?<=[a-z]{3})[.!?]|[:;]| [-–—]) ", start)
    short = clause[1] if clause else f"{start[:-20].rsplit(' ', 1)[0]}…"
    return short, f"{name}\n\n{notes}".strip()


def _is_remark(line: str) -> bool:
    """Whether a line reads as an item, an aside or a sentence, and not as the end of a name."""
    words = line.split()
    prose = len(words) > 2 and any(w.islower() and w not in _LITTLE_WORDS for w in words)
    return prose or line[0] in "-*•([" or line[-1] in ".!" or ": " in line


def from_html(markup: str) -> str:
    """The text that a label in HTML shows."""
    text = re.sub(r"(?i)</?br\b[^<>]*>|</(?:tr|p|div|li|h\d)>", "\n", markup)
    text = re.sub(r"</?[A-Za-z][^<>]*>", "", re.sub(r"(?i)</td>", " ", text))
    return html.unescape(text)


def from_markdown(line: str) -> str:
    """The text that a short piece of Markdown shows."""
    if len(line) > _SEARCHED or not re.search(r"[*_`\[\\&~]", line):
        return line
    tokens = _markdown().parseInline(line)[0].children or []
    return "".join("\n" if "break" in token.type else token.content for token in tokens)


@cache
def _markdown() -> "MarkdownIt":
    from markdown_it import MarkdownIt

    return MarkdownIt("commonmark", {"html": False}).enable("strikethrough")
