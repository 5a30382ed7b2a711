"""Starting a game against a person, and carrying on a stored one."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Protocol

from stavrolexo.client.games import library
from stavrolexo.client.games.saved import SavedGame, check_new_record
from stavrolexo.client.games.seats import BadSeat
from stavrolexo.client.match.match import Match
from stavrolexo.client.storage.keyfile import load_identity
from stavrolexo.client.words.wordlists import find_words, keep_words
from stavrolexo.core.problems import Problem
from stavrolexo.core.words.lexicon import Lexicon
from stavrolexo.protocol.identity import Identity
from stavrolexo.protocol.terms import Agreement, Terms
from stavrolexo.protocol.transport import Transport

__all__ = ["SavedGame", "check_new_record", "open_saved", "resume_match", "start_match"]


def start_match(
    agreement: Agreement, transport: Transport, lexicon: Lexicon, record: Path | None = None
) -> Match:
    """From here on the match owns `transport`, and closes it even if it cannot start."""
    with closed_on_failure(transport):
        keep_words(lexicon)
        saved = SavedGame.create(agreement, record, transport.route)
        with closed_on_failure(saved):
            return Match(saved, transport, lexicon, load_identity())


def open_saved(record: Path | None) -> SavedGame:
    """Take hold of a stored game; with no `record`, the latest that is unfinished."""
    return SavedGame.reopen(record or latest_game())


def latest_game() -> Path:
    """The file of the latest game that is unfinished, signed or local."""
    record = library.latest_unfinished()
    if record is None:
        raise Problem(BadSeat.NOTHING_TO_RESUME)
    return record


def resume_match(saved: SavedGame, transport: Transport, keeps_time: bool = True) -> Match:
    with closed_on_failure(transport), closed_on_failure(saved):
        return Match(saved, transport, words_of(saved), identity_of(saved), keeps_time=keeps_time)


def words_of(saved: SavedGame) -> Lexicon:
    return words_in(saved.agreement.terms)


def words_in(terms: Terms) -> Lexicon:
    lexicon = find_words(terms.words_hash)
    if lexicon is None:
        raise Problem(BadSeat.NO_WORDS, name=terms.words_name)
    return lexicon


def identity_of(saved: SavedGame) -> Identity:
    identity, agreed = load_identity(), saved.agreement
    if identity.public != agreed.keys[agreed.seat]:
        raise Problem(BadSeat.OTHER_IDENTITY)
    return identity


class Closable(Protocol):
    def close(self) -> None: ...


@contextmanager
def closed_on_failure(held: Closable) -> Iterator[None]:
    try:
        yield
    except BaseException:
        held.close()
        raise
