"""The real magic-wormhole transit relay, as a process of the test's own."""

import re
import subprocess
import sys

from stavrolexo.protocol.net.addresses import Address

TWIST = (sys.executable, "-u", "-m", "twisted", "--log-format=text")


class TransitRelay:
    """On loopback, or at `host` in the namespace that the command `inside` enters."""

    def __init__(self, stack, host="127.0.0.1", inside=()):
        self.address = Address(host, 0)
        self._inside = inside
        self._process = None
        stack.callback(self.kill)
        self.start()

    def start(self):
        """After `kill`, it comes back on the same port."""
        host, port = self.address.host, self.address.port
        command = [*self._inside, *TWIST, "transitrelay", f"--port=tcp:{port}:interface={host}"]
        self._process = subprocess.Popen(command, stdout=subprocess.PIPE, text=True)
        for line in self._process.stdout:
            if found := re.search(r"starting on (\d+)", line):
                self.address = Address(host, int(found[1]))
                return
        raise AssertionError("the relay did not start")

    def kill(self):
        if self._process:
            with self._process as process:
                process.kill()
            self._process = None
