"""Real JupyterLab, driven by Playwright. The `lab` fixture gives one server and one browser."""

import json
import os
import secrets
import shutil
import socket
import subprocess
import sys
import time
from contextlib import contextmanager
from pathlib import Path

import nbformat
import pytest
from playwright.sync_api import expect, sync_playwright

PATIENCE = 90
_SETTINGS = {
    "@jupyterlab/notebook-extension:tracker": {"windowingMode": "none"},
    "@jupyterlab/apputils-extension:notification": {
        "fetchNews": "false",
        "checkForUpdates": False,
    },
    "@jupyterlab/docmanager-extension:plugin": {"autosave": False},
}
_PANEL = "jupyterapp.shell.currentWidget"
_KERNEL = f"{_PANEL}?.sessionContext?.session?.kernel"


def chromium():
    return next(filter(None, map(shutil.which, ("chromium", "chromium-browser"))), None)


@pytest.fixture(scope="session")
def lab(tmp_path_factory):
    if chromium() is None:
        (pytest.fail if os.environ.get("CI") else pytest.skip)("Chromium is not installed.")
    with running_lab(tmp_path_factory.mktemp("lab")) as running:
        yield running


@contextmanager
def running_lab(home):
    """A Lab whose notebooks and settings are all under `home`."""
    folder, settings = Path(home, "notebooks"), Path(home, "settings")
    folder.mkdir(parents=True, exist_ok=True)
    for name, values in _SETTINGS.items():
        path = settings / f"{name.replace(':', '/')}.jupyterlab-settings"
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(json.dumps(values))
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    token = secrets.token_hex()
    homes = ("JUPYTER_CONFIG_DIR", "JUPYTER_DATA_DIR", "JUPYTERLAB_WORKSPACES_DIR", "IPYTHONDIR")
    env = {name: str(Path(home, name.lower())) for name in homes}
    env |= {"JUPYTERLAB_SETTINGS_DIR": str(settings), "JUPYTER_TOKEN": token}
    command = [
        *(sys.executable, "-m", "jupyterlab", "--no-browser", "--allow-root", "--ip=127.0.0.1"),
        *(f"--port={port}", "--ServerApp.port_retries=0", "--LabApp.expose_app_in_browser=True"),
        "--LabApp.extension_manager=readonly",
    ]
    log = Path(home, "lab.log")
    with (
        log.open("w") as sink,
        subprocess.Popen(
            command, cwd=folder, env=os.environ | env, stdout=sink, stderr=sink
        ) as server,
    ):
        try:
            with sync_playwright() as playwright:
                browser = playwright.chromium.launch(executable_path=chromium())
                while "is running at" not in log.read_text():
                    assert server.poll() is None, log.read_text()
                    time.sleep(0.1)
                yield Lab(browser, f"http://127.0.0.1:{port}", token, folder)
        finally:
            server.terminate()


