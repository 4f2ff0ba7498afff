"""Parts as the front end is sent them."""

import hashlib
from collections.abc import Callable
from typing import Any

from gmkit.cards import Card
from gmkit.display import render
from gmkit.display.cards import card_html
from gmkit.shown import Shown
from gmkit.widgets.parts import Element, Part, flattened


class Tree:
    """Plain nodes, which refer to their actions by number and to their markup by its digest."""

    def __init__(self, parts: Part) -> None:
        self.actions: list[Callable[..., object]] = []
        self.markup: dict[str, str] = {}
        self.nodes = self._nodes(parts)

    def _nodes(self, parts: Part) -> list[Any]:
        return [p if isinstance(p, str) else self._node(_element(p)) for p in flattened(parts)]

    def _node(self, element: Element) -> dict[str, Any]:
        node: dict[str, Any] = {"tag": element.tag, "key": element.key}
        node["attributes"] = {"class": element.classes, **element.attributes}
        if element.action:
            node["action"] = len(self.actions)
            self.actions.append(element.action)
        if element.markup:
            node["markup"] = hashlib.sha1(element.markup.encode(errors="replace")).hexdigest()
            self.markup[node["markup"]] = element.markup
        else:
            node["children"] = self._nodes(element.children)
        return node


def _element(part: Element | Card | Shown) -> Element:
    if isinstance(part, Element):
        return part
    return drawn(card_html(part) if isinstance(part, Card) else render(part))


def drawn(html: str) -> Element:
    """A part made of HTML from `gmkit.display`."""
    return Element("div", "gm-drawn", markup=html)
