"""Reading a record file, and finding our own seat in it."""

from functools import partial
from pathlib import Path

from stavrolexo.client.games.local_file import is_local_game, load_local
from stavrolexo.client.games.seats import BadSeat, SeatFile, all_seats, load_seat, seat_path
from stavrolexo.client.storage.home import read_file
from stavrolexo.client.words.wordlists import find_words
from stavrolexo.core.problems import Problem
from stavrolexo.core.rules.game import Seat
from stavrolexo.protocol.log.entries import parse_entry
from stavrolexo.protocol.log.record import RECORD_BYTES_MAX, is_record, split_record, verify_record
from stavrolexo.protocol.log.report import Report

__all__ = ["SUFFIX", "find_seat", "is_record", "read_report"]

SUFFIX = ".stavrolexo"


def read_report(
    path: Path, *, check_proofs: bool = True, own_secrets: bool = False, is_ours: bool = False
) -> Report:
    """Verify a record. With `own_secrets`, the racks that this player may know are filled in.

    A record that `is_ours` is read as resuming would read it: a torn last write is left out,
    even after the end of the game, where in anybody else's it could hide a change.
    """
    if is_local_game(path):
        return load_local(path).report
    data = read_file(path, RECORD_BYTES_MAX)
    secrets = _own_secrets(path, data) if own_secrets else None
    if is_ours or secrets:
        contents = split_record(data)
        data = data if contents.is_damaged else data[: contents.whole_bytes] or data
    verify = partial(verify_record, data, find_words, check_proofs=check_proofs)
    report = verify(own_secrets=secrets)
    if is_ours and report.awaits_secret and not own_secrets:
        # The other player can keep our secret out of the record, but we know our own rack.
        return verify(own_secrets=_own_secrets(path, data))
    return report


def find_seat(path: Path, data: bytes) -> SeatFile:
    """Our private file for the record that `path` holds as `data`, or raise Problem."""
    if entries := split_record(data).entries:
        nonce = parse_entry(entries[0]).body.game
        found = [load_seat(each) for seat in Seat if (each := seat_path(nonce, seat)).exists()]
    else:
        found = [each for each in all_seats() if _is_same_file(each.record, path)]
    if not found:
        raise Problem(BadSeat.NOT_OURS, path=path)
    # Two windows of one player hold both seats. If this record has moved, it is the missing one.
    return min(found, key=lambda each: (not _is_same_file(each.record, path), each.record.exists()))


def _is_same_file(first: Path, second: Path) -> bool:
    return first.resolve() == second.resolve()


def _own_secrets(path: Path, data: bytes) -> dict[Seat, bytes]:
    try:
        ours = find_seat(path, data)
    except Problem:
        return {}
    secrets = {ours.seat: ours.secrets.secret}
    if ours.opponent:
        secrets[ours.seat.other] = ours.opponent.secrets(ours.agreement.nonce).secret
    return secrets
