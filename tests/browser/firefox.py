"""A stock Firefox, driven by its Marionette protocol. Playwright drives only a build of its own."""

import base64
import json
import socket
import subprocess
import time
from contextlib import contextmanager

# Port 0 is any free one. Without names to look up, Firefox cannot call its maker's services.
PREFERENCES = 'user_pref("marionette.port", 0);\nuser_pref("network.dns.disabled", true);\n'
PATIENCE_SECONDS = 60


class Firefox:
    def __init__(self, stream):
        self._stream = stream
        self._read()
        self.call("NewSession")
        self.call("SetTimeouts", implicit=PATIENCE_SECONDS * 1000)

    def call(self, command, **arguments):
        message = json.dumps([0, 1, f"WebDriver:{command}", arguments]).encode()
        self._stream.write(b"%d:%s" % (len(message), message))
        self._stream.flush()
        *_, error, result = self._read()
        assert error is None, error
        return result

    def find(self, selector):
        [element] = self.call("FindElement", using="css selector", value=selector)["value"].values()
        return element

    def screenshot(self, selector):
        """As PNG, once every picture has loaded."""
        element = self.find(selector)
        loaded = "return Promise.all([...document.querySelectorAll('img[src]')].map(i => i.decode()))"
        self.call("ExecuteScript", script=loaded, args=[])
        return base64.b64decode(self.call("TakeScreenshot", id=element, full=False)["value"])

    def _read(self):
        length = b"".join(iter(lambda: self._stream.read(1).strip(b":"), b""))
        return json.loads(self._stream.read(int(length)))


@contextmanager
def open_firefox(program, profile):
    (profile / "user.js").write_text(PREFERENCES)
    command = [program, "--headless", "--marionette", "--no-remote", "--profile", profile]
    with subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL) as process:
        try:
            port, deadline = profile / "MarionetteActivePort", time.monotonic() + PATIENCE_SECONDS
            while not (port.exists() and port.read_text()):
                assert process.poll() is None and time.monotonic() < deadline, "Firefox did not start."
                time.sleep(0.05)
            address = ("127.0.0.1", int(port.read_text()))
            with (
                socket.create_connection(address, 2 * PATIENCE_SECONDS) as link,
                link.makefile("rwb") as stream,
            ):
                yield Firefox(stream)
        finally:
            process.terminate()
