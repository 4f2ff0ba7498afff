"""What panels are made of. Text is always drawn as text, never read as HTML."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, Literal, TypeAlias

from gmkit.cards import Card, Tone
from gmkit.errors import GmkitError
from gmkit.shown import Shown


@dataclass(frozen=True)
class Element:
    """An HTML element. One with the same `key` as before is kept over a redraw."""

    tag: str
    classes: str = ""
    children: "Part" = ()
    attributes: Mapping[str, Any] = field(default_factory=dict)
    key: str = ""
    action: Callable[..., object] | None = None
    markup: str = ""
    """Content that `gmkit.display` has drawn, and so escaped."""

    def __post_init__(self) -> None:
        # Read now, since a generator made in a loop would later see that loop's last value.
        object.__setattr__(self, "children", tuple(flattened(self.children)))


Part: TypeAlias = "Element | Card | Shown | str | int | Iterable[Part] | None"
"""A card, or a value that shows itself, is drawn as in a cell. None, False and "" are left out."""
Style: TypeAlias = Literal["plain", "primary", "danger", "link", "chip"]


def flattened(part: Part) -> Iterator[Element | Card | Shown | str]:
    """What a part holds, in order, without what is left out."""
    if part is None or part is False or (isinstance(part, str) and not part):
        return
    if isinstance(part, Element | Card | Shown):
        yield part
    elif isinstance(part, str | int):
        yield str(part)
    else:
        for each in part:
            yield from flattened(each)


def section(title: str, *parts: Part) -> Element:
    """Parts from top to bottom, under a heading if there is a title."""
    heading = title and Element("h3", children=title)
    return Element("section", "gm-stack", (heading, parts), key=title)


def row(*parts: Part) -> Element:
    """Parts side by side, which wrap when there is no room."""
    return Element("div", "gm-row", parts)


def columns(*parts: Part) -> Element:
    """A column for each part, of equal width. In a narrow window they stack."""
    return Element("div", "gm-columns", [Element("div", "gm-stack", part) for part in parts])


def grid(*tiles: Part) -> Element:
    """Tiles, as many to a line as fit."""
    return Element("div", "gm-grid", tiles)


def tile(title: str, *parts: Part, aside: Part = None, tone: Tone = "plain") -> Element:
    """A box about one thing, such as a character, with `aside` at the end of its title."""
    head = Element("div", "gm-tile-head", (Element("h4", children=title), aside))
    attributes = {"role": "group", "aria-label": title}
    return Element("div", f"gm-tile gm-stack gm-{tone}", (head, parts), attributes, title)


def folded(title: str, *parts: Part, opened: bool = False) -> Element:
    """Parts that are seldom needed. It stays as the GM leaves it."""
    inside = (Element("summary", children=title), Element("div", "gm-stack", parts))
    return Element("details", "", inside, {"open": opened}, title)


def words(text: str, style: Literal["plain", "quiet", "strong", "warning"] = "plain") -> Element:
    """A line or paragraph of text."""
    return Element("div", f"gm-words gm-is-{style}", text)


def empty(text: str) -> Element:
    """What stands where there is nothing yet. It should say what to do."""
    return Element("div", "gm-empty", text)


def badge(text: str, tone: Tone = "plain") -> Element:
    """A word or two about a state."""
    return Element("span", f"gm-badge gm-{tone}", text)


def meter(label: str, value: float, most: float, text: str = "", tone: Tone = "plain") -> Element:
    """A bar, with `text` after it, or else "value of most"."""
    share = max(0, min(1, value / most)) if most else 0
    bar = Element("span", "gm-bar", Element("span", attributes={"style": f"width:{share:.1%}"}))
    amount = Element("b", children=text or f"{value:g} of {most:g}")
    return Element("div", f"gm-meter gm-{tone}", (Element("span", children=label), bar, amount))


def table(
    headings: Sequence[str], rows: Iterable[Sequence[Part]], *, current: int | None = None
) -> Element:
    """A table whose cells hold any parts. The row at index `current` is marked."""
    head = Element("tr", children=[Element("th", children=each) for each in headings])
    body = [
        Element(
            "tr",
            children=[Element("td", children=cell) for cell in cells],
            attributes={"aria-current": place == current and "true"},
        )
        for place, cells in enumerate(rows)
    ]
    inside = (Element("thead", children=head), Element("tbody", children=body))
    return Element("table", "gm-table", inside)


def button(
    label: str,
    action: Callable[[], object],
    style: Style = "plain",
    *,
    name: str = "",
    disabled: bool = False,
    pressed: bool | None = None,
) -> Element:
    """A button. What `action` returns, if it shows itself, becomes the panel's `result`.

    Enter in a field presses the nearest primary button. `name` is the tooltip and what a screen
    reader says, for a label that is unclear alone. `pressed` makes it look like a switch.
    """
    attributes = {
        "type": "button",
        "aria-label": name,
        "title": name,
        "disabled": disabled,
        "aria-pressed": pressed is not None and str(pressed).lower(),
    }
    return Element("button", f"gm-button gm-is-{style}", label, attributes, name or label, action)


def copyable(label: str, text: str) -> Element:
    """Text to paste elsewhere, with a button that copies it."""
    copy = Element("button", "gm-button", "Copy", {"type": "button", "data-copy": True})
    head = Element("div", "gm-tile-head", (Element("span", "gm-label", label), copy))
    inside = (head, Element("pre", children=text, attributes={"tabindex": "0"}))
    return Element("div", "gm-copyable", inside, {"role": "group", "aria-label": label}, label)


def attempt(draw: Callable[[], Part]) -> Part:
    """Parts that hang on what is being typed. A refusal is shown quietly in their place."""
    try:
        return draw()
    except GmkitError as refusal:
        return words(str(refusal), "quiet")
