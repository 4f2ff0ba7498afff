"""What note-taking programs add to Markdown: wikilinks, comments and callouts.

Such a program hides a comment and a link's target, so a GM may keep a secret in either. Whatever
shows text to players takes it from `for_players`. Where the markup is broken, more is hidden.
"""

import re
from collections.abc import Iterator
from typing import NamedTuple
from urllib.parse import unquote

_ADDRESS = r"(?:<[^<>\n]*+>|(?:[^()\n]|\([^()\n]{0,200}\)){0,500})"
LINK = re.compile(
    r"(?P<embed>!)?(?:\[\[(?P<inner>(?:[^\[\]\n]|\[[^\[\]\n]{0,200}\]){1,500})\]\]"
    rf"|\[(?P<words>[^\[\]]{{0,500}}+)\]\((?!<?(?i:[a-z][a-z0-9+.-]{{1,20}}:\S))(?P<to>{_ADDRESS})\))"
)
"""A wikilink, or a Markdown link that is not to the web."""
COMMENT = r"%%(?s:.*?)(?:%%|\Z)|<!--(?s:.*?)(?:-->|\Z)"
CALLOUT = re.compile(r"\[!(?P<type>[^\]\n]{1,100})\][+-]?[ \t]*(?P<title>.*)")
TAG = re.compile(r"(?<!\S)#([\w/-]*?[^\W\d][\w/-]*+)")
BLOCK_ID = re.compile(r"(?m)(?:^|(?<=\S)[ \t]++)\^[A-Za-z0-9-]++[ \t]*$")

_HIDDEN = re.compile(rf"{COMMENT}|(?m:^ {{0,3}}\[[^\[\]\n]++\]: *(?:#|<>|\S+\.md\b).*)")
_GM = r"[gd]m|(?:game|dungeon)[ -]?master"
_FOR_GM = re.compile(
    rf"\b(?:{_GM})(?:s|only|notes?|info)?\b|\bnot for (?:the )?players\b"
    r"|^\W*(?:the |for (?:the )?)?(?:secrets?|spoilers?|hidden|private|truth|behind the screen"
    r"|keeper|referee)(?:['’]s)?(?: (?:notes?|only|info|information))?\s*(?:[^\w\s].*)?$",
    re.IGNORECASE,
)
_ASIDE = re.compile(
    rf"[-*+_(\[ ]*+(?:{_GM})(?:['’]?s)?[ -](?:notes?|only)[*_]*+[:)\]]"
    rf"|.*(?<!\S)#(?:{_GM}|secret|spoiler)(?:[-_/]?only)?(?![\w/-])",
    re.IGNORECASE,
)
_MARGIN = re.compile(r"(?:[ \t]*+(?:[-*+] +|\d+[.)] +)?>){0,50}[ \t]*+")
_HEADING = re.compile(r"(#{1,6})[ \t]+(.*)")
_ADMONITION = re.compile(r"(`{3,}|~{3,}|:{3,})[ \t]*(?:ad-)?([\w-]+)")


class Link(NamedTuple):
    target: str
    """The note's name or path, without any heading or block."""
    shown: str


def link_of(found: re.Match[str]) -> Link:
    """Where a match of `LINK` leads, and the words that a reader sees."""
    if found["inner"] is None:
        address = re.sub(r"""\s+["'].*""", "", found["to"]).strip("<> ")
        return Link(unquote(address.partition("#")[0]), found["words"])
    address, _, words = found["inner"].replace("\\|", "|").partition("|")
    target, _, part = (each.strip() for each in address.partition("#"))
    own = last_part(target) or ("" if part[:1] == "^" else part)
    return Link(target, words.strip() or own)


def last_part(target: str) -> str:
    """The name of the note that a path leads to."""
    return " ".join(target.rstrip("/").rpartition("/")[2].removesuffix(".md").split())


def links_in(text: str) -> Iterator[Link]:
    return map(link_of, LINK.finditer(text))


