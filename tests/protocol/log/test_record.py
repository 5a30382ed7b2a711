from dataclasses import replace
from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from stavrolexo.core.problems import Problem
from stavrolexo.protocol.faults import Unproven
from stavrolexo.protocol.log import record
from stavrolexo.protocol.log.record import BadRecord, frame, header, split_record
from stavrolexo.protocol.log.report import Status
from tests.fuzz import log as fuzz
from tests.protocol.session_pair import HOST, TOY_WORDS


@pytest.fixture(scope="module")
def entries():
    return fuzz.sample_entries()


@pytest.fixture(scope="module")
def whole():
    return fuzz.sample_game().players[HOST].record


def verify(data, words=TOY_WORDS):
    return record.verify_record(data, lambda _: words, check_proofs=False)


def framed(entries):
    return header() + b"".join(map(frame, entries))


def changed(data, offset, mask=1):
    return data[:offset] + bytes([data[offset] ^ mask]) + data[offset + 1 :]


def test_any_changed_byte_is_noticed(whole):
    assert verify(whole).status is Status.VERIFIED
    rng = Random(0)
    for offset in [*range(60), *range(60, len(whole), 11)]:
        contents = split_record(changed(whole, offset, rng.randrange(1, 256)))
        assert contents.is_damaged or contents.has_bad_end
    for offset in [*range(40), *rng.sample(range(len(whole)), 20), len(whole) - 1]:
        assert verify(changed(whole, offset)).status is Status.DAMAGED


def test_a_change_with_mended_checksums_is_caught_by_the_signatures(entries):
    rng = Random(0)
    for index, entry in enumerate(entries):
        for offset in (0, rng.randrange(len(entry)), len(entry) - 1):
            edited = [*entries[:index], changed(entry, offset), *entries[index + 1 :]]
            assert verify(framed(edited)).status is Status.DAMAGED


def test_a_removed_or_repeated_entry_frames_nobody(entries):
    for index in range(len(entries)):
        for edited in (
            entries[:index] + entries[index + 1 :],
            entries[: index + 1] + entries[index:],
        ):
            assert verify(framed(edited)).status in {Status.DAMAGED, Status.UNAUDITED}


def test_a_gap_is_named(entries):
    problem = verify(framed(entries[:4] + entries[5:])).problem
    assert (problem.details["number"], problem.details["cause"].reason) == (
        5,
        Unproven.OUT_OF_ORDER,
    )


def test_a_record_cut_short_looks_unfinished(whole):
    statuses = [
        verify(whole[:size]).status for size in (1, 19, 25, len(whole) // 2, len(whole) - 1)
    ]
    assert statuses == [Status.UNFINISHED] * 4 + [Status.UNAUDITED]


@pytest.mark.parametrize("extra", [b"\n", bytes(500)])
def test_bytes_after_a_finished_game_are_damage(whole, extra):
    assert verify(whole + extra).status is Status.DAMAGED


def test_a_spoiled_last_write_is_told_from_damage_further_in(entries, whole):
    torn = split_record(whole[:-20] + bytes(20))
    assert (torn.entries, torn.has_bad_end, torn.is_damaged) == (tuple(entries[:-1]), True, False)
    assert split_record(changed(whole, len(whole) // 2)).is_damaged


@pytest.mark.parametrize(
    ("data", "reason"),
    [
        (b"", BadRecord.NOT_A_RECORD),
        (b"#player1", BadRecord.NOT_A_RECORD),
        (header(2), BadRecord.NEWER),
    ],
)
def test_another_kind_of_file_is_named(data, reason):
    with pytest.raises(Problem) as caught:
        verify(data)
    assert caught.value.reason is reason


def test_a_record_verifies_without_its_word_list_and_says_so(whole):
    report = verify(whole, None)
    assert (report.status, report.words_checked) == (Status.VERIFIED, False)


def spliced(draw, samples):
    sample = draw(st.sampled_from(samples))
    start = draw(st.integers(0, len(sample)))
    return sample[:start] + draw(st.binary(max_size=4)) + sample[start + draw(st.integers(0, 4)) :]


@given(st.data())
def test_a_fuzzed_entry_or_record_gives_a_result_or_a_problem(entries, whole, data):
    fuzz.read_entry(spliced(data.draw, entries))
    fuzz.read_record(spliced(data.draw, [whole]))


@given(st.data())
def test_a_fuzzed_signed_act_blames_only_its_author(data):
    for _ in range(4):
        fuzz.judge_signed_act(spliced(data.draw, fuzz.signed_act_samples()))


TAILS = {
    "200 zeros": lambda _: bytes(200),
    "a megabyte of zeros": lambda _: bytes(2**20),
    "a little junk": lambda _: b"\x07junk",
    "a block of junk": lambda _: Random(0).randbytes(4096),
    "half a write and zeros": lambda write: write[:50] + bytes(len(write) - 50),
    "half a write and junk": lambda write: write[:50] + Random(0).randbytes(4096),
}


@pytest.mark.parametrize("tail", TAILS)
def test_a_game_in_play_with_a_torn_tail_reads_as_it_stood(entries, tail):
    intact, torn = framed(entries[:15]), TAILS[tail](frame(entries[15]))
    assert verify(intact + torn) == replace(verify(intact), torn_bytes=len(torn))
    assert verify(intact).status is Status.UNFINISHED


def test_zeros_with_whole_entries_after_them_are_damage(entries):
    data = framed(entries[:12]) + bytes(200) + frame(entries[13])
    assert verify(data).status is Status.DAMAGED
