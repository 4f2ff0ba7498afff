"""Play the sample in other front ends: `python -m tests.front_ends BROWSER PROGRAM FOLDER`.

BROWSER is chromium or firefox, PROGRAM is lab or notebook, and the screenshots go to FOLDER. It is
run by hand, with `notebook` installed. Jupyter keeps its own settings, but for news and updates.
"""

import argparse
import json
import os
import secrets
import shutil
import socket
import sys
import tempfile
import time
from contextlib import contextmanager
from importlib.metadata import version
from pathlib import Path

import nbformat

from tests.browsers import logged, running_chromium, running_firefox

BROWSERS = {"chromium": running_chromium, "firefox": running_firefox}
PROGRAMS = {"lab": ("jupyterlab", "lab/tree"), "notebook": ("notebook", "notebooks")}
SAMPLES = Path(__file__).parents[1] / "notebooks"
CELLS = (
    'import gmkit as gm\ngame = gm.Campaign(gm.load("short-water.yaml"), "evening.gmkit")',
    'game.test("Noor", "Perception TN 11")',
    "game.screen()",
)
NOTEBOOK = "[...jupyterapp.shell.widgets('main')].find((each) => each.context)"
KERNEL = f"{NOTEBOOK}?.sessionContext?.session?.kernel"
SCREEN = "document.querySelector('.gmkit.gmkit-live')"
FIND = """(selector, name) => [...document.querySelectorAll(`.gmkit.gmkit-live ${selector}`)].find(
    (each) => each.checkVisibility() && [each.ariaLabel, each.title, each.textContent.trim()]
        .some((words) => new RegExp(`^(${name})$`).test(words ?? "")))"""
MIDDLE = """(element) => {
    const { x, y, width, height } = element.getBoundingClientRect();
    const point = [Math.round(x + width / 2), Math.round(y + height / 2)];
    const top = document.elementFromPoint(...point);
    return top && (element.closest(".step, label") ?? element).contains(top) ? point : null;
}"""


class Table:
    """The sample's screen, worked by mouse and keyboard. Names are regular expressions."""

    def __init__(self, browser, folder, pictures):
        self.browser, self.js, self.folder, self._pictures = browser, browser.js, folder, pictures

    def until(self, condition, window=0, seconds=25):
        end = time.monotonic() + seconds
        while not self.js(f"!!({condition})", window):
            assert time.monotonic() < end, f"Never true: {condition[-120:]}"
            time.sleep(0.15)

    def settle(self):
        self.until(f"{SCREEN}?.ariaBusy === 'false'", seconds=60)

    def find(self, selector, name=".*"):
        return f"({FIND})({json.dumps(selector)}, {json.dumps(name)})"

    def click(self, selector, name=".*"):
        self.until(element := self.find(selector, name), seconds=8)
        if not self.js(f"({MIDDLE})({element})"):
            print(f"      (had to scroll to {name})")
            self.js(f"{element}.scrollIntoView({{block: 'nearest'}})")
            self.until(f"({MIDDLE})({element})", seconds=5)
        self.browser.click(*self.js(f"({MIDDLE})({element})"))
        self.settle()

    def press(self, name):
        self.click(":is(button, summary)", name)

    def select(self, step):
        self.click(f'.step[data-step="{step}"] .name')

    def type(self, label, text):
        self.click(":is(input, textarea)", label)
        self.js("document.activeElement.select()")
        self.browser.type(text)
        self.settle()

    def shows(self, words):
        self.until(f"{SCREEN}.innerText.toLowerCase().includes({json.dumps(words.lower())})")

    def is_whole(self):
        """The head and the foot of the screen can both be seen, with no scrolling."""
        parts = (self.find(".gm-tab"), self.find(".gm-foot"))
        return all(self.js(f"({MIDDLE})({part})") for part in parts)

    def picture(self, name, window=0):
        Path(f"{self._pictures}-{name}.png").write_bytes(self.browser.picture(window))

    def command(self, name):
        self.js(f"jupyterapp.commands.execute('{name}').then(() => null)")

    def python(self, expression):
        code = json.dumps(f"print(__import__('json').dumps({expression}))")
        return json.loads(
            self.js(f"""new Promise((resolve) => {{
                setTimeout(() => resolve('"The kernel did not answer."'), 45000);
                const future = {KERNEL}.requestExecute({{code: {code}, store_history: false}});
                future.onIOPub = ({{content: it}}) => it.name === "stdout" && resolve(it.text);
                future.done.then(({{content}}) => resolve(JSON.stringify(content.evalue ?? null)));
            }})""")
        )

    def connect(self):
        self.until(f"window.jupyterapp && {KERNEL}?.connectionStatus === 'connected'", seconds=90)
        self.browser.click(700, 200)  # A headless Firefox gives the page no focus until then.
        assert self.python("1") == 1

    def run_all(self):
        self.command("notebook:run-all-cells")
        cells = self.js(f"{NOTEBOOK}.model.toJSON().cells")
        failed = [out for cell in cells for out in cell.get("outputs", ()) if "traceback" in out]
        assert not failed, failed[0]["evalue"]
        self.scroll_to_screen()

    def scroll_to_screen(self):
        self.js(f"{NOTEBOOK}.content.scrollToItem({len(CELLS) - 1})")
        self.settle()
        for _ in range(2):  # Cells take their real heights as they come into view.
            self.js(f"{SCREEN}.scrollIntoView({{block: 'center'}})")
            time.sleep(0.5)


