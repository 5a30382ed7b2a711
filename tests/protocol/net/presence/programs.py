"""Friends' programs, as far as the network goes, and a tap on their way to the relay."""

import contextlib
import secrets
import socket
import threading
from dataclasses import replace

from stavrolexo.protocol.identity import digest
from stavrolexo.protocol.net.addresses import Address
from stavrolexo.protocol.net.presence.contacts import Contact
from stavrolexo.protocol.net.presence.link import Carried
from stavrolexo.protocol.net.presence.network import FriendNetwork, Plan


class Program:
    def __init__(self, stack, *relays):
        self.key, self.doorbell = secrets.token_bytes(32), secrets.token_bytes(32)
        self.relays, self.contacts = relays, {}
        self.seen, self.carried, self.errors = {}, [], []
        self.network = None
        stack.callback(self.stop)

    def contact_for(self, other):
        return Contact(other.key, digest("test", *sorted([self.key, other.key])))

    def befriend(self, other, *, has_doorbells=True):
        for one, two in ((self, other), (other, self)):
            known = {"doorbell": two.doorbell, "knows_our_doorbell": True} if has_doorbells else {}
            one.contacts[two.key] = replace(one.contact_for(two), **known)

    def remove(self, other):
        del self.contacts[other.key]
        self.doorbell = secrets.token_bytes(32)
        self.contacts = {
            key: replace(each, knows_our_doorbell=False) for key, each in self.contacts.items()
        }

    def start(self):
        """Or, if it is running, follow the changes."""
        self.network = self.network or FriendNetwork(self.key, self._hear, self.errors.append)
        self.network.follow(Plan(tuple(self.contacts.values()), self.doorbell, self.relays))
        return self

    def stop(self):
        if self.network:
            self.network.close()
        self.network, self.seen = None, {}
        assert self.errors == []

    def sees(self, other):
        return self.seen.get(other.key)

    def has_link(self, other):
        seen = self.sees(other)
        return seen and seen.link

    def _hear(self, news):
        if isinstance(news.what, Carried):
            self.carried.append(news.what)
        else:
            self.seen[news.key] = news.what


class Tap:
    """Stands for the relay at `target`, and keeps all that one program says to it."""

    def __init__(self, stack, target):
        self.said, self._target = [], target
        listener = stack.enter_context(socket.create_server(("127.0.0.1", 0)))
        stack.callback(_shut_down, listener)
        self.address = Address(*listener.getsockname())
        threading.Thread(target=self._accept, args=[listener], daemon=True).start()

    @property
    def requests(self):
        return [bytes(each).partition(b"\n")[0] for each in self.said if each]

    def _accept(self, listener):
        with contextlib.suppress(OSError):
            while True:
                threading.Thread(
                    target=self._join, args=[listener.accept()[0]], daemon=True
                ).start()

    def _join(self, near):
        self.said.append(said := bytearray())
        with near, socket.create_connection((self._target.host, self._target.port)) as far:
            threading.Thread(target=_copy, args=[far, near, bytearray()], daemon=True).start()
            _copy(near, far, said)


def _copy(source, sink, kept):
    with contextlib.suppress(OSError):
        while data := source.recv(65536):
            kept += data
            sink.sendall(data)
    _shut_down(sink)


def _shut_down(sock):
    with contextlib.suppress(OSError):  # Only Linux allows it of a listener, and needs it.
        sock.shutdown(socket.SHUT_RDWR)
