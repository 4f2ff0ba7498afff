"""Graphviz DOT. Graphviz itself reads it, after a quick look at its size."""

import html
import re
from collections.abc import Iterator
from typing import Any

from gmkit.display.graphviz import parse_dot
from gmkit.errors import GmkitError
from gmkit.files.disk import MAX_DEPTH
from gmkit.files.labels import from_html
from gmkit.files.outline import Faults, check_size
from gmkit.files.sketches import MAX_ARROWS, Arrow, Sketch, check_arrows

_STRING = r'"(?:[^"\\]++|\\.)*+"'
_HTML = r"<(?:[^<>]++|<[^<>]*+>)*+>"
_COMMENT = r"//[^\n]*+|/\*.*?(?:\*/|\Z)|\#[^\n]*+"
_WORD = rf'(?:{_STRING}|{_HTML}|-?[^\s{{}}\[\];,:=<>"/#-]++)'
_TOKEN = re.compile(
    rf"(?:[\s;,]++|{_COMMENT})*+(?:(?P<brace>[{{}}])|(?P<edge>->|--)"
    rf'|(?P<options>\[(?:[^\[\]"</#]++|{_STRING}|{_HTML}|{_COMMENT})*+\])'
    rf"|{_WORD}\s*+=\s*+{_WORD}|:\s*+{_WORD}|(?P<name>{_WORD})|(?P<other>.)|\Z)",
    re.DOTALL,
)
_KEYWORDS = ("strict", "graph", "digraph", "subgraph", "node", "edge")
_LOOKS = ("color", "fillcolor", "fontcolor", "style", "image")
_TAG = re.compile(r"(?i)</?(?:b|i|u|o|s|br|font|table|tr|td|sub|sup|img|hr|vr)\b[^<>]*>")
_HEADER = re.compile(
    rf"(?:\s++|{_COMMENT})*+(?:strict\s++)?(?:di)?graph\s*+{_WORD}?\s*+\{{", re.DOTALL | re.I
)


def is_dot(text: str) -> bool:
    """Whether a text starts as a DOT graph does."""
    return _HEADER.match(text) is not None


def read_dot(text: str, source: str) -> list[Sketch]:
    """Each graph of a DOT text."""
    sketches = []
    for line, graph in list(_graphs(text, Faults(source))):
        try:
            sketches.append(_sketch(parse_dot(graph), source))
        except GmkitError as error:
            message = str(error)
            raise GmkitError(
                message if message.startswith(source) else f"{source}, from line {line}: {message}"
            ) from None
    if not sketches:
        raise GmkitError(f"{source} holds no graph. One looks like `digraph {{ dock -> bar }}`.")
    return sketches


