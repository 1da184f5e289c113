"""Debian's WebKit over WebDriver. It is Safari's engine, with none of an iPhone's own rules."""

import contextlib
import http.client
import json
import os
import shutil
import socket
import subprocess
import time
from unittest import mock

from assistant.screen.web import Site
from tests.support.page import PATIENCE

_ERRORS = """
window.errors = [];
for (const kind of ["error", "unhandledrejection", "securitypolicyviolation"]) {
  addEventListener(kind, (event) => errors.push(String(event.message ?? event.reason ?? event.violatedDirective)));
}
"""


class Window:
    """As much of Playwright's page as a `Tabletop` needs."""

    def __init__(self, port):
        self._port, self._session, self.touchscreen = port, "", self
        self._session = "/" + self._call("", capabilities={})["sessionId"]

    def goto(self, url, viewport):
        """The window is never narrower than its toolbar, some 450 pixels."""
        self._call("/url", url=url)
        size = self._call("/window/rect", **viewport)
        inner = self.evaluate("() => ({ width: innerWidth, height: innerHeight })")
        self._call("/window/rect", **{side: size[side] + wanted - inner[side] for side, wanted in viewport.items()})

    def evaluate(self, function, argument=None):
        return self._call("/execute/sync", script=f"return ({function})(arguments[0]);", args=[argument])

    @property
    def errors(self):
        return self.evaluate("() => errors")

    def tap(self, x, y):
        move = {"type": "pointerMove", "x": round(x), "y": round(y)}
        steps = [move, *({"type": kind, "button": 0} for kind in ("pointerDown", "pointerUp"))]
        self._call("/actions", actions=[{"type": "pointer", "id": "0", "actions": steps}])

    def close(self):
        self._call("", "DELETE")

    def _call(self, path, method="POST", **parameters):
        with contextlib.closing(http.client.HTTPConnection("127.0.0.1", self._port, PATIENCE)) as connection:
            connection.request(method, f"/session{self._session}{path}", json.dumps(parameters))
            response = connection.getresponse()
            value = json.load(response)["value"]
        assert response.status == 200, value
        return value


def _preloading(script):
    """WebDriver cannot run a script before a page's own, so the server puts it before the first of those."""
    secure = Site._secure

    def with_script(site, response):
        if response.mimetype == "text/javascript" and b"const words = " in response.data:
            response.data = script.encode() + response.data
        return secure(site, response)

    return mock.patch.object(Site, "_secure", with_script)


@contextlib.contextmanager
def webkit(script):
    assert shutil.which("WebKitWebDriver") and "DISPLAY" in os.environ, "install webkit2gtk-driver, and use xvfb-run"
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    with subprocess.Popen(["WebKitWebDriver", f"--port={port}"]) as driver, _preloading(script + _ERRORS):
        try:
            while driver.poll() is None and not _listens(port):
                time.sleep(0.1)
            with contextlib.closing(Window(port)) as window:
                yield window
        finally:
            driver.terminate()


def _listens(port):
    with socket.socket() as probe:
        return not probe.connect_ex(("127.0.0.1", port))
