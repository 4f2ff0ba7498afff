"""Work a panel as a GM would, with no browser."""

import base64

from gmkit.widgets.toolkit.screen import Screen


class Hands:
    """Takes a panel, or what `game.screen(...)` returns. Controls are found by their labels."""

    def __init__(self, shown):
        self.screen = getattr(shown, "_screen", None) or Screen([shown])

    @property
    def refusal(self):
        return self.screen.refusal

    @property
    def text(self):
        """Every word on show, with the HTML of cards."""
        tree = self.screen.draw()
        words = [node for node in _walk(tree.nodes) if isinstance(node, str)]
        return "\n".join([*words, *tree.markup.values()])

    @property
    def picture(self):
        """What the trail's picture is told: its marks, what is selected and what is lit."""
        nodes = _elements(self.screen.draw().nodes)
        return next(filter(None, (node["attributes"].get("trail") for node in nodes)), None)

    def action(self, name, within=None):
        """That of the first button with this name, inside the tile or section named `within`."""
        tree = self.screen.draw()
        node = _first(tree.nodes, within, name, lambda node: "action" in node)
        assert not node["attributes"].get("disabled"), f"{name} is disabled"
        return tree.actions[node["action"]]

    def press(self, name, *arguments, within=None, times=1):
        """With `times`, the clicks all come before it is drawn again."""
        action = self.action(name, within)
        for _ in range(times):
            self.screen.act(self.screen.panel, lambda: action(*arguments))
        return self

    def fill(self, label, value, *, within=None):
        """Type in a field, choose an option by its value, or tick a box with True."""
        field = _first(self.screen.draw().nodes, within, label, lambda node: _control(node))
        self.screen.take({_control(field)["attributes"]["name"]: value})
        return self

    def upload(self, label, *paths):
        """Choose these files in an upload field."""
        files = [{"name": p.name, "data": base64.b64encode(p.read_bytes()).decode()} for p in paths]
        self.fill(label, files)
        field = _first(self.screen.draw().nodes, None, label, lambda node: _control(node))
        return self.press(label) if "action" in _control(field) else self

    def value(self, label, *, within=None):
        """What a field shows."""
        field = _first(self.screen.draw().nodes, within, label, lambda node: _control(node))
        attributes = _control(field)["attributes"]
        return attributes.get("checked", attributes.get("value"))

    def settle(self):
        self.screen.draw()
        self.screen.panel.catch_up()
        while self.screen.panel.is_behind():
            self.screen.panel.catch_up()
        return self


def _walk(nodes):
    for node in nodes:
        yield node
        if isinstance(node, dict):
            yield from _walk(node.get("children", ()))


def _elements(nodes):
    return (node for node in _walk(nodes) if isinstance(node, dict))


def _control(field):
    return next((node for node in _elements([field]) if node["attributes"].get("name")), None)


def _named(node, name):
    return name in (node["key"], node["attributes"].get("aria-label"), *node.get("children", ()))


def _first(nodes, within, name, fits):
    if within:
        nodes = [node for node in _elements(nodes) if node["key"] == within]
    found = [node for node in _elements(nodes) if _named(node, name) and fits(node)]
    assert found, f"The panel has no {name!r}"
    return next((node for node in found if node["tag"] != "section"), found[0])
