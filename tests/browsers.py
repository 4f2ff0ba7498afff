"""Chromium and Firefox behind the same few calls, for `tests.front_ends`.

Playwright drives only its own build of Firefox, so the installed one is driven by WebDriver BiDi.
`window` is 0 for the notebook, and 1 for a window that it has opened.
"""

import base64
import itertools
import json
import os
import re
import shutil
import subprocess
import time
from contextlib import closing, contextmanager

import websocket
from playwright.sync_api import sync_playwright

from tests.lab import chromium

LAPTOP = {"width": 1366, "height": 650}
_FIREFOX_OFF = """
    app.normandy.enabled app.shield.optoutstudies.enabled app.update.auto
    browser.newtabpage.enabled browser.region.update.enabled browser.search.update
    browser.safebrowsing.blockedURIs.enabled browser.safebrowsing.downloads.enabled
    browser.safebrowsing.malware.enabled browser.safebrowsing.phishing.enabled
    browser.topsites.contile.enabled datareporting.healthreport.uploadEnabled
    datareporting.policy.dataSubmissionEnabled datareporting.usage.uploadEnabled
    dom.push.connection.enabled extensions.blocklist.enabled extensions.getAddons.cache.enabled
    extensions.systemAddon.update.enabled extensions.update.enabled
    media.gmp-manager.updateEnabled network.captive-portal-service.enabled
    network.connectivity-service.enabled network.prefetch-next toolkit.telemetry.enabled
    toolkit.telemetry.unified
"""
_FIREFOX = dict.fromkeys(_FIREFOX_OFF.split(), False) | {
    "browser.region.network.url": "",
    "browser.startup.page": 0,
    "dom.disable_open_during_load": True,  # The pop-up blocker, which automation turns off.
    "network.dns.disabled": True,
    "network.proxy.type": 0,
    "network.trr.mode": 5,
    "services.settings.server": "data:,#remote-settings-dummy/v1",
}


class Chromium:
    def __init__(self, browser):
        self.version, self.errors = browser.version, []
        self._context = browser.new_context(viewport=LAPTOP)
        self._page = self._context.new_page()
        self._page.on("pageerror", lambda error: self.errors.append(error.stack or str(error)))

    def go(self, address):
        self._page.goto(address, timeout=90_000)

    def windows(self):
        self._page.evaluate("0")  # Playwright hears of a new window only during a call.
        return len(self._context.pages)

    def js(self, expression, window=0):
        return self._context.pages[window].evaluate(expression)

    def click(self, x, y):
        self._page.mouse.click(x, y)

    def type(self, text):
        self._page.keyboard.type(text)

    def picture(self, window=0):
        return self._context.pages[window].screenshot()


class Firefox:
    def __init__(self, connection):
        self._connection, self._ids, self.errors = connection, itertools.count(), []
        self.version = self._call("session.new", capabilities={})["capabilities"]["browserVersion"]
        self._call("session.subscribe", events=["log.entryAdded"])
        self._contexts = []
        self.windows()
        self._call("browsingContext.setViewport", context=self._contexts[0], viewport=LAPTOP)

    def go(self, address):
        self._call(
            "browsingContext.navigate", context=self._contexts[0], url=address, wait="complete"
        )
        self._call("browsingContext.activate", context=self._contexts[0])

    def windows(self):
        tree = self._call("browsingContext.getTree", maxDepth=0)["contexts"]
        self._contexts += [c["context"] for c in tree if c["context"] not in self._contexts]
        return len(tree)

    def js(self, expression, window=0):
        reply = self._call(
            "script.evaluate",
            expression=f"(async () => JSON.stringify(await ({expression}) ?? null))()",
            target={"context": self._contexts[window]},
            awaitPromise=True,
        )
        assert reply["type"] == "success", reply["exceptionDetails"]["text"]
        return json.loads(reply["result"]["value"])

    def click(self, x, y):
        presses = [{"type": each, "button": 0} for each in ("pointerDown", "pointerUp")]
        self._perform("pointer", [{"type": "pointerMove", "x": x, "y": y}, *presses])

    def type(self, text):
        keys = text.replace("\n", "\ue006")
        self._perform("key", [{"type": t, "value": k} for k in keys for t in ("keyDown", "keyUp")])

    def picture(self, window=0):
        reply = self._call("browsingContext.captureScreenshot", context=self._contexts[window])
        return base64.b64decode(reply["data"])

    def _perform(self, device, actions):
        source = {"type": device, "id": device, "actions": actions}
        self._call("input.performActions", context=self._contexts[0], actions=[source])

    def _call(self, method, **params):
        number = next(self._ids)
        self._connection.send(json.dumps({"id": number, "method": method, "params": params}))
        while (message := json.loads(self._connection.recv())).get("id") != number:
            if (entry := message.get("params", {})).get("type") == "javascript":
                self.errors.append(f"{entry['text']} {entry.get('stackTrace', '')}")
        assert message["type"] == "success", message["message"]
        return message["result"]


@contextmanager
def running_chromium(_home):
    with sync_playwright() as playwright:
        as_people_have_it = ["--disable-popup-blocking", "--hide-scrollbars"]
        yield Chromium(
            playwright.chromium.launch(
                executable_path=chromium(), ignore_default_args=as_people_have_it
            )
        )


@contextmanager
def running_firefox(home):
    """A fresh profile, which talks to nothing but this computer."""
    program = shutil.which("firefox-esr") or shutil.which("firefox")
    assert program, "Firefox is not installed."
    (profile := home / "firefox").mkdir()
    lines = (f'user_pref("{name}", {json.dumps(value)});\n' for name, value in _FIREFOX.items())
    (profile / "user.js").write_text("".join(lines))
    command = [program, "--headless", "--no-remote", "--profile", profile]
    command += ["--remote-debugging-port=0", "about:blank"]
    env = os.environ | {"HOME": str(home), "MOZ_DISABLE_NONLOCAL_CONNECTIONS": "1"}
    with logged(command, home / "firefox.log", r"BiDi listening on (\S+)\n", env=env) as address:
        connection = websocket.create_connection(
            f"{address}/session", timeout=120, suppress_origin=True, http_no_proxy=["127.0.0.1"]
        )
        with closing(connection):
            yield Firefox(connection)


@contextmanager
def logged(command, log, ready, **options):
    """Run a program, and give the address that it prints when it is ready."""
    with (
        log.open("w") as sink,
        subprocess.Popen(command, stdout=sink, stderr=sink, **options) as it,
    ):
        try:
            while not (found := re.search(ready, log.read_text())):
                assert it.poll() is None, log.read_text()
                time.sleep(0.1)
            yield found[1]
        finally:
            it.terminate()
