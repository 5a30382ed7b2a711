"""A record: the log as a file, and what can be verified from that file alone."""

import struct
from collections.abc import Callable, Container, Mapping
from dataclasses import dataclass, replace
from zlib import crc32

from stavrolexo.core.problems import Problem, Reason
from stavrolexo.core.rules.game import Seat
from stavrolexo.protocol.log.audit import Audit
from stavrolexo.protocol.log.chains import read_opening
from stavrolexo.protocol.log.entries import parse_entry
from stavrolexo.protocol.log.hand import Hand
from stavrolexo.protocol.log.ledger import Ledger
from stavrolexo.protocol.log.outcome import make_report, with_racks
from stavrolexo.protocol.log.report import Report, Status
from stavrolexo.protocol.wire import FRAME_BYTES_MAX

MAGIC = b"\x89Stavrolexo\r\n"
FORMAT = 1
RECORD_BYTES_MAX = 64 * 1024 * 1024
JUNK_BYTES_MAX = 4 * FRAME_BYTES_MAX  # A spoiled write, and the disk blocks around it.

_FRAME = struct.Struct(">HII")  # The entry's length and checksum, then the checksum of those two.


class BadRecord(Reason):
    NOT_A_RECORD = "record.not_a_record"
    NEWER = "record.newer"
    DAMAGED = "record.damaged"
    BAD_ENTRY = "record.bad_entry"
    REPEATED = "record.repeated"


def header(version: int = FORMAT) -> bytes:
    start = MAGIC + version.to_bytes(2)
    return start + crc32(start).to_bytes(4)


HEADER_BYTES = len(header())


def frame(entry: bytes) -> bytes:
    """The checksums only tell a torn write from a damaged one; signatures stop forgery."""
    start = struct.pack(">HI", len(entry), crc32(entry))
    return start + crc32(start).to_bytes(4) + entry


@dataclass(frozen=True)
class Contents:
    entries: tuple[bytes, ...]
    whole_bytes: int  # How much of the file they and the header take.
    is_cut_short: bool = False  # The rest is the start of a frame, zeros, or one after the other.
    has_bad_end: bool = False  # The rest is wrong, but could be one write that a crash spoiled.
    is_damaged: bool = False  # The rest is more than that.


def is_record(data: bytes) -> bool:
    """Whether `data` starts as a record does, allowing for a cut or one damaged part."""
    return bool(data) and (
        MAGIC.startswith(data[: len(MAGIC)])
        or data[len(MAGIC) :].startswith(header()[len(MAGIC) :])
    )


def split_record(data: bytes) -> Contents:
    """The whole entries at the start of `data`. Raises Problem if it is no record of ours."""
    if not is_record(data):
        raise Problem(BadRecord.NOT_A_RECORD)
    if not data.startswith(header()):
        version = int.from_bytes(data[len(MAGIC) : len(MAGIC) + 2])
        if version > FORMAT and data.startswith(header(version)):
            raise Problem(BadRecord.NEWER)
        is_cut = header().startswith(data)
        return Contents((), 0, is_cut_short=is_cut, is_damaged=not is_cut)
    entries, offset = [], HEADER_BYTES
    while entry := _entry_at(data, offset):
        entries.append(entry)
        offset += _FRAME.size + len(entry)
    return _with_rest(Contents(tuple(entries), offset), data[offset:])


def _length_at(data: bytes, offset: int) -> int | None:
    if offset + _FRAME.size > len(data):
        return None
    length, _, check = _FRAME.unpack_from(data, offset)
    return length if crc32(data[offset : offset + _FRAME.size - 4]) == check else None


def _entry_at(data: bytes, offset: int) -> bytes | None:
    length = _length_at(data, offset)
    if length is None:
        return None
    entry = data[offset + _FRAME.size : offset + _FRAME.size + length]
    return entry if data.startswith(frame(entry), offset) else None


def _with_rest(contents: Contents, rest: bytes) -> Contents:
    if not rest:
        return contents
    written = len(rest.rstrip(b"\0"))  # A file can grow before its new bytes reach the disk.
    if written > JUNK_BYTES_MAX or any(_entry_at(rest, offset) for offset in range(1, written)):
        return replace(contents, is_damaged=True)
    is_cut_short = written < _FRAME.size + (_length_at(rest, 0) or 0)
    has_bad_end = written < len(rest) or not is_cut_short
    return replace(contents, is_cut_short=is_cut_short, has_bad_end=has_bad_end)


def verify_record(
    data: bytes,
    find_words: Callable[[bytes], Container[str] | None],
    *,
    check_proofs: bool = True,
    own_secrets: Mapping[Seat, bytes] | None = None,
) -> Report:
    """Judge a record. Without `check_proofs` the costly proofs are checked only if disputed.

    `own_secrets` fill in those players' racks, and count as revealed in working out who won.
    """
    contents, ledger, damage = split_record(data), Ledger(None), None
    for number, raw in enumerate(contents.entries, 1):
        try:
            entry = parse_entry(raw)
            if number == 1:
                ledger = Ledger(find_words(read_opening(entry).terms.words_hash))
            if not ledger.add(entry, check_proof=check_proofs):
                raise Problem(BadRecord.REPEATED)
        except Problem as cause:
            damage = Problem(BadRecord.BAD_ENTRY, number=number, cause=cause)
            break
    game_id = ledger.chains.game_id
    hands = {seat: Hand(secret, game_id, seat) for seat, secret in (own_secrets or {}).items()}
    audit = Audit(ledger, prove_for=frozenset(Seat if check_proofs else ()))
    report = make_report(audit, hands.values())
    if hands and ledger.states and not report.racks:
        report = with_racks(report, ledger, hands)
    if contents.is_damaged or not _could_be_torn(contents, report):
        damage = damage or Problem(BadRecord.DAMAGED, offset=contents.whole_bytes)
    if damage and report.status is not Status.CHEATED:
        return replace(report, status=Status.DAMAGED, problem=damage, result=None)
    return replace(report, torn_bytes=len(data) - contents.whole_bytes)


def _could_be_torn(contents: Contents, report: Report) -> bool:
    """Whether a crash explains the rest. A changed byte in a game's last entries must show."""
    if contents.is_cut_short:
        return not all(report.revealed)  # Nothing is written after two reveals.
    return not (contents.has_bad_end and report.is_over)
