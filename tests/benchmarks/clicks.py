"""From a click to the repainted status and odds, in real JupyterLab, on trails of 200 steps.

Run it with `python -m tests.benchmarks.clicks`. Give it a folder that holds another version of
gmkit to time that one too. The floor is a widget that does nothing but answer a click. Each has a
page of its own in one browser, and they take turns click by click, so that a slow spell of the
machine falls on all alike.

The page times each click itself: from the click event to the first task after the frame that shows
the change. The campaign is a file, so the journal's write is included. The whole screen is in
view, and between clicks everything is left to arrive.
"""

import os
import platform
import random
import shutil
import statistics
import sys
import tempfile
import time
from contextlib import ExitStack
from itertools import islice
from pathlib import Path

from tests.lab import running_lab

TRAILS = Path(__file__).parents[1] / "data" / "trails"
CLICKS = 30
_REST_SECONDS = 1.5
"""Long enough for a screen to begin on its saved still."""
_HELD_SECONDS = (0.07, 0.12)
"""How long the button is down. It varies, so that clicks do not keep step with the frames."""
_BARE = '''import anywidget
class Bare(anywidget.AnyWidget):
    _esm = """export default { render({ model, el }) {
        const button = Object.assign(document.createElement("button"), {id: "bare", innerText: 0});
        el.append(button);
        button.onclick = () => model.send({});
        model.on("msg:custom", () => button.innerText++);
    } }"""
bare = Bare()
bare.on_msg(lambda *_: bare.send({}))
bare'''
# Each test is a function of the element, and they come true in turn.
_STOPWATCH = """(element, tests) => {
    const started = new Promise((resolve) => {
        addEventListener("click", (click) => resolve(click.timeStamp), {capture: true, once: true});
    });
    const painted = (resolve) =>
        requestAnimationFrame(() => setTimeout(() => resolve(performance.now())));
    const waiting = [];
    const times = tests.map((test) => new Promise((done) => waiting.push([eval(test), done])));
    const observer = new MutationObserver(() => {
        while (waiting[0]?.[0](element)) painted(waiting.shift()[1]);
        if (!waiting.length) observer.disconnect();
    });
    const watched = element.closest(".gmkit") ?? element;
    observer.observe(watched, {subtree: true, attributes: true, childList: true});
    window.timed = Promise.all([started, ...times]);
}"""
_TIMES = "window.timed.then(([start, ...times]) => times.map((time) => time - start))"
_STATUS = "step => !step.classList.contains('open')"
_PAGE = "step => step.closest('.gmkit').querySelector('.gm-latest').textContent !== window.before"
# A version whose picture does not say that it is busy has its odds when the whole screen does.
_ODDS = "step => step.closest('[aria-busy]').ariaBusy === 'false'"
_EVERYTHING = "step => step.closest('.gmkit').ariaBusy === 'false'"


def timed_click(lab, button, watched, tests):
    """Click as a hand does. Playwright then keeps still, since it would take one of the cores."""
    time.sleep(_REST_SECONDS)
    lab.settle()
    watched.evaluate(_STOPWATCH, tests)
    button.hover()
    time.sleep(0.3)
    lab.page.mouse.down()
    time.sleep(random.uniform(*_HELD_SECONDS))
    lab.page.mouse.up()
    time.sleep(0.3)
    return lab.page.evaluate(_TIMES)


def floor(lab):
    """Milliseconds to the answer of a bare widget, for each click."""
    button = lab.notebook("bare", _BARE).page.locator("#bare")
    while True:
        yield timed_click(lab, button, button, ["() => true"])


def clicks(lab, name, source):
    """Milliseconds to the status, the page, the odds and the second figures, for each click."""
    shutil.copy(TRAILS / f"{name}.yaml", lab.folder)
    stem = f"{name}-{'other' if source else 'this'}"
    path = f"import sys; sys.path.insert(0, {source!r})\n" if source else ""
    opening = f'game = gm.Campaign(gm.load("{name}.yaml"), "{stem}.gmkit", seed=1)'
    panel = lab.notebook(stem, f"{path}import gmkit as gm\n{opening}", "game.screen()").panel()
    assert lab.python("gm.__file__").startswith(source)
    panel.get_by_role("button", name="Fit").click()
    while True:
        panel.evaluate("panel => panel.scrollIntoView()")
        if not (steps := panel.locator(".step.open")).count():
            panel.locator(".step.missed").first.dispatch_event("click")
            lab.settle()
            panel.get_by_role("button", name="Grant").click()
            lab.settle()
            continue
        # By name, so that every version plays the same moves however it orders its picture.
        first = min(steps.evaluate_all("steps => steps.map((step) => step.dataset.step)"))
        step = panel.locator(f".step[data-step='{first}']")
        step.dispatch_event("click")
        lab.settle()
        panel.locator(".gm-latest").evaluate("line => { window.before = line.textContent }")
        dock = panel.locator(".gm-dock")
        button = dock.locator(".gm-is-primary").or_(dock.get_by_text("Grant")).first
        yield timed_click(lab, button, step, [_STATUS, _PAGE, _ODDS, _EVERYTHING])


def medians(lab, name, other, count):
    """By version, the median of each time."""
    with ExitStack() as pages:

        def page(version):
            return pages.enter_context(lab.beside(f"{name}-{version}"))

        versions = {"this": clicks(page("this"), name, "")}
        if other:
            versions["other"] = clicks(page("other"), name, str(Path(other).resolve()))
        versions["bare"] = floor(page("bare"))
        turns = list(islice(zip(*versions.values(), strict=True), count))
    return {
        version: [statistics.median(each) for each in zip(*times, strict=True)]
        for version, times in zip(versions, zip(*turns, strict=True), strict=True)
    }


def main(other=None, count=CLICKS):
    print(f"{platform.machine()}, {os.cpu_count()} cores, Python {platform.python_version()}")
    print(f"Medians of {count} clicks, in milliseconds.\n")
    print("| Trail | Version | Status | Page | Odds | Everything |\n|---|---|---|---|---|---|")
    with tempfile.TemporaryDirectory() as home, running_lab(home) as lab:
        for name in ("acts-200", "loops-200", "wide-200"):
            rows = medians(lab, name, other, int(count))
            cells = {version: [f"{each:.0f}" for each in row] for version, row in rows.items()}
            if other:
                pairs = zip(rows["this"], rows["other"], strict=True)
                cells["this / other"] = [f"{ours / theirs:.2f}" for ours, theirs in pairs]
            for version, row in cells.items():
                print(f"| {name} | {version} | {' | '.join(row)} |", flush=True)


if __name__ == "__main__":
    main(*sys.argv[1:])
