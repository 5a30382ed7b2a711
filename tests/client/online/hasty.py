"""`stavrolexo` for tests of the network: no engine, short proofs, and little patience.

test_processes.py and test_old_peer.py play their games with the command as it is.
"""

import sys
from functools import partial

from stavrolexo.client.cli import bot
from stavrolexo.client.cli.main import main
from stavrolexo.client.online import hosting
from stavrolexo.protocol.net.link import channel
from stavrolexo.protocol.net.lobby import guest_lobby
from tests.client.matches import QuickComputer

ROUNDS = 2
SILENCE_MS = 3_000


def hurry(patch=setattr):
    patch(bot, "Computer", QuickComputer)
    patch(hosting, "Terms", partial(hosting.Terms, rounds=ROUNDS))
    patch(guest_lobby, "NETWORK_ROUNDS", ROUNDS)
    patch(channel, "HEARTBEAT_MS", 1_000)
    patch(channel, "SILENCE_MS", SILENCE_MS)


if __name__ == "__main__":
    hurry()
    sys.exit(main())
