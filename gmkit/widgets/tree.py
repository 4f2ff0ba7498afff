"""Parts as the front end is sent them."""

import hashlib
from collections.abc import Callable, Iterator
from typing import Any

from gmkit.cards import Card
from gmkit.display import render
from gmkit.display.cards import card_html
from gmkit.shown import Shown
from gmkit.widgets.parts import Element, Part


class Tree:
    """Plain nodes, which refer to their actions by number and to their markup by its digest."""

    def __init__(self, parts: Part) -> None:
        self.actions: list[Callable[..., object]] = []
        self.markup: dict[str, str] = {}
        self.nodes = self._nodes(parts)

    def _nodes(self, parts: Part) -> list[Any]:
        return [each if isinstance(each, str) else self._node(each) for each in flattened(parts)]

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


def flattened(part: Part) -> Iterator[Element | str]:
    """The elements and texts of a part, with its cards drawn."""
    if part is None or part is False or (isinstance(part, str) and not part):
        return
    if isinstance(part, Element):
        yield part
    elif isinstance(part, str | int):
        yield str(part)
    elif isinstance(part, Card | Shown):
        yield drawn(card_html(part) if isinstance(part, Card) else render(part))
    else:
        for each in part:
            yield from flattened(each)


def drawn(html: str) -> Element:
    """A part made of HTML from `gmkit.display`."""
    return Element("div", "gm-drawn", markup=html)