class Lab:
    """One page of JupyterLab, in which one notebook at a time is open."""

    def __init__(self, browser, address, token, folder, workspace="default"):
        page = browser.new_page(viewport={"width": 1280, "height": 800})
        self.page, self.folder, self._server = page, folder, (browser, address, token)
        self.outside = []
        """Every request that the page made to anywhere but its own server. None gets through."""
        self.errors = []
        """Every uncaught error in the page."""
        page.set_default_timeout(PATIENCE * 1000)
        expect.set_options(timeout=20_000)
        page.route(lambda url: not url.startswith(address), self._refuse)
        page.on("pageerror", lambda error: self.errors.append(error.stack or str(error)))
        page.goto(f"{address}/lab/workspaces/{workspace}?token={token}")
        page.wait_for_function("window.jupyterapp")
        page.evaluate("jupyterapp.restored")

    @contextmanager
    def beside(self, workspace):
        """A fresh page of the same server and browser."""
        other = Lab(*self._server, self.folder, workspace)
        try:
            yield other
        finally:
            other.close()
            other.page.context.close()

    def notebook(self, name, *cells):
        """Write a notebook of these code cells, open it and run it all."""
        code = [nbformat.v4.new_code_cell(cell) for cell in cells]
        kernel = {"kernelspec": {"name": "python3", "display_name": "Python 3"}}
        notebook = nbformat.v4.new_notebook(cells=code, metadata=kernel)
        self.close()
        nbformat.write(notebook, self.folder / f"{name}.ipynb")
        self.open(f"{name}.ipynb")
        self.run_all()
        return self

    def open(self, path):
        """Open a notebook that is in `folder`, with a new kernel, and run nothing."""
        self.close()
        self.command("docmanager:open", path=path)
        self.page.wait_for_function(f"{_KERNEL}?.status === 'idle'")

    def close(self):
        """Close the notebook unsaved, and stop its kernel."""
        self.page.evaluate(
            """async () => {
                for (const panel of [...jupyterapp.shell.widgets("main")]) {
                    await panel.sessionContext?.shutdown();
                    if (panel.context) panel.dispose();
                }
            }"""
        )

    def command(self, name, **arguments):
        call = "async ([name, args]) => { await jupyterapp.commands.execute(name, args) }"
        self.page.evaluate(call, [name, arguments])

    def run_all(self):
        self.command("notebook:run-all-cells")
        self._check_cells()

    def run_cell(self, index):
        self.page.evaluate(f"{_PANEL}.content.activeCellIndex = {index}")
        self.command("notebook:run-cell")
        self._check_cells()

    def restart(self):
        self.page.evaluate(f"{_PANEL}.sessionContext.restartKernel()")
        self.python("1")

    def python(self, code):
        """Run code in the kernel, outside any cell. Its last line's value comes back as JSON."""
        *statements, last = code.strip().splitlines()
        value = f"print(__import__('json').dumps(({last}), default=str))"
        printed, reply = self.page.evaluate(
            f"""async (code) => {{
                const future = {_KERNEL}.requestExecute({{code, store_history: false}});
                let printed = "";
                future.onIOPub = ({{content}}) => {{
                    if (content.name === "stdout") printed += content.text;
                }};
                const reply = await future.done;
                return [printed, reply.content];
            }}""",
            "\n".join([*statements, value]),
        )
        assert reply["status"] == "ok", "\n".join(reply.get("traceback", ()))
        return json.loads(printed.splitlines()[-1])

    def cell(self, index):
        return self.page.locator(".jp-Notebook .jp-Cell").nth(index)

    def panel(self, index=-1):
        """The live widget of a cell, by default the last."""
        live = self.page.locator(".gmkit-live").last
        widget = live if index == -1 else self.cell(index).locator(".gmkit-live")
        widget.wait_for()
        return widget

    def settle(self):
        """Wait until every panel has had its answer, odds and all."""
        is_settled = "() => !document.querySelector('.gmkit[aria-busy=true]')"
        self.page.wait_for_function(is_settled, polling=20)

    def theme(self, name):
        """Switch to "light" or "dark"."""
        theme = f"JupyterLab {name.capitalize()}"
        self.command("apputils:change-theme", theme=theme)
        self.page.wait_for_selector(f"body[data-jp-theme-name='{theme}']", state="attached")
        self.page.wait_for_selector("#jupyterlab-splash", state="detached")

    def screenshots(self, target, stem):
        """Write STEM-dark.png and STEM-light.png of a locator, or of the page."""
        self.settle()
        for name in ("dark", "light"):
            self.theme(name)
            target.screenshot(path=f"{stem}-{name}.png")

    def _check_cells(self):
        cells = self.page.evaluate(f"{_PANEL}.model.toJSON().cells")
        errors = [out for cell in cells for out in cell.get("outputs", ()) if "traceback" in out]
        assert not errors, "\n".join(errors[0]["traceback"])

    def _refuse(self, route):
        self.outside.append(route.request.url)
        route.abort()