def unlinked(text: str, *, embeds: bool = True) -> str:
    """Text with each link as the words that it shows.

    >>> unlinked("[[Reeve Maddoc|A man]] waits at [[Places/Dock 9#The body]].")
    'A man waits at Dock 9.'
    """
    return LINK.sub(lambda m: "" if m["embed"] and not embeds else link_of(m).shown, text)


def is_for_gm(title: str) -> bool:
    """Whether a heading or a callout's title says that what follows is for the GM alone.

    >>> [is_for_gm(each) for each in ("GM notes", "Secrets", "The secret garden")]
    [True, True, False]
    """
    return _FOR_GM.search(re.sub(r"[*_|]", " ", title[:200]).strip()) is not None


def for_players(text: str) -> str:
    """Text without anything that its writer hid.

    >>> for_players("You meet [[Reeve Maddoc|a hooded man]]. %%He sank it.%%")
    'You meet a hooded man.'
    """
    return apart(text)[0]


def apart(text: str) -> tuple[str, str]:
    """What players may read of a text, and the comments and asides that are for the GM."""
    secrets = [without_marks(each) for each in _HIDDEN.findall(text)]
    lines = re.split(r"\r\n?|\n", _HIDDEN.sub("", text))
    shown, place = [], 0
    while place < len(lines):
        if (end := _end_of_secret(lines, place)) > place:
            secrets.append("\n".join(lines[place:end]))
        else:
            shown.append(lines[place])
        place = max(end, place + 1)
    public = "\n".join(shown) if secrets else text
    public = BLOCK_ID.sub("", _titled(unlinked(public, embeds=False)))
    return public if public == text else public.strip(), "\n\n".join(filter(None, secrets))


def for_gm(text: str) -> str:
    """Text with nothing hidden: a link that shows other words also names its note."""

    def both(found: re.Match[str]) -> str:
        target, shown = link_of(found)
        name = last_part(target)
        return shown if name.casefold() in shown.casefold() else f"{shown} ({name})".strip()

    return _titled(LINK.sub(both, text))


def without_marks(comment: str) -> str:
    """What a comment says."""
    return re.sub(r"\A(?:%%|<!--)|(?:%%|-->)\Z", "", comment).strip()


def _titled(text: str) -> str:
    """Each callout as a quotation that opens with its title."""

    def title(found: re.Match[str]) -> str:
        words = found["title"].strip(" *")
        return found[1] + (f"**{words}**\n{found[1]}" if words else "")

    return re.sub(rf"(?m)^([ \t]*+>[ \t>]*+){CALLOUT.pattern}", title, text)


def _split(line: str) -> tuple[int, str]:
    """How deeply a line is quoted, and the rest of it."""
    margin = _MARGIN.match(line)
    assert margin is not None
    return margin[0].count(">"), line[margin.end() :]


def _end_of_secret(lines: list[str], start: int) -> int:
    """The line after the callout, section or aside for the GM that starts here, if one does."""
    depth, first = _split(lines[start])
    rest = ((place, *_split(lines[place])) for place in range(start + 1, len(lines)))
    callout, heading, fence = (each.match(first) for each in (CALLOUT, _HEADING, _ADMONITION))
    if callout and any(map(is_for_gm, (*callout["type"].split("|"), callout["title"]))):
        # A line with no `>` carries the callout's paragraph on, so only an empty one ends it.
        ends = (place for place, deep, words in rest if not words and deep < max(depth, 1))
    elif heading and is_for_gm(heading[2]):
        above = re.compile(rf"#{{1,{len(heading[1])}}}[ \t]")
        ends = (place for place, deep, words in rest if deep <= depth and above.match(words))
    elif fence and is_for_gm(fence[2]):
        ends = (place + 1 for place, _, words in rest if words.strip() == fence[1])
    elif _ASIDE.match(first):
        ends = (place for place, _, words in rest if not words)
    else:
        return start
    return next(ends, len(lines))
