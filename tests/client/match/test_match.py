import errno
import json
import os
import shutil
import sys

import pytest

from stavrolexo.client.games import library
from stavrolexo.client.games.records import read_report
from stavrolexo.client.games.saved import BadRecordPath, check_new_record
from stavrolexo.client.games.seats import BadSeat, all_seats, delete_game
from stavrolexo.client.match import runner
from stavrolexo.client.match.starting import open_saved, resume_match
from stavrolexo.client.storage.home import FileTrouble
from stavrolexo.client.storage.keyfile import load_identity
from stavrolexo.core.problems import Problem
from stavrolexo.core.rules.game import Seat, TurnKind
from stavrolexo.core.rules.view import Pass
from stavrolexo.protocol.features import FEATURES
from stavrolexo.protocol.log.record import BadRecord
from stavrolexo.protocol.log.report import Status
from tests.client.matches import MemoryTransport, eventually, linked_matches, mover, take_turn
from tests.commands import run


def refusal(call, *args):
    with pytest.raises(Problem) as caught:
        call(*args)
    return caught.value.reason


def finish(matches):
    while match := mover(matches):
        take_turn(match)
    eventually(lambda: all(match.snapshot.is_settled for match in matches))
    return [read_report(match.snapshot.record).status for match in matches]


def reopen(matches, seat, record=None):
    transport = MemoryTransport()
    matches[seat] = resume_match(open_saved(record or matches[seat].snapshot.record), transport)
    transport.join(matches[seat.other].transport)


def test_a_whole_game_is_written_as_it_goes_and_the_command_verifies_it(matches):
    first = mover(matches)
    take_turn(first, Pass(first.snapshot.rack[:2]))
    unfinished = run("verify", first.snapshot.record, "--json")
    assert (unfinished.code, unfinished.json["status"]) == (3, "unfinished")
    assert finish(matches) == [Status.VERIFIED] * 2
    outcome, report = run("verify", first.snapshot.record, "--json"), first.snapshot.report
    assert (outcome.code, outcome.json["status"]) == (0, "verified")
    assert (outcome.json["scores"], outcome.json["turns"]) == (list(report.scores), report.turns)
    assert "2 rounds, not 64" in run("verify", first.snapshot.record).out


def test_verify_tells_a_damaged_record_from_a_file_that_is_none(matches, tmp_path):
    data, path = bytearray(matches[0].snapshot.record.read_bytes()), tmp_path / "copy"
    data[200] ^= 1
    path.write_bytes(data)
    outcome = run("verify", path, "--json")
    assert (outcome.code, outcome.json["status"]) == (1, "damaged")
    path.write_text("Dear diary")
    assert [run("verify", each).code for each in (path, tmp_path, tmp_path / "none")] == [2] * 3


def test_a_record_holds_no_secret_and_the_private_files_are_the_owners_alone(matches, home):
    for seat_file in all_seats():
        assert seat_file.secrets.secret not in seat_file.record.read_bytes()
        for path in (seat_file.path, home / "identity.json"):
            assert sys.platform == "win32" or path.stat().st_mode & 0o077 == 0


def test_own_secrets_open_only_our_own_rack(matches):
    host = matches[Seat.HOST].snapshot
    assert read_report(host.record).racks == ()
    assert read_report(host.record, own_secrets=True).racks == ((host.rack, ""),)


def test_the_turn_is_lost_on_the_real_clock():
    matches = linked_matches(turn_seconds=1)
    try:
        eventually(lambda: all(match.snapshot.game.turns for match in matches))
        assert {match.snapshot.game.turns[0].kind for match in matches} == {TurnKind.TIMEOUT}
    finally:
        for match in matches:
            match.close()


def test_a_game_that_is_open_cannot_be_opened_or_deleted_again(matches):
    record = matches[0].snapshot.record
    assert refusal(open_saved, record) is refusal(delete_game, record) is BadSeat.IN_USE
    assert refusal(check_new_record, record) is BadRecordPath.TAKEN


