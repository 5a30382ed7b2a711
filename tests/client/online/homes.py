"""Two homes, each behind a router that lets nobody in, and a relay between: all in namespaces."""

from tests.client.online.players import Namespace
from tests.protocol.net.transit import TransitRelay

RELAY_HOST = "198.51.100.1"


class Home:
    """`enter` is the command that runs another on its computer. All homes use 192.168.1.x."""

    def __init__(self, stack, internet, number):
        self.router = Namespace(stack, beside=internet)
        self.computer = Namespace(stack, beside=internet)
        self.enter = self.computer.enter
        self._wan, self._street = f"wan{number}", f"100.64.{number}"
        self._outside = 2
        internet.wire_to(self.router, self._wan, f"{self._street}.1", f"{self._street}.2")
        self.router.wire_to(self.computer, "lan", "192.168.1.1", "192.168.1.5")
        self.computer.run("ip route add default via 192.168.1.1")
        self.router.forward()
        for line in (
            f"ip route add default via {self._street}.1",
            "nft add table ip home",
            "nft add chain ip home out { type nat hook postrouting priority 100 ; }",
            f"nft add rule ip home out oifname {self._wan} masquerade",
            "nft add chain ip home in { type filter hook input priority 0 ; }",
            f"nft add rule ip home in iifname {self._wan} drop",
        ):
            self.router.run(line)

    def change_address(self):
        """As a provider does overnight: every connection dies, and neither end is told."""
        self._outside += 1
        self.router.run(f"ip address flush dev {self._wan}")
        self.router.run(f"ip address add {self._street}.{self._outside}/24 dev {self._wan}")
        self.router.run(f"ip route add default via {self._street}.1")


class TwoHomes:
    def __init__(self, stack):
        self.internet = Namespace(stack)
        self.internet.run(f"ip address add {RELAY_HOST}/32 dev lo")
        self.internet.forward()
        self.one, self.other = (Home(stack, self.internet, number) for number in (1, 2))
        self.relay = TransitRelay(stack, RELAY_HOST, self.internet.enter)
