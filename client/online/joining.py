"""Joining a friend's game."""

from concurrent.futures import Future
from dataclasses import dataclass
from enum import Enum, auto
from pathlib import Path

from stavrolexo.client.online.friends import Recognition, recognise
from stavrolexo.client.online.meeting import Meeting, wait_for
from stavrolexo.client.words.wordlists import find_words, keep_words
from stavrolexo.core.problems import Problem
from stavrolexo.core.rules.game import Seat
from stavrolexo.core.words.lexicon import BadLexicon, Lexicon
from stavrolexo.protocol.net.invite import Target
from stavrolexo.protocol.net.lobby.guest_lobby import GuestLobby
from stavrolexo.protocol.net.transport.tcp import TcpTransport
from stavrolexo.protocol.net.trouble import BadOffer
from stavrolexo.protocol.terms import Agreement, Terms


class JoinStep(Enum):
    DIALLING = auto()
    KNOCKING = auto()  # The host has yet to accept us.
    CHOOSING = auto()  # We have yet to accept the offer.
    FETCHING = auto()
    SITTING = auto()


@dataclass(frozen=True)
class Proposal:
    """The host's offer, as the guest needs to see it."""

    name: str
    key: bytes
    recognition: Recognition
    terms: Terms
    has_words: bool  # If not, agreeing fetches the host's list.
    words_differ: bool  # From the list that the guest asked for.


@dataclass(frozen=True)
class JoinOptions:
    """`words` is a list of the guest's own, which saves fetching an equal one.

    With `lan`, a code is looked for on the local network as well as at the target's relays.
    """

    name: str
    record: Path | None = None
    words: Lexicon | None = None
    lan: bool = True


class Joining(Meeting):
    """Dials at once."""

    def __init__(self, target: Target, options: JoinOptions) -> None:
        super().__init__(options.record)
        self.target = target
        self.options = options
        self.proposal: Future[Proposal] = Future()  # Stays open if joining fails before it.
        self._agreed: Future[None] = Future()
        self._lobby = GuestLobby(self.identity, options.name, target, lan=options.lan)
        self._begin()

    @property
    def step(self) -> JoinStep:
        if not self.proposal.done():
            return JoinStep.KNOCKING if self._lobby.is_connected else JoinStep.DIALLING
        if not self._agreed.done():
            return JoinStep.CHOOSING
        has_words = self.proposal.result().has_words or self._lobby.words.done()
        return JoinStep.SITTING if has_words else JoinStep.FETCHING

    @property
    def words_fraction(self) -> float:
        return self._lobby.words_fraction

    def agree(self) -> None:
        if not self._agreed.done():
            self._agreed.set_result(None)

    def _meet(self) -> tuple[Agreement, TcpTransport, Lexicon]:
        offer = self._lobby.offered.result()
        terms, name, key = offer.terms, offer.names[Seat.HOST], offer.keys[Seat.HOST]
        own = self.options.words
        lexicon = own if own and own.digest == terms.words_hash else find_words(terms.words_hash)
        recognition = recognise(key, name, self.identity.public)
        differ = lexicon is None or own not in (None, lexicon)
        self.proposal.set_result(
            Proposal(name, key, recognition, terms, lexicon is not None, differ)
        )
        wait_for(self._agreed, self._lobby.seated, timeout_s=None)
        if self._lobby.seated.done():
            self._lobby.seated.result()  # The host has gone, and this says how.
        if lexicon is None:
            lexicon = self._fetch_words(terms)
        keep_words(lexicon)
        self._lobby.sit()
        return *self._lobby.seated.result(), lexicon

    def _fetch_words(self, terms: Terms) -> Lexicon:
        self._lobby.fetch_words()
        data = self._lobby.words.result()
        try:
            lexicon = Lexicon.from_bytes(data)
        except Problem as problem:
            if problem.reason is BadLexicon.NEWER:
                raise
            raise Problem(BadOffer.WORDS_DIFFER) from None
        if lexicon.digest != terms.words_hash:
            raise Problem(BadOffer.WORDS_DIFFER)
        return lexicon

    def _close_lobby(self) -> None:
        self._lobby.close()