@pytest.mark.parametrize("seat", Seat)
@pytest.mark.parametrize("keep", [0.999, 0.5, 0.0])
def test_a_record_with_a_torn_end_resumes_even_from_a_new_place(matches, seat, keep, tmp_path):
    take_turn(mover(matches))
    mover(matches)
    matches[seat].close()
    record = matches[seat].snapshot.record
    os.truncate(record, 5 + int((record.stat().st_size - 5) * keep))
    reopen(matches, seat, record.replace(tmp_path / "moved") if keep else record)
    assert finish(matches) == [Status.VERIFIED] * 2


def test_a_record_damaged_further_in_is_left_as_it_is(matches):
    matches[0].close()
    record = matches[0].snapshot.record
    data = bytearray(record.read_bytes())
    data[len(data) // 2] ^= 1
    record.write_bytes(data)
    assert (refusal(open_saved, record), record.read_bytes()) == (BadRecord.DAMAGED, data)


def test_a_game_resumes_after_the_whole_folder_has_moved(matches, home, tmp_path, monkeypatch):
    for match in matches:
        match.close()
    moved = shutil.move(home, tmp_path / "Ο φάκελός μου")
    monkeypatch.setenv("STAVROLEXO_HOME", str(moved))
    assert [seat_file.record.exists() for seat_file in all_seats()] == [True, True]


def test_someone_elses_record_cannot_be_resumed(matches, tmp_path, monkeypatch):
    monkeypatch.setenv("STAVROLEXO_HOME", str(tmp_path / "other"))
    assert refusal(open_saved, matches[0].snapshot.record) is BadSeat.NOT_OURS


def test_only_the_same_key_can_resume(matches, home):
    matches[0].close()
    (home / "identity.json").unlink()
    saved = open_saved(matches[0].snapshot.record)
    assert refusal(resume_match, saved, MemoryTransport()) is BadSeat.OTHER_IDENTITY


def test_files_from_a_newer_version_ask_for_an_update(matches, home):
    matches[0].close()
    for path in [home / "identity.json", *(home / "seats").glob("*host.json")]:
        path.write_text(json.dumps({"format": 2}))
    assert (
        refusal(load_identity)
        is refusal(open_saved, matches[0].snapshot.record)
        is FileTrouble.NEWER
    )


def test_a_full_disk_is_reported_and_nothing_unsaved_is_sent(matches, monkeypatch):
    def full(_):
        raise OSError(errno.ENOSPC, "No space left on device")

    first = mover(matches)
    second = matches[first.snapshot.seat.other]
    with monkeypatch.context() as patch:
        patch.setattr(os, "fsync", full)
        take_turn(first)
        first.say("this waits in line behind the move")
        problem = eventually(lambda: first.snapshot.chat and first.snapshot.problem)
        assert (problem.reason, problem.details["cause"]) == (
            FileTrouble.UNWRITABLE,
            "No space left on device",
        )
        assert (second.snapshot.game.turns, second.snapshot.chat) == ((), ())
    assert finish(matches) == [Status.VERIFIED] * 2


def test_chat_is_cleaned_and_waits_for_the_line(matches):
    host, guest = matches
    host.transport.drop()
    eventually(lambda: not host.snapshot.is_connected)
    host.say("γεια\0 <b>σου</b>\n" + "!" * 10_000)
    eventually(lambda: host.snapshot.chat)
    host.transport.join(guest.transport)
    (transport,) = eventually(lambda: guest.snapshot.chat)
    assert (transport.seat, transport.text[:17], len(transport.text)) == (
        Seat.HOST,
        "γεια <b>σου</b> !",
        300,
    )


def test_a_broken_message_drops_the_line_and_says_why(matches):
    host, guest = matches
    host.transport.send(b"\xdd\x7f\xff\xff\xff")
    eventually(lambda: not guest.snapshot.is_connected)
    assert guest.snapshot.problem.reason.code == "malformed"
    host.transport.join(guest.transport)
    assert finish(matches) == [Status.VERIFIED] * 2


@pytest.mark.parametrize("loses_the_answer", [False, True])
def test_a_rematch_is_a_new_game_on_the_same_line(matches, loses_the_answer):
    host, guest = matches
    host.resign()
    eventually(lambda: all(match.snapshot.is_settled for match in matches))
    old = host.snapshot.record
    host.ask_rematch()
    eventually(lambda: guest.snapshot.rematch_asked_by is Seat.HOST)
    if loses_the_answer:
        guest.transport.far_end = None
    guest.ask_rematch()
    eventually(lambda: guest.snapshot.game_number == 2)
    if loses_the_answer:
        host.transport.join(guest.transport)
    eventually(lambda: host.snapshot.game_number == 2)
    assert finish(matches) == [Status.VERIFIED] * 2
    assert host.snapshot.series == guest.snapshot.series
    assert host.snapshot.series[Seat.GUEST] >= 1
    assert read_report(old).game_id != host.snapshot.report.game_id


def test_a_rematch_can_be_declined_and_asked_for_again(matches):
    host, guest = matches
    host.transport.join(guest.transport, FEATURES)
    host.resign()
    eventually(lambda: all(match.snapshot.is_settled for match in matches))
    host.ask_rematch()
    eventually(lambda: guest.snapshot.rematch_asked_by is Seat.HOST)
    guest.decline_rematch()
    eventually(lambda: host.snapshot.is_rematch_declined)
    assert [match.snapshot.rematch_asked_by for match in matches] == [None, None]
    guest.ask_rematch()
    host.ask_rematch()
    eventually(lambda: all(match.snapshot.game_number == 2 for match in matches))
    assert not host.snapshot.is_rematch_declined


def test_a_program_without_the_feature_is_not_sent_the_no(matches):
    host, guest = matches
    host.resign()
    eventually(lambda: all(match.snapshot.is_settled for match in matches))
    host.ask_rematch()
    eventually(lambda: guest.snapshot.rematch_asked_by is Seat.HOST)
    guest.decline_rematch()
    guest.say("bye")
    eventually(lambda: host.snapshot.chat)
    assert (guest.snapshot.rematch_asked_by, host.snapshot.rematch_asked_by) == (None, Seat.HOST)


def test_resigning_off_turn_and_leaving_at_once_leaves_nothing_to_check(matches, monkeypatch):
    monkeypatch.setattr(runner, "LAST_WORDS_MS", 60_000)
    waiting = matches[mover(matches).snapshot.seat.other]
    waiting.resign()
    waiting.close()
    assert read_report(waiting.snapshot.record).status is Status.VERIFIED


def test_the_chat_outlives_the_window_and_what_was_not_sent_goes_once(matches):
    host, guest = matches
    guest.say("καλημέρα 😀")
    eventually(lambda: host.snapshot.chat)
    host.transport.drop()
    eventually(lambda: not host.snapshot.is_connected)
    host.say("later")
    host.close()
    assert [line.is_waiting for line in host.snapshot.chat] == [False, True]
    assert sum(entry.has_unsent_chat for entry in library.unfinished()) == 1
    for count in (2, 3):
        reopen(matches, Seat.HOST)
        matches[Seat.HOST].say(str(count))
        eventually(lambda count=count: guest.snapshot.chat[-1].text == str(count))
        matches[Seat.HOST].close()
    assert [line.text for line in guest.snapshot.chat] == ["καλημέρα 😀", "later", "2", "3"]
    assert matches[Seat.HOST].snapshot.chat == guest.snapshot.chat


def test_damaged_notes_hold_up_no_game_and_go_with_it(matches, home):
    matches[0].say("hello")
    matches[0].close()
    (notes,) = (home / "seats").glob("*host.notes")
    notes.write_bytes(b'{"format": 1, "has_help": false, "chat": [[9]]}')
    reopen(matches, Seat.HOST)
    matches[0].close()
    assert matches[0].snapshot.chat == ()
    library.delete(matches[0].snapshot.record)
    assert list((home / "seats").glob("*host*")) == []
