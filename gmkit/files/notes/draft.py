"""An adventure as it is gathered from notes, in any order, before it is judged."""

from collections import deque
from collections.abc import Iterable
from dataclasses import dataclass, field
from pathlib import Path

from gmkit.adventure import Adventure
from gmkit.files.building import build_adventure
from gmkit.files.outline import Faults, Names, Node, Record, check_size
from gmkit.files.sketches.sketch import check_arrows
from gmkit.model import plain
from gmkit.names import fold
from gmkit.trails.steps import KINDS
from gmkit.trails.trail import Trail

SECTION_OF = {
    **dict.fromkeys(KINDS, "trails"),
    **{kind: f"{kind}s" for kind in ("npc", "hazard", "event", "asset", "stunt", "creature")},
    "character": "party",
}


@dataclass(eq=False)
class Thing:
    """A step, or anything else that an adventure lists."""

    kind: str
    name: str
    line: int
    keys: Record = field(default_factory=dict)
    after: "dict[Thing, None]" = field(default_factory=dict)
    trail: str | None = None

    @property
    def is_step(self) -> bool:
        return self.kind in KINDS

    def append(self, key: str, text: str) -> None:
        """Add a paragraph to its `text` or its `notes`."""
        said = [str(each.value) for each in self.keys[key].items()] if key in self.keys else []
        if text and text not in said:
            self.keys[key] = Node("\n\n".join([*said, text]), self.line)

    def record(self) -> Node:
        after = {"after": [each.name for each in self.after]} if self.after else {}
        named = {self.kind if self.is_step else "name": self.name}
        return Node.of(named | after | self.keys, self.line)


class Draft:
    def __init__(self, faults: Faults) -> None:
        self.faults = faults
        self.top: Record = {}
        """The adventure's own keys, with `goal` and `trail`."""
        self.things: list[Thing] = []
        self.steps: list[Thing] = []
        self.arrows = 0
        self._names = {section: Names() for section in SECTION_OF.values()}
        self._by_name: dict[tuple[str, str], Thing] = {}

    def add(self, kind: str, name: str, line: int, *, apart: bool = False) -> Thing:
        """A new thing, numbered if its name is taken. One that is `apart` is not found by name."""
        thing = Thing(kind, self._names[SECTION_OF[kind]].claim(name), line)
        if thing.name != name:
            self.faults.remarks.add("Names that were taken got a number", thing.name)
        if not apart:
            self._by_name.setdefault((SECTION_OF[kind], fold(name)), thing)
        (self.steps if thing.is_step else self.things).append(thing)
        check_size(len(self.steps), self.faults.source)
        return thing

    def named(self, section: str, name: str) -> Thing | None:
        return self._by_name.get((section, fold(name)))

    def step(self, kind: str, name: str, line: int) -> Thing:
        """The step of this name, made if need be. A bare lead takes the kind that is said later."""
        if (step := self.named("trails", name)) is None:
            return self.add(kind, name, line)
        if step.kind == "lead" and not step.keys:
            step.kind = kind
        return step

    def arrow(self, tail: Thing, head: Thing) -> None:
        if tail is not head and tail not in head.after:
            head.after[tail] = None
            self.arrows += 1
            check_arrows(self.arrows, self.faults.source)

    def take_trail(self, trail: Trail, *, apart: bool) -> dict[str, Thing]:
        """The steps of a sketch, by name."""
        steps = {s.name: self.add(s.kind, s.name, 0, apart=apart) for s in trail.steps}
        for step in trail.steps:
            thing, own = steps[step.name], ("name", "kind", "after")
            thing.keys = {k: Node.of(v, 0) for k, v in plain(step).items() if k not in own}
            thing.after, thing.trail = dict.fromkeys(steps[each] for each in step.after), trail.name
            for old in step.was:
                self._names["trails"].claim(old)
        return steps

    def put_in_order(self) -> None:
        """Order the steps as players would come to them, and find a start if there is none."""
        onward = self._onward()
        starts = [s for s in self.steps if _is_start(s)]
        if not starts and (first := next((s for s in self.steps if onward[s]), None)):
            first.keys["needs"] = Node("0", first.line)
            self.faults.remarks.add(
                "Every step has an arrow into it, so one was taken as the start. "
                "Give the real one `needs: 0`",
                first.name,
            )
            starts = [first]
        order, waiting = dict.fromkeys(starts), deque(starts)
        while waiting:
            fresh = [each for each in onward[waiting.popleft()] if each not in order]
            order |= dict.fromkeys(fresh)
            waiting += fresh
        self.steps = list(order | dict.fromkeys(self.steps))

    def _onward(self) -> dict[Thing, list[Thing]]:
        onward: dict[Thing, list[Thing]] = {step: [] for step in self.steps}
        for step in self.steps:
            for source in step.after:
                onward[source].append(step)
        return onward

    def _trails(self, default: str) -> dict[str, list[Thing]]:
        """A step that names no trail is on that of the steps that it is joined to."""
        onward = self._onward()
        waiting = deque(step for step in self.steps if step.trail)
        while waiting:
            step = waiting.popleft()
            for other in (each for each in (*step.after, *onward[step]) if not each.trail):
                other.trail = step.trail
                waiting.append(other)
        names = Names()
        spelled = {fold(s.trail): s.trail for s in reversed(self.steps) if s.trail}
        for name in spelled.values():
            names.claim(name)
        default = names.claim(default)
        trails: dict[str, list[Thing]] = {}
        for step in self.steps:
            trails.setdefault(spelled.get(fold(step.trail or ""), default), []).append(step)
            for other in [s for s in step.after if fold(s.trail or "") != fold(step.trail or "")]:
                del step.after[other]
                what = "Arrows from one trail to another were left out"
                self.faults.remarks.add(what, f"{other.name} → {step.name}")
        return trails

    def outline(self, title: str) -> Node:
        top = dict(self.top)
        goal, own = top.pop("goal", None), top.pop("trail", None)
        trails = [
            {"name": Node(name, steps[0].line), "steps": Node([s.record() for s in steps], 0)}
            | ({"goal": goal} if goal and _has(steps, str(goal.value)) else {})
            for name, steps in self._trails(str(own.value) if own else title).items()
        ]
        if goal and trails and not any("goal" in each for each in trails):
            trails[0]["goal"] = goal
        sections: dict[str, list[object]] = {"trails": list(trails)}
        for thing in self.things:
            sections.setdefault(SECTION_OF[thing.kind], []).append(thing.record())
        return Node.of({"title": title, **top, **sections}, 0)

    def build(self, title: str, folder: Path) -> Adventure:
        return build_adventure(self.outline(title), self.faults, folder)


def _is_start(step: Thing) -> bool:
    needs = step.keys.get("needs")
    return (not step.after and step.kind != "reveal") or (needs is not None and needs.value == "0")


def _has(steps: Iterable[Thing], name: str) -> bool:
    return any(fold(step.name) == fold(name) for step in steps)