def the_scene_picture(table):
    hidden = f"""[...{SCREEN}.querySelectorAll(".step .name")].filter((n) => !({MIDDLE})(n))"""
    drawn = table.js(f"[...{SCREEN}.querySelectorAll('.step')].map((step) => step.dataset.step)")
    assert set(drawn) == set(table.python("list(game.steps.index)")), drawn
    out_of_view = table.js(f"{hidden}.map((name) => name.textContent)")
    assert not out_of_view, out_of_view


def a_scene_and_a_roll(table):
    for lead in ("The clamp on Berth 12", "The Dry Cup", "Ilse's cabin"):
        table.select(lead)
        table.press("Mark found.*")
    table.shows("The door is sealed with harbor tape")
    table.picture("scene")
    table.press(".*Bex.*Searching.*")
    assert table.python("game.journal.move.tolist()") == ["test", *["investigate"] * 4]


def typed_dice_and_enter(table):
    table.select("The drinks lean")
    table.type("Dice by hand", "7 5 4\n")
    table.shows("cannot show 7")
    table.picture("refusal")
    table.type("Dice by hand", "6 5 4\n")
    table.shows("each drink on the bar tilts")
    assert table.python("game.steps.status['The drinks lean']") == "found"


def the_players_window(table):
    table.press("Players' window|Open a window for.*")
    for _ in range(50):
        if table.browser.windows() == 2:
            break
        time.sleep(0.2)
    assert table.browser.windows() == 2, "No window opened."
    table.until("document.body?.innerText.includes('each drink on the bar tilts')", window=1)
    table.select("The pump deck")
    table.press("Mark found.*")
    table.select("The gauge that never moves")
    table.press("Grant")
    table.until("document.querySelector('img')?.naturalWidth", window=1)
    page = table.js("document.documentElement.outerHTML", window=1)
    assert not any(secret in page for secret in ("Knocking in the pipes", "Show the chart first"))
    table.picture("players", window=1)


def wait_and_a_due_event(table):
    table.press("Wait")
    table.picture("wait")
    table.press("Until The brine flush")
    table.shows("Due: The brine flush")
    table.picture("due")
    table.press("Happen")
    table.shows("Every pipe on the station shudders")


def every_tab(table):
    table.press("Done")
    for tab in table.js(f"[...{SCREEN}.querySelectorAll('.gm-tab')].map((t) => t.textContent)"):
        table.click(".gm-tab", tab)
        table.picture(f"tab-{tab.lower()}")
        assert table.js(table.find(".gm-tab[aria-selected=true]") + ".textContent") == tab
        body = table.find("[role=tabpanel]", "[^]*")
        assert table.js(f"{body}.scrollWidth <= {body}.clientWidth"), f"{tab} is too wide."


def a_fight(table):
    table.click(".gm-tab", "Fight")
    table.type("How many: Hired hand", "2")
    table.press("Initiative by hand.*")
    table.type("Bex's initiative", "40")
    table.press("Start the fight")
    table.shows("Round 1 · Bex's turn")
    table.type("Attack dice", "6 5 6\n")
    table.shows("Bex attacks Hired hand 1")
    table.picture("attack")
    table.press("Knock Prone.*")
    assert "prone" in table.python("game.fight().table.conditions['Hired hand 1']")
    table.press("Next turn")


