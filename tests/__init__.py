"""Whatever runs from here, and every program that it starts, keeps away from the public relay."""

import os
import sys

from stavrolexo.protocol.net.relays import DEFAULTS_VARIABLE, PUBLIC_RELAY

os.environ[DEFAULTS_VARIABLE] = ""
os.environ["STAVROLEXO_NO_LAN"] = "1"  # A window does not tell this network that it is open.


def _refuse_the_public_relay(event, arguments):
    """For code that names it outright. Python calls this before it asks the system anything."""
    if event.startswith("socket.") and PUBLIC_RELAY.host in str(arguments).lower():
        raise RuntimeError("no test may look up or dial the public relay")


sys.addaudithook(_refuse_the_public_relay)
