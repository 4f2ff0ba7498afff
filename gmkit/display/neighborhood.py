"""The part of a graph that is drawn when the whole would be too slow to lay out or to read."""

from collections import deque
from collections.abc import Sequence

from gmkit.display.diagram import Arrow

MAX_CARDS = 600
MAX_ARROWS = 1200
_NEAR_CARDS = 100
_NEAR_ARROWS = 300


def too_large(names: Sequence[str], arrows: Sequence[Arrow]) -> bool:
    return len(names) > MAX_CARDS or len(arrows) > MAX_ARROWS


def neighborhood(
    center: str, names: Sequence[str], arrows: Sequence[Arrow], most: int | None = None
) -> tuple[list[str], list[Arrow]]:
    """The cards fewest arrows from `center`, topped up with those read next, and their arrows."""
    near = _nearest(center, names, arrows, most or _NEAR_CARDS)
    inside = [arrow for arrow in arrows if arrow.source in near and arrow.target in near]
    return [name for name in names if name in near], inside


def _nearest(center: str, names: Sequence[str], arrows: Sequence[Arrow], most: int) -> set[str]:
    beside: dict[str, list[str]] = {name: [] for name in names}
    for source, target, _ in arrows:
        beside[source].append(target)
        beside[target].append(source)
    near: set[str] = set()
    among_them = 0
    place = names.index(center)
    for seed in (*names[place:], *names[:place]):
        waiting = deque([seed])
        while waiting:
            if (name := waiting.popleft()) not in near:
                among_them += sum(other in near for other in beside[name])
                if len(near) == most or among_them > _NEAR_ARROWS:
                    return near
                near.add(name)
                waiting += beside[name]
    return near