def _graphs(text: str, faults: Faults) -> Iterator[tuple[int, str]]:
    """Split a text into graphs, and refuse one that would keep Graphviz busy for long."""

    def line(place: int) -> int:
        return text.count("\n", 0, place) + 1

    tally, start = _Tally(faults.source), 0
    opened: list[int] = []
    for count, token in enumerate(_TOKEN.finditer(text)):
        check_arrows(count // 6, faults.source)
        if token["other"] in ('"', "[") or (token["brace"] == "}" and not opened):
            fix = f"The {token[0][-1]} here has no partner. Add one, or take it out."
            raise faults.fatal(line(token.end()), fix)
        if token["brace"] == "{":
            opened.append(token.end())
            if len(opened) > MAX_DEPTH:
                raise faults.fatal(line(token.end()), f"Subgraphs nest over {MAX_DEPTH} deep.")
        if opened:
            tally.see(token)
        if token["brace"] == "}":
            first = opened.pop()
            if not opened:
                yield line(first), text[start : token.end()]
                start = token.end()
    if opened:
        raise faults.fatal(line(opened[-1]), "The { here never closes. Add its }.")


class _Tally:
    """How many steps and arrows a graph has, since `{a b c} -> {d e f}` says much in little."""

    def __init__(self, source: str) -> None:
        self.source = source
        self.names: set[str] = set()
        self.frames: list[tuple[int, set[str]]] = []
        self.last = self.waiting = self.fresh = self.arrows = self.labeled = 0
        self.skip = False

    def see(self, token: re.Match[str]) -> None:
        skip, self.skip = self.skip, False
        if name := token["name"]:
            self.skip = name.lower() == "subgraph"
            if not skip and name.lower() not in _KEYWORDS:
                self.names.add(name.strip('"'))
                self.operand({name})
        elif token["edge"]:
            self.waiting = self.last
        elif token["brace"] == "{":
            self.frames.append((self.waiting, set()))
            self.waiting = 0
        elif token["brace"] == "}":
            self.waiting, members = self.frames.pop()
            self.operand(members)
        elif token["options"]:
            self.labeled += self.fresh * bool(re.search(r'\blabel\s*=\s*"?\w', token["options"]))
            self.fresh = 0
        check_size(len(self.names) + self.labeled, self.source)

    def operand(self, members: set[str]) -> None:
        self.fresh = self.waiting * len(members)
        self.arrows += self.fresh
        self.last, self.waiting = min(len(members), MAX_ARROWS), 0
        check_arrows(self.arrows, self.source)
        if self.frames:
            self.frames[-1][1].update(members)


def _sketch(graph: dict[str, Any], source: str) -> Sketch:
    title = "" if graph["name"].startswith("%") else graph["name"]
    sketch = Sketch(source, _shown(graph.get("label") or title, {"G": title}))
    objects, groups = graph.get("objects", []), graph.get("_subgraph_cnt", 0)
    for group in objects[:groups]:
        if group["name"].startswith("cluster") or group.get("cluster") == "true":
            label = group.get("label") if group.get("label") != graph.get("label") else None
            sketch.remark("Groups were left out, and their boxes kept", label or group["name"])
    for node in objects[groups:]:
        names = {"N": node["name"], "G": title}
        label = node.get("label", r"\N")
        if "record" in node.get("shape", "").lower():
            label = _fields(label)
        unseen = "invis" in node.get("style", "") or node.get("shape") == "point"
        sketch.boxes[node["name"]] = "" if unseen else _shown(label, names)
        sketch.notes[node["name"]] = _notes(node, names, "xlabel")
    edges = graph.get("edges", [])
    for edge in sorted(edges, key=lambda each: each["_gvid"]):
        if "invis" in edge.get("style", ""):
            sketch.remark("Invisible links were left out")
        else:
            sketch.draw(_arrow(edge, objects, graph["directed"], title))
    if any(each.get(key) for each in (*objects, *edges) for key in _LOOKS):
        sketch.remark("Colors and styles were left out")
    return sketch


def _arrow(edge: dict[str, Any], objects: list[Any], directed: bool, title: str) -> Arrow:
    tail, head = objects[edge["tail"]]["name"], objects[edge["head"]]["name"]
    names = {"T": tail, "H": head, "G": title, "E": f"{tail}{'->' if directed else '--'}{head}"}
    label, *more = [k for k in ("label", "xlabel", "taillabel", "headlabel") if edge.get(k)] or [""]
    way = edge.get("dir") or ("forward" if directed else "none")
    return Arrow(
        tail,
        head,
        _shown(edge.get(label, ""), names),
        at_tail=way in ("back", "both") and edge.get("arrowtail") != "none",
        at_head=way in ("forward", "both") and edge.get("arrowhead") != "none",
        notes=_notes(edge, names, *more),
    )


def _notes(thing: dict[str, Any], names: dict[str, str], *more: str) -> str:
    keys = (*more, "tooltip", "comment", "URL", "href")
    return "\n\n".join(_shown(thing[key], names) for key in keys if thing.get(key))


def _fields(label: str) -> str:
    """A record's first field is its name, and the others are notes."""
    fields = re.split(r"(?<!\\)[|{}]", re.sub(r"(?<!\\)<[^<>]*>", "", label))
    return "\n\n".join(field.strip() for field in fields if field.strip())


def _shown(label: str, names: dict[str, str]) -> str:
    """The text that Graphviz would show."""
    meanings = {"n": "\n", "l": "\n", "r": "\n"}
    if label == r"\N":
        label = names.get("N", "")
    if _TAG.search(label):
        return re.sub(r" *\n\s*", "\n", from_html(" ".join(label.split()))).strip()
    text = re.sub(r"\\(.)", lambda code: (meanings | names).get(code[1], code[1]), label)
    return re.sub(r"&#?\w+;", lambda entity: html.unescape(entity[0]), text)
