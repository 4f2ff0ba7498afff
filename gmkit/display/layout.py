"""Where boxes and arrows go. Graphviz is given only numbers, never anything that a user wrote."""

from dataclasses import dataclass
from functools import lru_cache
from typing import Any, TypeAlias

from gmkit.display.graphviz import lay_out_dot

Point: TypeAlias = tuple[float, float]
Sizes: TypeAlias = tuple[tuple[int, int], ...]
Links: TypeAlias = tuple[tuple[int, int], ...]

CELL_WIDTH = 1000
_POINTS_PER_INCH = 72
_BETWEEN_RANKS = 36
_BETWEEN_BOXES = 16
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

    The flow runs down the page, unless that is wider than a cell and across is narrower.
    """
    if not sizes:
        return Layout(0, 0, (), ())
    backward = _loops_back(links)
    down = _arrange(sizes, links, backward, "TB")
    middles = {round(y + tall / 2) for (_, y), (_, tall) in zip(down.corners, sizes, strict=True)}
    across = len(middles) * (max(wide for wide, _ in sizes) + _BETWEEN_RANKS)
    if down.width <= max(CELL_WIDTH, across):
        return down
    return _arrange(sizes, links, backward, "LR")


def _loops_back(links: Links) -> set[tuple[int, int]]:
    """The links that close a loop. Left to choose them, Graphviz may bury a trail's start."""
    import networkx as nx

    loops = nx.strongly_connected_components(nx.DiGraph(links))
    loop_of = {box: number for number, loop in enumerate(loops) for box in loop}
    return {(a, b) for a, b in links if b < a and loop_of[a] == loop_of[b]}


def _arrange(sizes: Sizes, links: Links, backward: set[tuple[int, int]], flow: str) -> Layout:
    lines = [
        f"rankdir={flow} ranksep={_inches(_BETWEEN_RANKS)} nodesep={_inches(_BETWEEN_BOXES)}",
        "nslimit=2 nslimit1=2 mclimit=.3" if len(links) > _MANY_LINKS else "mclimit=4",
        'node [shape=box fixedsize=true label=""] edge [arrowsize=.8]',
        *(f"{i} [width={_inches(w)} height={_inches(h)}]" for i, (w, h) in enumerate(sizes)),
        *(
            f"{b} -> {a} [id={i} dir=back]" if (a, b) in backward else f"{a} -> {b} [id={i}]"
            for i, (a, b) in enumerate(links)
        ),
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
