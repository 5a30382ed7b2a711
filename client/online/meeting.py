"""What hosting and joining have in common: a thread that works towards a match."""

import threading
from concurrent.futures import Future, wait
from contextlib import suppress
from pathlib import Path
from typing import Any

from stavrolexo.client.match.match import Match
from stavrolexo.client.match.starting import check_new_record, start_match
from stavrolexo.client.online.friends import remember_friend
from stavrolexo.client.storage.keyfile import load_identity
from stavrolexo.client.storage.log_file import unexpected
from stavrolexo.core.problems import Problem
from stavrolexo.core.words.lexicon import Lexicon
from stavrolexo.protocol.net.transport.tcp import TcpTransport
from stavrolexo.protocol.terms import Agreement


class Meeting:
    """`match` gives the running game, or raises Problem. Once made, it never blocks."""

    def __init__(self, record: Path | None) -> None:
        check_new_record(record)
        self.identity = load_identity()
        self.match: Future[Match] = Future()
        self._record = record

    def abandon(self) -> None:
        """Give up, closing the match if it has begun after all."""
        self._close_lobby()
        self.match.add_done_callback(_close_unwanted)

    def _begin(self) -> None:
        threading.Thread(target=self._run, name="meeting", daemon=True).start()

    def _meet(self) -> tuple[Agreement, TcpTransport, Lexicon]:
        raise NotImplementedError

    def _close_lobby(self) -> None:
        raise NotImplementedError

    def _run(self) -> None:
        try:
            self.match.set_result(self._start(*self._meet()))
        except Exception as error:  # Whoever waits must hear of our own bugs too.
            self._close_lobby()
            self.match.set_exception(error if isinstance(error, Problem) else unexpected(error))

    def _start(self, agreement: Agreement, transport: TcpTransport, lexicon: Lexicon) -> Match:
        match = start_match(agreement, transport, lexicon, self._record)
        other = agreement.seat.other
        if agreement.keys[other] != self.identity.public:
            with suppress(Problem):  # Not worth a game.
                remember_friend(agreement.keys[other], agreement.names[other])
        return match


def wait_for(*futures: Future[Any], timeout_s: float | None = 0.2) -> bool:
    """Whether any is done. The usual wait is short: Windows sees Ctrl+C only between waits."""
    return bool(wait(futures, timeout_s, "FIRST_COMPLETED").done)


def _close_unwanted(match: Future[Match]) -> None:
    if not match.exception():
        threading.Thread(target=match.result().close, name="abandon").start()
