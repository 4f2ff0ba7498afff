"""Where boxes and arrows go. Graphviz is given only numbers, never anything that a user wrote."""

import math
from dataclasses import dataclass
from functools import lru_cache
from itertools import groupby
from typing import Any, TypeAlias

from gmkit.display.graphviz import lay_out_dot

Point: TypeAlias = tuple[float, float]
Sizes: TypeAlias = tuple[tuple[int, int], ...]
Links: TypeAlias = tuple[tuple[int, int], ...]

CELL_WIDTH = 1150
_ABREAST = 5
_MAX_STAGGER = 4
_POINTS_PER_INCH = 72
_BETWEEN_RANKS = 32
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

    A page scrolls and prints downward, so the narrowest of three arrangements wins: down the
    page; the same with crowded rows staggered; across it.
    """
    if not sizes:
        return Layout(0, 0, (), ())
    backward = _loops_back(links)
    down = _arrange(sizes, links, backward, "TB")
    if down.width <= CELL_WIDTH:
        return down
    rows = _rows(down, sizes)
    options = [down, _arrange(sizes, links, backward, "TB", _staggered(rows))]
    across = len(rows) * (max(wide for wide, _ in sizes) + _BETWEEN_RANKS)
    if across <= max(CELL_WIDTH, options[-1].width):
        options.insert(1, _arrange(sizes, links, backward, "LR"))
    return min(options, key=lambda layout: max(layout.width, CELL_WIDTH))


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
