"""From a click to the repainted status, in real JupyterLab, on trails of 200 steps.

Run it with `python -m tests.benchmarks.clicks`. The page times each click itself: from the click
event to the first task after the frame in which the step's card has its new status. The campaign
is a file, so the journal's write is included. Between clicks the odds are left to arrive.
"""

import os
import platform
import shutil
import statistics
import tempfile
from pathlib import Path

from tests.lab import running_lab

TRAILS = Path(__file__).parents[1] / "data" / "trails"
CLICKS = 30
_STOPWATCH = """(card) => {
    window.timed = new Promise((resolve) => {
        let start;
        addEventListener("click", (click) => (start ??= click.timeStamp), true);
        new MutationObserver((_, observer) => {
            if (card.classList.contains("open")) return;
            observer.disconnect();
            requestAnimationFrame(() => setTimeout(() => resolve([start, performance.now()])));
        }).observe(card, {attributeFilter: ["class"]});
    });
}"""
_ODDS_ARE_IN = """async (panel) => {
    const [start, painted] = await window.timed;
    while (panel.ariaBusy === "true") await new Promise(requestAnimationFrame);
    return [painted - start, performance.now() - start];
}"""


def clicks(lab, name):
    """Milliseconds to the status and to the odds, for each click."""
    shutil.copy(TRAILS / f"{name}.yaml", lab.folder)
    opening = f'game = gm.Campaign(gm.load("{name}.yaml"), "{name}.gmkit", seed=1)'
    lab.notebook(name, f"import gmkit as gm\n{opening}", "game.screen()")
    panel = lab.panel()
    panel.get_by_role("button", name="Fit").click()
    for _ in range(CLICKS):
        if not panel.locator(".step.open").count():
            panel.locator(".step.missed").first.dispatch_event("click")
            lab.settle()
            panel.get_by_role("button", name="Grant").click()
            lab.settle()
            continue
        panel.locator(".step.open").first.dispatch_event("click")
        lab.settle()
        panel.locator(".step.selected").evaluate(_STOPWATCH)
        dock = panel.locator(".gm-dock")
        dock.locator(".gm-is-primary").or_(dock.get_by_text("Grant")).first.click()
        yield panel.evaluate(_ODDS_ARE_IN)


def main():
    print(f"{platform.machine()}, {os.cpu_count()} cores, Python {platform.python_version()}\n")
    print("| Trail | Clicks | Status, median | Status, slowest | Odds, median |")
    print("|---|---|---|---|---|")
    with tempfile.TemporaryDirectory() as home, running_lab(home) as lab:
        for name in ("acts-200", "loops-200", "wide-200"):
            status, odds = zip(*clicks(lab, name), strict=True)
            figures = (statistics.median(status), max(status), statistics.median(odds))
            print(f"| {name} | {len(status)} | {' | '.join(f'{ms:.0f} ms' for ms in figures)} |")


if __name__ == "__main__":
    main()
