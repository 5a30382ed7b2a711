"""Codes, and invites with relays, as they are typed and pasted."""

import pytest

from stavrolexo.protocol.net.addresses import Address
from stavrolexo.protocol.net.code import Code, new_code
from stavrolexo.protocol.net.invite import Target, parse_target, write_invite
from stavrolexo.protocol.net.trouble import BadAddress
from tests.protocol.net.peers import HOST
from tests.protocol.net.test_addresses import ADDRESSES, INVITE, TARGET, refusal

RELAYS = (Address("relay.test", 4001), Address("2001:db8::9", 5), Address("σπίτι.test", 6))
RELAYED = write_invite(HOST.public, ADDRESSES, RELAYS, bytes(range(16)))


@pytest.mark.parametrize(
    "text",
    [
        "0234 4778 9012",
        "023447789012",
        " 0234-4778-9012\n",
        "02 34 47 78 90 12",
        "0234\u00a04778 – 9012",
        "\u202a０２３４ ４７７８ ９０１２\u202c",
        "code: 0234 4778 9012",
        "Ο κωδικός είναι «0234-4778-9012». Σε περιμένω στις 9!",
        "0234 4778 9012 is the code",
    ],
)
def test_a_code_is_found_however_it_is_written(text):
    assert parse_target(text) == Target((), code=Code("023447", "789012"))


@pytest.mark.parametrize("text", ["1234 5678 901", "1234 5678 90123", "1234 5678 9012 3456", "7"])
def test_a_digit_too_few_or_too_many_is_told_before_a_try_is_spent(text):
    assert refusal(text) is BadAddress.CODE_LENGTH


@pytest.mark.parametrize("place", ["494619", "000008", "999994"])
def test_a_wrong_digit_or_two_swapped_in_the_place_is_told_at_once(place):
    assert parse_target(place + "558341").code.place == place
    slips = {place[:n] + digit + place[n + 1 :] for n in range(6) for digit in "0123456789"}
    slips |= {place[:n] + place[n + 1] + place[n] + place[n + 2 :] for n in range(5)}
    assert {refusal(slip + "558341") for slip in slips - {place}} == {BadAddress.CODE_SLIP}


@pytest.mark.parametrize("host", ["192.168.100.200", "pc-123456789012", "2001:1234:5678::1"])
def test_an_address_with_twelve_digits_is_no_code(host):
    assert parse_target(host).addresses[0].host == host


def test_new_codes_differ_and_keep_their_password_out_of_logs():
    codes = {new_code() for _ in range(50)}
    assert len(codes) == 50
    assert all(parse_target(str(code)).code == code for code in codes)
    assert "789012" not in repr(parse_target("1234 5678 9012"))


@pytest.mark.parametrize("text", [RELAYED, f"Έλα: {RELAYED[:70]}\n{RELAYED[70:]} see you soon"])
def test_an_invite_carries_its_relays(text):
    assert parse_target(text) == Target(ADDRESSES, TARGET.fingerprint, RELAYS, bytes(range(16)))


def test_an_invite_with_relays_starts_as_the_first_releases_and_must_be_whole():
    assert RELAYED.startswith(INVITE[:-1])
    for end in range(len(INVITE) + 4, len(RELAYED) - 1):
        assert refusal(RELAYED[:end]) is BadAddress.INVITE_DAMAGED
