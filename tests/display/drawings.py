"""Reading a picture back from its SVG, and trails to draw."""

import re
from xml.etree import ElementTree

from hypothesis import strategies as st

import gmkit as gm

AWKWARD = (
    "<script>alert(1)</script>",
    "<img src=x onerror=alert(1)>",
    'a "quoted" \\N \\l name\\',
    "R&D &amp; {{ x }} {a|b}",
    '"] --> x; click x "javascript:1" %% `b` *c* $$d$$ #35; fa:fa-car',
    "=1+1",
)


def with_class(element, name):
    return [each for each in element.iter() if name in each.get("class", "").split()]


def cards(svg):
    return {each.get("data-step"): each for each in with_class(ElementTree.fromstring(svg), "step")}


def arrows(svg):
    found = with_class(ElementTree.fromstring(svg), "arrow")
    return {(each.get("data-from"), each.get("data-to")): each for each in found}


def words(element, name):
    return " ".join(each.text or "" for each in with_class(element, name))


def numbers(text):
    return [float(each) for each in re.findall(r"-?[\d.]+", text)]


def points(path):
    flat = numbers(path.get("d"))
    return list(zip(flat[::2], flat[1::2], strict=True))


def box(card):
    """Left, top, right and bottom."""
    x, y = numbers(card.get("transform"))
    (shape,) = with_class(card, "shape")
    if shape.get("width"):
        return x, y, x + float(shape.get("width")), y + float(shape.get("height"))
    outline = shape.get("d")
    across = re.findall(r"[HL]([\d.]+)", outline)
    down = re.findall(r"[,V]([\d.]+)", outline)
    return x, y, x + max(map(float, across)), y + max(map(float, down))


def along(arrow):
    """Points close together on an arrow's curve, and last its tip."""
    curve = [complex(*point) for point in points(with_class(arrow, "shaft")[0])]
    for start in range(0, len(curve) - 1, 3):
        a, b, c, d = curve[start : start + 4]
        count = 2 + int((abs(b - a) + abs(c - b) + abs(d - c)) / 8)
        for t in (step / count for step in range(count + 1)):
            at = (1 - t) ** 3 * a + 3 * (1 - t) ** 2 * t * b + 3 * (1 - t) * t**2 * c + t**3 * d
            yield at.real, at.imag
    yield points(with_class(arrow, "head")[0])[0]


def every_key():
    trail = gm.Trail("Who gutted the hauler?")
    trail.lead("Dock", text="Read aloud.", notes="Kept back.")
    trail.clue("Manifest", after="Dock", to="Warehouse", focus="Security", test="Searching 13")
    trail.clue("Story", after="Dock", to="Warehouse", npc="Clerk", attitude="friendly")
    trail.lead("Warehouse", hazard="Coolant leak", image="data:image/png;base64,AAAA")
    trail.clue("Log", after="Warehouse", to="Bar", test="Intelligence TN 11", threshold=10)
    trail.lead("Bar", to="Warehouse")
    trail.clue("Papers", after="Warehouse", test="Intelligence TN 11", tries=3)
    trail.clue("Copy", after="Bar", same_as="Papers")
    trail.clue("Flag", after="Dock", red_herring=True)
    trail.lead("Thugs", reserve=True, to="Warehouse")
    trail.reveal("Truth", needs=3)
    return trail


@st.composite
def tangles(draw):
    """Trails with any arrows at all, and cards of many heights."""
    count = draw(st.integers(1, 24))
    names = [f"Step {number}" + " and more" * draw(st.integers(0, 6)) for number in range(count)]
    trail = gm.Trail("Tangle")
    for name in names:
        after = draw(st.lists(st.sampled_from(names), max_size=3))
        add = draw(st.sampled_from((trail.lead, trail.clue, trail.reveal)))
        add(name, after=[other for other in after if other != name])
    return trail
