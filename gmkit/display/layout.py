"""Where boxes and arrows go. Graphviz is given only numbers, never anything that a user wrote."""

import math
from dataclasses import dataclass
from functools import lru_cache, partial
from itertools import groupby, pairwise
from typing import Any, TypeAlias

from gmkit.display.graphviz import lay_out_dot

Point: TypeAlias = tuple[float, float]
Sizes: TypeAlias = tuple[tuple[int, int], ...]
Links: TypeAlias = tuple[tuple[int, int], ...]

CELL_WIDTH = 1100
_ROOMY = 1000
_ABREAST = 5
_MAX_STAGGER = 4
_POINTS_PER_INCH = 72
_BETWEEN_RANKS = 38
_BETWEEN_BOXES = 10
_CLEARANCE = 3
_MANY_LINKS = 150


@dataclass(frozen=True)
class Route:
    """An arrow: a chain of cubic Bézier curves, and the tip of the head that follows them."""

    curve: tuple[Point, ...]
    tip: Point


@dataclass(frozen=True)
class Layout:
    """The top left corner of each box and the route of each link, in the order given."""

    width: float
    height: float
    corners: tuple[Point, ...]
    routes: tuple[Route, ...]


@lru_cache(maxsize=64)
def lay_out(sizes: Sizes, links: Links) -> Layout:
    """Arrange boxes that are listed in reading order. A link is a pair of places in that list.

    A page scrolls and prints downward, so it tries a few arrangements, and of those that fit the
    page best it takes the one whose arrows wander least.
    """
    if not sizes:
        return Layout(0, 0, (), ())
    backward = _loops_back(links)
    arrange = partial(_arrange, sizes, links, backward)
    options = [arrange("TB")]
    if len(links) <= _MANY_LINKS:
        options.append(arrange("TB", _earliest(links, backward)))
    squeezed = [_rows(each, sizes) for each in options if each.width > _ROOMY]
    options += [arrange("TB", _staggered(rows)) for rows in squeezed]
    if squeezed:
        across = len(squeezed[0]) * (max(wide for wide, _ in sizes) + _BETWEEN_RANKS)
        if across <= max(CELL_WIDTH, min(each.width for each in options)):
            options.append(arrange("LR"))
    return min(options, key=lambda layout: (max(layout.width, CELL_WIDTH), _wandering(layout)))


def _wandering(layout: Layout) -> float:
    """How far the arrows run sideways, in all."""
    joints = (pairwise(route.curve[::3]) for route in layout.routes)
    return sum(abs(a[0] - b[0]) for pairs in joints for a, b in pairs)


def _earliest(links: Links, backward: set[tuple[int, int]]) -> dict[int, int]:
    """Each box's row, if it stands as high as its arrows let it: the order of play."""
    import networkx as nx

    downward = nx.DiGraph([link[::-1] if link in backward else link for link in links])
    return {box: n for n, row in enumerate(nx.topological_generations(downward)) for box in row}


def _rows(layout: Layout, sizes: Sizes) -> list[list[int]]:
    """The boxes of a downward layout, row by row and from left to right."""
    middles = [(y + h / 2, x) for (x, y), (_, h) in zip(layout.corners, sizes, strict=True)]
    boxes = sorted(range(len(sizes)), key=middles.__getitem__)
    return [list(row) for _, row in groupby(boxes, key=lambda box: round(middles[box][0]))]


def _staggered(rows: list[list[int]]) -> dict[int, int]:
    """Each box's row, once every crowded row is dealt out into several, as bricks are laid."""
    row_of: dict[int, int] = {}
    top = 0
    for row in rows:
        depth = min(math.ceil(len(row) / _ABREAST), _MAX_STAGGER)
        row_of |= {box: top + place % depth for place, box in enumerate(row)}
        top += depth
    return row_of


def _loops_back(links: Links) -> set[tuple[int, int]]:
    """The links that close a loop. Left to choose them, Graphviz may bury a trail's start."""
    import networkx as nx

    loops = nx.strongly_connected_components(nx.DiGraph(links))
    loop_of = {box: number for number, loop in enumerate(loops) for box in loop}
    return {(a, b) for a, b in links if b < a and loop_of[a] == loop_of[b]}


def _arrange(
    sizes: Sizes,
    links: Links,
    backward: set[tuple[int, int]],
    flow: str,
    row_of: dict[int, int] | None = None,
) -> Layout:
    def box(number: int, *size: int) -> str:
        # Graphviz lets an arrow brush a box, so it is told of a slightly larger one.
        wide, tall = (_inches(side + 2 * _CLEARANCE) for side in size)
        return f"{number} [width={wide} height={tall}]"

    def link(number: int, a: int, b: int) -> str:
        ends = f"{b} -> {a} [dir=back" if (a, b) in backward else f"{a} -> {b} ["
        return f"{ends} id={number} minlen={abs(row_of[a] - row_of[b]) if row_of else 1}]"

    lines = [
        f"rankdir={flow} ranksep={_inches(_BETWEEN_RANKS)} nodesep={_inches(_BETWEEN_BOXES)}",
        # Without this, Graphviz spreads boxes out for the sake of straight arrows.
        f'ratio=compress size="{_inches(CELL_WIDTH - _BETWEEN_BOXES)},100000"',
        "nslimit=2 nslimit1=2 mclimit=.3" if len(links) > _MANY_LINKS else "mclimit=4",
        'node [shape=box fixedsize=true label=""] edge [arrowsize=.8]',
        *(box(number, *size) for number, size in enumerate(sizes)),
        *(link(number, a, b) for number, (a, b) in enumerate(links)),
    ]
    graph = lay_out_dot("digraph {\n" + "\n".join(lines) + "\n}")
    left, bottom, right, top = map(float, graph["bb"].split(","))

    def point(text: str) -> Point:
        x, y = map(float, text.split(",")[-2:])
        return round(x - left, 1), round(top - y, 1)

    def route(edge: dict[str, Any]) -> Route:
        tip, *curve = map(point, edge["pos"].split())
        return Route(tuple(curve[::-1] if edge.get("dir") == "back" else curve), tip)

    middles = (point(node["pos"]) for node in graph["objects"])
    corners = tuple((x - w / 2, y - h / 2) for (x, y), (w, h) in zip(middles, sizes, strict=True))
    edges = sorted(graph.get("edges", ()), key=lambda edge: int(edge["id"]))
    return Layout(right - left, top - bottom, corners, tuple(map(route, edges)))


def _inches(points: int) -> str:
    return f"{points / _POINTS_PER_INCH:.4f}"
