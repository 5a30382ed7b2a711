"""`stavrolexo verify`: check a record from its first byte to its last."""

from argparse import ArgumentParser, Namespace
from pathlib import Path

from stavrolexo.client.cli.options import add_json, print_json
from stavrolexo.client.storage.home import read_file
from stavrolexo.client.text.texts import Texts
from stavrolexo.client.text.verdict import EXIT_CODES, describe, describe_score
from stavrolexo.client.words.wordlists import find_words, open_words
from stavrolexo.core.words.lexicon import Lexicon
from stavrolexo.protocol.log.record import RECORD_BYTES_MAX, verify_record
from stavrolexo.protocol.log.report import Report
from stavrolexo.protocol.terms import NETWORK_ROUNDS


def add_arguments(parser: ArgumentParser, texts: Texts) -> None:
    parser.add_argument("record", metavar="RECORD", type=Path, help=texts("cli.verify.record"))
    add_json(parser, texts)


def run(args: Namespace, texts: Texts) -> int:
    data = read_file(args.record, RECORD_BYTES_MAX)
    offered = open_words(args.words) if args.words else None

    def words(digest: bytes) -> Lexicon | None:
        return offered if offered and offered.digest == digest else find_words(digest)

    report = verify_record(data, words)
    if args.json:
        print_json(_as_json(report, texts))
    else:
        if report.game:
            print(describe_score(report, texts))
        print(describe(report, texts))
        if report.terms and report.terms.rounds < NETWORK_ROUNDS:
            print(texts("verdict.few_rounds", rounds=report.terms.rounds, usual=NETWORK_ROUNDS))
    return EXIT_CODES[report.status]


def _as_json(report: Report, texts: Texts) -> dict[str, object]:
    return {
        "status": report.status,
        "scores": report.scores,
        "turns": report.turns,
        "game_id": report.game_id,
        "names": report.names,
        "culprit": None if report.culprit is None else report.culprit.name.lower(),
        "reason": report.problem and report.problem.reason.code,
        "words_checked": report.words_checked,
        "proof_rounds": report.terms and report.terms.rounds,
        "message": describe(report, texts),
    }
