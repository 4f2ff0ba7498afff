"""What the label of a box or an arrow says: a kind, a name, a way to unlock, and notes."""

import html
import re
from functools import cache
from typing import TYPE_CHECKING, NamedTuple

from gmkit.errors import GmkitError
from gmkit.expanse.abilities import ABILITIES, ABILITY_OF
from gmkit.expanse.phrases import TN_NAMES, read_phrase
from gmkit.trails.steps import KINDS

if TYPE_CHECKING:
    from markdown_it import MarkdownIt

MAX_NAME = 80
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


def read_label(text: str, *, arrow: bool = False) -> Label:
    """Take a label apart. Players will see the name, so any more than a name goes to notes.

    >>> read_label("Clue: Manifest (Security TN 13)")[:3]
    ('clue', 'Manifest', ('Intelligence (Security) TN 13',))
    """
    kind, text = split_mark(text.replace(_GAP, ""))
    head, tail = text[:_SEARCHED].strip(" "), text[_SEARCHED:]
    tests: list[str] = []
    focuses: list[str] = []

    def take_test(found: re.Match[str]) -> str:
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
    if tests or focuses:
        head = re.sub(r"(?m)^\0[ :;,.—–-]*", "", _SEAM.sub(_GAP, head)).replace(_GAP, " ")
    name, notes = _name_and_notes(head + tail)
    doubtful = re.search(r"\b(?:TN|DC) ?\d", head) is not None
    return Label(kind, name, tuple(dict.fromkeys(tests)), tuple(focuses), notes, doubtful)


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
