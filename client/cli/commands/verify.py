"""`stavrolexo verify`: check a record from its first byte to its last."""

from argparse import ArgumentParser, Namespace
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from stavrolexo.client.cli.options import add_json, print_json
from stavrolexo.client.games.local_file import is_local_game, load_local
from stavrolexo.client.online.friends import Standing, key_code, recognise
from stavrolexo.client.storage.home import home, read_file
from stavrolexo.client.storage.keyfile import load_identity
from stavrolexo.client.text.texts import Texts
from stavrolexo.client.text.verdict import EXIT_CODES, describe, describe_score
from stavrolexo.client.words.wordlists import find_words, open_words
from stavrolexo.core.problems import Problem
from stavrolexo.core.rules.game import Seat
from stavrolexo.core.words.lexicon import Lexicon
from stavrolexo.protocol.log.record import RECORD_BYTES_MAX, verify_record
from stavrolexo.protocol.log.report import Report
from stavrolexo.protocol.terms import NETWORK_ROUNDS, RULES

_OWNERS = {Standing.OURSELVES: "you", Standing.NEW: "unknown", Standing.NEW_KEY: "namesake"}


@dataclass(frozen=True)
class _Signer:
    """A record proves only what keys signed: anyone can make a key, and give it any name."""

    name: str
    code: str
    owner: str  # "you", "friend", "unknown", or "namesake": unknown, but with a friend's name.
    known_as: str


def add_arguments(parser: ArgumentParser, texts: Texts) -> None:
    parser.add_argument("record", metavar="RECORD", type=Path, help=texts("cli.verify.record"))
    add_json(parser, texts)


def run(args: Namespace, texts: Texts) -> int:
    report = load_local(args.record).report if is_local_game(args.record) else _verify(args)
    signers = _signers(report)
    verdict = describe(report, texts)
    owners = {signer.owner for signer in signers}
    if "you" not in owners and owners - {"friend"}:
        verdict = f"{verdict} {texts('verdict.key.caution')}"
    if args.json:
        print_json(_as_json(report, signers, verdict))
        return EXIT_CODES[report.status]
    if report.game:
        print(describe_score(report, texts))
    print(verdict)
    for signer in signers:
        owner = texts(f"verdict.key.{signer.owner}", known_as=signer.known_as)
        print(texts("verdict.key.line", name=signer.name, code=signer.code, owner=owner))
    if signers and report.terms and report.terms.rounds < NETWORK_ROUNDS:
        print(texts("verdict.few_rounds", rounds=report.terms.rounds, usual=NETWORK_ROUNDS))
    if signers and report.terms and report.terms.rules == RULES:
        print(texts("verdict.first_rules", rules=RULES))
    return EXIT_CODES[report.status]


def _verify(args: Namespace) -> Report:
    data = read_file(args.record, RECORD_BYTES_MAX)
    offered = open_words(args.words) if args.words else None

    def words(digest: bytes) -> Lexicon | None:
        return offered if offered and offered.digest == digest else find_words(digest)

    return verify_record(data, words)


def _signers(report: Report) -> list[_Signer]:
    """Nobody, until both have signed an opening: the host's alone can name any guest."""
    if not report.game_id:
        return []
    own_key, signers = _own_key(), []
    for key, name in zip(report.keys, report.names, strict=True):
        known = recognise(key, name, own_key)
        owner = _OWNERS.get(known.standing, "friend")
        signers.append(_Signer(name, key_code(key), owner, known.known_as))
    return signers


def _own_key() -> bytes:
    """Checking a record must not make a key, nor fail for the lack of one."""
    with suppress(Problem):
        if (home() / "identity.json").exists():
            return load_identity().public
    return b""


def _as_json(report: Report, signers: list[_Signer], verdict: str) -> dict[str, object]:
    def named(seat: Seat | None) -> str | None:
        return None if seat is None else seat.name.lower()

    return {
        "status": report.status,
        "scores": report.scores,
        "turns": report.turns,
        "game_id": report.game_id,
        "names": report.names,
        "keys": [
            {"code": each.code, "owner": each.owner, "known_as": each.known_as or None}
            for each in signers
        ],
        "winner": named(report.winner),
        "culprit": named(report.culprit),
        "reason": report.problem and report.problem.reason.code,
        "claimants": [named(seat) for seat in report.claimants],
        "owed_by": named(report.owed_by),
        "disputed_by": named(report.disputed_by),
        "charged": [named(seat) for seat in report.charged],
        "words_checked": report.words_checked,
        "proof_rounds": report.terms and report.terms.rounds,
        "rules": report.terms and report.terms.rules,
        "torn_bytes": report.torn_bytes,
        "message": verdict,
    }
