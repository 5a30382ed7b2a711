"""Waiting for a friend."""

from dataclasses import dataclass
from pathlib import Path

from stavrolexo.client.online.friends import is_blocked
from stavrolexo.client.online.meeting import Meeting
from stavrolexo.client.words.wordlists import keep_words
from stavrolexo.core.problems import Problem
from stavrolexo.core.rules.tiles import TileSet
from stavrolexo.core.words.lexicon import Lexicon
from stavrolexo.protocol.net.addresses import DEFAULT_PORT, Address
from stavrolexo.protocol.net.code import new_code
from stavrolexo.protocol.net.discovery.announcement import KIND, Announcement
from stavrolexo.protocol.net.discovery.mdns import Announcer
from stavrolexo.protocol.net.link.listener import EVERYWHERE, listen
from stavrolexo.protocol.net.lobby.host_lobby import Caller, HostLobby
from stavrolexo.protocol.net.lobby.offers import GameOffer
from stavrolexo.protocol.net.transport.tcp import TcpTransport
from stavrolexo.protocol.terms import Agreement, Terms

SPARE_PORTS = 9  # A second game on one computer takes the next port.


@dataclass(frozen=True)
class HostOptions:
    """How to host, whatever the game. No `port` means the usual one, or the next that is free.

    A game for `guest_key` is announced to nobody, and takes that guest alone, unasked.
    """

    name: str
    port: int | None = None
    bind: str = EVERYWHERE
    lan: bool = True
    record: Path | None = None
    accepts_anyone: bool = False
    relays: tuple[Address, ...] = ()
    has_code: bool = False
    guest_key: bytes | None = None


class Hosting(Meeting):
    """Listens from the moment it is made, or raises Problem."""

    def __init__(
        self, options: HostOptions, tile_set: TileSet, lexicon: Lexicon, turn_seconds: int | None
    ) -> None:
        super().__init__(options.record)
        keep_words(lexicon)
        self.terms = Terms(tile_set, lexicon.name, lexicon.digest, turn_seconds)
        self.last_left: tuple[Caller | None, Problem] | None = None  # Who went, and why.
        self._lexicon = lexicon
        offer = GameOffer(options.name, self.terms, lexicon.to_bytes(), options.bind, options.lan)
        self.words_size = len(offer.words)
        self.is_announced = options.lan and not options.guest_key
        usual_ports = range(DEFAULT_PORT, DEFAULT_PORT + SPARE_PORTS + 1)
        sockets = listen(options.bind, usual_ports if options.port is None else [options.port])
        self.lobby = HostLobby(
            self.identity,
            offer,
            sockets,
            accepts_anyone=options.accepts_anyone,
            on_left=self._note_leaving,
            guest_key=options.guest_key,
            is_blocked=is_blocked,
        )
        self.reach = self.lobby.reach
        self._announcement = Announcement(options.name, tile_set.name, turn_seconds)
        self._announcer: Announcer | None = None
        self.has_code = options.has_code
        self.lobby.use_relays(options.relays)
        if options.has_code:
            self.change_code()
        if self.is_announced:
            text = self._announcement.to_text(self.lobby.code)
            self._announcer = Announcer(KIND, self.lobby.label, self.lobby.listening, text)
        self._begin()

    def change_code(self) -> None:
        """Only ever at the player's word: every new code gives a guesser new tries."""
        self.lobby.use_code(code := new_code())
        self.last_left = None
        if self._announcer:
            self._announcer.text = self._announcement.to_text(code)

    def _note_leaving(self, caller: Caller | None, problem: Problem) -> None:
        self.last_left = caller, problem

    def _meet(self) -> tuple[Agreement, TcpTransport, Lexicon]:
        try:
            agreement, transport = self.lobby.seated.result()
        finally:
            if self._announcer:
                self._announcer.close()
        return agreement, transport, self._lexicon

    def _close_lobby(self) -> None:
        self.lobby.close()
