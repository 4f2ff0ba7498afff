"""Take docs/screen.png from the sample mystery: `python -m tests.screenshot`."""

import shutil
import tempfile
from pathlib import Path

from tests.lab import running_lab

ROOT = Path(__file__).parents[1]
EVENING = """import gmkit as gm
game = gm.Campaign(gm.load("short-water.yaml"), "short-water.gmkit")
for lead in ("The clamp on Berth 12", "Ilse's cabin", "The Dry Cup", "An empty suit locker"):
    game.investigate(lead)
game.investigate("A ship with no name", dice=[1, 3, 2])
game.investigate("The pump deck")
game.investigate("The gauge that never moves")
game.investigate("The drinks lean", dice=[5, 3, 4]);"""


def main():
    with tempfile.TemporaryDirectory() as home, running_lab(home) as lab:
        for path in (ROOT / "notebooks").glob("short-water*"):
            shutil.copy(path, lab.folder)
        lab.page.set_viewport_size({"width": 1366, "height": 720})
        lab.command("application:toggle-left-area")
        panel = lab.notebook("evening", EVENING, "game.screen()").panel()
        panel.locator(".step[data-step='The pump deck'] .name").click()
        lab.settle()
        lab.page.mouse.move(0, 0)
        panel.evaluate("() => document.activeElement.blur()")
        panel.screenshot(path=ROOT / "docs" / "screen.png")


if __name__ == "__main__":
    main()
