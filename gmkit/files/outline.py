"""What a file says, before it is judged: text, lists and mappings that know their lines."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import Any

from gmkit.errors import GmkitError, Problem, refusal
from gmkit.trails.trail import MAX_STEPS

MAX_PROBLEMS = 50


@dataclass(slots=True, eq=False)
class Node:
    """One value. Text stays as it was typed, and the models decide what is a number."""

    value: "str | list[Node] | dict[str, Node] | None"
    line: int
    start: int = 0
    end: int = 0
    bare: bool = False
    """Text without quotes."""
    flow: bool = False
    """A list in brackets, or a mapping in braces."""
    key: "Node | None" = None
    """In a mapping, the key that it stands under."""

    @property
    def blank(self) -> bool:
        return self.value is None and self.start == self.end

    def data(self) -> Any:
        """The same without its lines."""
        if isinstance(self.value, dict):
            return {key: each.data() for key, each in self.value.items()}
        if isinstance(self.value, list):
            return [each.data() for each in self.value if not each.blank]
        return self.value

    def items(self) -> "list[Node]":
        """Where a list is taken, so is one item."""
        nodes = self.value if isinstance(self.value, list) else [self]
        return [node for node in nodes if node.value is not None]

    def at(self, path: Iterable[str | int]) -> "Node":
        """The node that a path leads to, or the last one on the way that the file has."""
        node = self
        for part in path:
            if isinstance(node.value, dict) and part in node.value:
                node = node.value[str(part)]
            elif isinstance(node.value, list) and part in range(len(node.value)):
                node = node.value[int(part)]
        return node


class Faults:
    """Everything that is wrong with one file, to be reported at once."""

    def __init__(self, source: str, spot: Callable[[int], str] = "line {}".format) -> None:
        self.source, self.spot = source, spot
        self._found: dict[tuple[int, str], None] = {}

    def add(self, line: int, message: object) -> None:
        self._found[line, str(message)] = None
        if len(self._found) >= MAX_PROBLEMS:
            raise self.error(f"Reading stopped at {MAX_PROBLEMS} errors. Mend these first.")

    def fatal(self, line: int, message: object) -> GmkitError:
        """The refusal for a fault that reading cannot go on from."""
        self._found[line, str(message)] = None
        return self.error()

    def error(self, *closing: str) -> GmkitError:
        in_order = sorted(self._found, key=lambda fault: fault[0])
        lines = [f"{self.source}, {self.spot(line)}: {message}" for line, message in in_order]
        return refusal(Problem((), each) for each in (*lines, *closing))

    def check(self) -> None:
        if self._found:
            raise self.error()


def check_size(steps: int, source: str) -> None:
    """Refuse too many steps, before any time is spent on them."""
    if steps > MAX_STEPS:
        raise GmkitError(
            f"{source} has more than {MAX_STEPS:,} steps, the most that an adventure holds. "
            "Split it."
        )