def one_edit(table):
    table.click(".gm-tab", "Editor")
    table.select("Berth Zero")
    table.type("Read aloud", "Frost and a coiled hose.")
    table.press("Apply")
    assert "Frost and a coiled hose." in (table.folder / "short-water.yaml").read_text()


def restart_and_run_all(table):
    before = table.python("game.journal.move.tolist()")
    assert len(before) > 5
    table.js(f"{NOTEBOOK}.sessionContext.restartKernel().then(() => null)")
    assert table.python("'game' in globals()") is False
    table.run_all()
    assert table.python("game.journal.move.tolist()") == before
    table.click(".gm-tab", "Board")
    table.select("The harbor office")
    table.press("Mark found.*")
    assert table.python("game.journal.move.tolist()") == [*before, "investigate"]
    table.until("document.body.innerText.includes('pours you each a full glass')", window=1)


CHECKS = (
    the_scene_picture,
    a_scene_and_a_roll,
    typed_dice_and_enter,
    the_players_window,
    wait_and_a_due_event,
    every_tab,
    a_fight,
    one_edit,
    restart_and_run_all,
)


@contextmanager
def serving(program, home):
    """The address of a notebook that plays the sample. The server keeps its files in `home`."""
    module, page = PROGRAMS[program]
    shutil.copytree(SAMPLES, home / "notebooks", ignore=shutil.ignore_patterns("*.gmkit*"))
    cells = [nbformat.v4.new_code_cell(cell) for cell in CELLS]
    kernel = {"kernelspec": {"name": "python3", "display_name": "Python 3"}}
    evening = nbformat.v4.new_notebook(cells=cells, metadata=kernel)
    nbformat.write(evening, home / "notebooks/evening.ipynb")
    quiet = home / "settings/@jupyterlab/apputils-extension/notification.jupyterlab-settings"
    quiet.parent.mkdir(parents=True)
    quiet.write_text(json.dumps({"fetchNews": "false", "checkForUpdates": False}))
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    token = secrets.token_hex()
    homes = ("JUPYTER_CONFIG_DIR", "JUPYTER_DATA_DIR", "JUPYTERLAB_WORKSPACES_DIR", "IPYTHONDIR")
    env = os.environ | {name: str(home / name.lower()) for name in homes}
    env |= {"JUPYTERLAB_SETTINGS_DIR": str(home / "settings"), "JUPYTER_TOKEN": token}
    command = [
        *(sys.executable, "-m", module, "--no-browser", "--allow-root", "--ip=127.0.0.1"),
        *(f"--port={port}", "--ServerApp.port_retries=0", "--expose-app-in-browser"),
        *("--LabApp.expose_app_in_browser=True", "--LabApp.extension_manager=readonly"),
    ]
    with logged(command, home / "server.log", "(is running at)", cwd=home / "notebooks", env=env):
        yield f"http://127.0.0.1:{port}/{page}/evening.ipynb?token={token}"


def passes(table, check):
    try:
        check(table)
        assert table.is_whole(), "The head or the foot of the screen is out of view."
    except Exception as error:  # The other checks are still worth having.
        print(f"FAIL  {check.__name__}: {error!r}")
        return False
    finally:
        table.picture(check.__name__)
    print(f"ok    {check.__name__}")
    return True


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("browser", choices=BROWSERS)
    parser.add_argument("program", choices=PROGRAMS)
    parser.add_argument("folder", type=Path)
    asked = parser.parse_args()
    asked.folder.mkdir(parents=True, exist_ok=True)
    with (
        tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as home,
        serving(asked.program, Path(home)) as address,
        BROWSERS[asked.browser](Path(home)) as browser,
    ):
        module = PROGRAMS[asked.program][0]
        print(f"{module} {version(module)} in {asked.browser} {browser.version}")
        pictures = asked.folder / f"{asked.browser}-{asked.program}"
        table = Table(browser, Path(home, "notebooks"), pictures)
        browser.go(address)
        try:
            table.connect()
            table.run_all()
        finally:
            table.picture("opened")
        results = [passes(table, check) for check in CHECKS]
        for error in browser.errors:
            is_ours = "blob:" in error  # A widget's script is loaded from a blob.
            print("FAIL  an error in gmkit:" if is_ours else "note  an error in Jupyter:", error)
            results.append(not is_ours)
    return 0 if all(results) else 1


if __name__ == "__main__":
    sys.exit(main())
