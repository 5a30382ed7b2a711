"""Fuzz targets for entries and records: each gives a result or a Problem, and nothing else."""

from contextlib import suppress
from copy import copy
from functools import cache

from stavrolexo.core.problems import Problem
from stavrolexo.core.rules.game import Seat
from stavrolexo.protocol.log import record
from stavrolexo.protocol.log.audit import Audit
from stavrolexo.protocol.log.entries import parse_entry, sign_entry
from stavrolexo.protocol.log.ledger import Ledger
from stavrolexo.protocol.log.outcome import make_report
from stavrolexo.protocol.log.report import Status
from tests.protocol.session_pair import HOST, TOY_WORDS, SessionPair, toy_tiles


@cache
def sample_game():
    pair = SessionPair(5, tile_set=toy_tiles(5), rounds=1).replace(1)
    pair.do(HOST, "ask_pause").do(HOST, "ask_words", ("CC",)).move()
    return pair.do(HOST, "resign").settle()


def sample_entries():
    return sample_game().players[HOST].entries


def read_entry(data):
    with suppress(Problem):
        assert parse_entry(data).raw == data


def read_record(data):
    with suppress(Problem):
        report = record.verify_record(data, lambda _: TOY_WORDS, check_proofs=False)
        assert report.status is not Status.CHEATED  # Nobody can be framed without their key.


@cache
def _ledger_after(count):
    ledger = Ledger(TOY_WORDS)
    for raw in sample_entries()[:count]:
        ledger.add(parse_entry(raw), check_proof=False)
    return ledger


def _copied(value):
    """A copy of the ledger's own containers. What they hold is immutable, or is copied too."""
    if isinstance(value, tuple) and value and isinstance(value[0], list):
        return tuple(map(list, value))
    if type(value).__name__ not in {"Ledger", "Chains", "Requests"}:
        return copy(value) if isinstance(value, list | dict | set) else value
    duplicate = copy(value)
    vars(duplicate).update({name: _copied(item) for name, item in vars(value).items()})
    return duplicate


def judge_signed_act(data):
    """The first byte picks a moment and a seat; the rest is an act that this seat really signs."""
    if data:
        count, seat = data[0] // 2 % (len(sample_entries()) + 1), Seat(data[0] & 1)
        ledger = _copied(_ledger_after(count))
        body = ledger.chains.next_body(seat, data[1:], bytes(16))
        with suppress(Problem):
            ledger.add(sign_entry(body, sample_game().players[seat].seating[1]))
        assert make_report(Audit(ledger, prove_for=frozenset())).culprit in {None, seat}


def signed_act_samples():
    bodies = (parse_entry(raw).body for raw in sample_entries())
    return [bytes([2 * count + body.seat]) + body.act for count, body in enumerate(bodies)]
