"""Text fitted to a width without a font at hand, so that a picture is the same on any machine."""

import unicodedata

# Widths in ems, rounded up from bold Arial. Its regular weight is a little narrower.
_EMS = {
    **dict.fromkeys(" ijlI.,'’‘|/\\·", 0.29),
    **dict.fromkeys("ft()[]-:;!", 0.34),
    **dict.fromkeys("r{}*", 0.4),
    **dict.fromkeys("aceksvxyzJ0123456789", 0.56),
    **dict.fromkeys("wMжмфшщыю", 0.85),
    **dict.fromkeys("mW@%—…æœÆŒЖФШЩЫЮ", 1.0),
}
_REGULAR = 0.95
_FIRST_SYMBOL = 0x2190


def width(text: str, size: float, *, bold: bool = False) -> float:
    """How many pixels a line takes, erring on the wide side."""
    return sum(map(_ems, text)) * size * (1 if bold else _REGULAR)


def wrap(text: str, room: float, size: float, *, bold: bool = False, most: int = 6) -> list[str]:
    """Lines that fit `room`. It breaks at spaces where it can, and ends in … past `most` lines.

    >>> wrap("The scrubbed cargo manifest", 140, 13)
    ['The scrubbed cargo', 'manifest']
    """
    lines: list[str] = []
    rest = " ".join(text.split())
    while rest and len(lines) < most:
        end = _fitting(rest, room, size, bold)
        if end < len(rest) and len(lines) == most - 1:
            return [*lines, rest[: _fitting(rest, room - size, size, bold)].rstrip() + "…"]
        if end < len(rest):
            end = next((i for i in range(end, 0, -1) if _may_break(rest, i)), end)
        lines.append(rest[:end].rstrip())
        rest = rest[end:].lstrip()
    return lines


def _fitting(text: str, room: float, size: float, bold: bool) -> int:
    """How many letters fit: at least one, and never a letter without its accents."""
    for count, letter in enumerate(text):
        room -= width(letter, size, bold=bold)
        if room < 0 and count and _ems(letter):
            return count
    return len(text)


def _may_break(text: str, place: int) -> bool:
    before, after = text[place - 1], text[place]
    if after == " " and text[place + 1 : place + 2].isdigit():
        return False  # A number stays with its word: TN 13, Dock 9.
    if after == " " or before in "-–—/":
        return True
    # Chinese and Japanese have no spaces. They break between letters, but not before a stop.
    return after.isalpha() and unicodedata.east_asian_width(after) in "WF"


def _ems(letter: str) -> float:
    if letter in _EMS:
        return _EMS[letter]
    category = unicodedata.category(letter)
    if category in ("Mn", "Me", "Cf"):
        return 0
    if category.startswith("S") and ord(letter) >= _FIRST_SYMBOL:
        return 1.3
    if unicodedata.east_asian_width(letter) in "WF":
        return 1.05
    if letter.isupper():
        return 0.76
    return 0.62 if letter < "\u0590" else 0.8
