"""How a friend can reach our listening port: nearby, and through the router if we ask it."""

import secrets

from stavrolexo.protocol.net.addresses import Address
from stavrolexo.protocol.net.interfaces import reachable_at
from stavrolexo.protocol.net.invite import SECRET_BYTES, write_invite
from stavrolexo.protocol.net.router.port import RouterPort


class Reach:
    """It lasts through the lobby and the game: a friend who drops comes back the same way."""

    def __init__(self, key: bytes, listening: tuple[Address, ...]) -> None:
        self.listening = listening
        self.nearby = reachable_at(listening)
        self.router: RouterPort | None = None
        self.relays: tuple[Address, ...] = ()  # For the invite to name, with `secret`.
        self.secret = secrets.token_bytes(SECRET_BYTES)
        self._key = key

    @property
    def outside(self) -> Address | None:
        """Where the router forwards from, once it does."""
        opened = self.router.opened if self.router else None
        return opened.result() if opened and opened.done() and not opened.exception() else None

    @property
    def addresses(self) -> tuple[Address, ...]:
        return (self.outside, *self.nearby) if self.outside else self.nearby

    @property
    def invite(self) -> str:
        return write_invite(self._key, self.addresses, self.relays, self.secret)

    def look_again(self) -> None:
        """The player may have joined a network, or started a VPN, since we last looked."""
        self.nearby = reachable_at(self.listening)

    def open_router(self) -> RouterPort:
        if not self.router or (self.router.opened.done() and not self.outside):
            self.router = RouterPort(self.listening[0].port)
        return self.router

    def close(self) -> None:
        if self.router:
            self.router.close()
