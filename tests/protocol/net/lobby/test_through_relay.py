"""Meeting and playing on through a relay, and every way in which a relay can let us down."""

import socket
import time

import pytest

from stavrolexo.core.rules.game import Seat
from stavrolexo.protocol.features import FEATURES
from stavrolexo.protocol.net.addresses import Address
from stavrolexo.protocol.net.code import new_code
from stavrolexo.protocol.net.invite import parse_target
from stavrolexo.protocol.net.link import connection
from stavrolexo.protocol.net.link.relay import Place
from stavrolexo.protocol.net.lobby import host_search
from stavrolexo.protocol.net.messages import Addresses
from stavrolexo.protocol.net.transport import fallback
from stavrolexo.protocol.net.transport.reopen import reopen_transport
from stavrolexo.protocol.net.transport.route import read_route
from stavrolexo.protocol.net.trouble import BadOffer, LinkTrouble
from stavrolexo.protocol.transport import Down, Up
from tests.protocol.net.peers import (
    GUEST,
    HOME,
    OTHER,
    PATIENCE_S,
    End,
    RawPeer,
    assert_talking,
    reason_of,
    until,
)
from tests.protocol.net.transit import TransitRelay


@pytest.fixture
def hurry(monkeypatch):
    monkeypatch.setattr(host_search, "AT_RELAY_MS", 900)
    monkeypatch.setattr(host_search, "NEARBY_MS", 400)
    monkeypatch.setattr(connection, "HANDSHAKE_MS", 1_500)


def waiting(room, *relays, **options):
    host = room.host(**options)
    host.use_code(new_code())
    host.use_relays(relays)
    return host


def invited(room, host, **changes):
    target = vars(parse_target(host.reach.invite)) | changes
    return room.guest(*target.pop("addresses"), **target)


def seated(host, guest):
    guest.offered.result(PATIENCE_S)
    guest.sit()
    ends = [End(*lobby.seated.result(PATIENCE_S)) for lobby in (host, guest)]
    return ends, [end.expect(Up).is_relayed for end in ends]


def test_an_invite_leads_through_its_relay_and_the_game_mends_and_resumes_there(
    room, transit, apart
):
    host = waiting(room, room.dead_address(), transit.address, words=bytes(3_000_000))
    guest = invited(room, host)
    guest.offered.result(PATIENCE_S)
    guest.fetch_words()
    assert len(guest.words.result(PATIENCE_S)) == 3_000_000
    ends, relayed = seated(host, guest)
    assert relayed == [True, True]
    for end in ends:
        end.transport.drop()
        assert_talking(*ends)
    ends[0].transport.close()
    while (event := ends[1].next()) == b"ping" or event.problem.reason is not LinkTrouble.LEFT:
        pass
    assert event.problem.details == {"name": "Νίκος"}
    ends[1].transport.close()
    assert_talking(*map(room.reopen, ends))


def test_a_host_who_is_nearby_is_joined_with_no_word_to_the_relay(room, monkeypatch):
    monkeypatch.setattr(host_search, "HEAD_START_MS", 60_000)
    relay = room.stack.enter_context(socket.create_server((HOME, 0)))
    host = waiting(room, room.dead_address())
    _, relayed = seated(host, invited(room, host, relays=(Address(*relay.getsockname()),)))
    relay.setblocking(False)
    assert relayed == [False, False]
    with pytest.raises(BlockingIOError):
        relay.accept()


def test_an_address_that_never_answers_does_not_hold_up_the_relay(room, transit, apart):
    host, began = waiting(room, transit.address), time.monotonic()
    invited(room, host, addresses=(room.server(),)).offered.result(PATIENCE_S)
    assert time.monotonic() - began < connection.HANDSHAKE_MS / 1000


def test_a_game_that_met_at_the_relay_moves_to_a_direct_path_without_going_down(room, transit):
    host = waiting(room, transit.address)
    ends, relayed = seated(host, room.guest(code=host.code, relays=(transit.address,)))
    assert relayed == [True, True]
    events = [end.next() for end in ends]
    assert [(type(event), event.is_relayed) for event in events] == [(Up, False)] * 2
    assert_talking(*ends)


def test_two_relays_at_once_settle_on_one_connection(room, transit, apart):
    relays = (transit.address, room.relay(transit.address, 0.02).address)
    host = waiting(room, *relays)
    ends, _ = seated(host, invited(room, host))
    for end in ends * 2:
        end.transport.drop()
        assert_talking(*ends)


@pytest.mark.parametrize("lost", ["up", "down"], ids=["sit", "welcome"])
def test_a_guest_whose_line_drops_as_it_sits_comes_back(room, transit, apart, lost):
    link, host = room.relay(transit.address), waiting(room, transit.address)
    guest = room.guest(code=host.code, relays=(link.address,))
    guest.offered.result(PATIENCE_S)
    link.swallows, carried = {lost}, link.carried[lost]
    guest.sit()
    until(lambda: link.carried[lost] > carried + 40)
    link.cut()
    link.swallows = set()
    assert_talking(*(End(*lobby.seated.result(PATIENCE_S)) for lobby in (host, guest)))


def test_the_players_hear_that_the_relay_is_down_and_then_play_on(room, apart):
    relay = TransitRelay(room.stack)
    host = waiting(room, relay.address)
    ends, _ = seated(host, invited(room, host))
    relay.kill()
    reasons = [ends[1].expect(Down).problem.reason for _ in range(2)]
    assert reasons == [LinkTrouble.CLOSED, LinkTrouble.RELAY_LOST]
    relay.start()
    assert_talking(*ends)


def test_a_game_whose_connections_keep_ending_comes_back_ever_more_slowly(room, transit, apart):
    host = waiting(room, transit.address)
    ends, _ = seated(host, invited(room, host))
    for _ in range(4):
        began = time.monotonic()
        ends[0].transport.drop()
        ends[0].expect(Up)
    assert time.monotonic() - began >= 1


def test_a_stranger_at_the_games_meeting_gets_nothing_and_the_game_goes_on(room, transit, apart):
    host = waiting(room, transit.address)
    ends, _ = seated(host, invited(room, host))
    ends[1].transport.close()
    ends[0].transport.close()
    guest = room.reopen(ends[1])
    sock = room.socket(transit.address)
    table = bytes.fromhex(guest.transport.route["table"])
    sock.sendall(Place(table, False).request)
    assert sock.recv(3, socket.MSG_WAITALL) == b"ok\n"
    stranger = RawPeer(sock, OTHER, Seat.HOST, is_dialler=False, features=FEATURES, secret=table)
    with pytest.raises((EOFError, ConnectionError)):
        stranger.hear()
    assert guest.expect(Down).problem.reason is LinkTrouble.RELAY_STRANGER
    assert_talking(room.reopen(ends[0]), guest)


@pytest.mark.parametrize("guess", [None, b"a guess"])
def test_a_relay_that_calls_the_host_itself_is_not_even_told_its_key(room, guess):
    heard = []

    def pose_as_guest(sock):
        sock.recv(200)
        sock.sendall(b"ok\n")
        try:
            heard.append(RawPeer(sock, features=FEATURES, secret=guess).peer)
        except (EOFError, ConnectionError):
            heard.append("nothing")

    room.host().use_relays((room.server(pose_as_guest),))
    assert until(lambda: heard) == ["nothing"]


def test_a_game_that_may_not_use_its_relay_keeps_it_and_leaves_it_alone(room, monkeypatch):
    monkeypatch.setattr(fallback, "HEAD_START_MS", 0)
    relay = room.stack.enter_context(socket.create_server((HOME, 0)))
    host, guest = room.seat()
    host.transport.close()
    guest.transport.close()
    route = read_route(guest.transport.route, b"").with_relays([Address(*relay.getsockname())])
    transport = reopen_transport(GUEST, guest.agreement, route, uses_relays=False)
    room.stack.callback(transport.close)
    relay.settimeout(0.7)
    with pytest.raises(TimeoutError):
        relay.accept()
    assert read_route(transport.route, b"").relays == route.relays
    transport.redirect((), route.relays)
    relay.settimeout(PATIENCE_S)
    relay.accept()[0].close()


def answering(*answers):
    def serve(sock):
        sock.recv(200)
        for answer in answers:
            sock.sendall(answer)
            time.sleep(0.05)
        while sock.recv(200):
            pass

    return serve


@pytest.mark.parametrize(
    ("serve", "reason"),
    [
        (answering(), LinkTrouble.NO_SUCH_CODE),
        (answering(b"HTTP/1.1 400 Bad Request\r\n"), LinkTrouble.RELAY_JUNK),
        (answering(b"o", b"k", b"\n"), LinkTrouble.RELAY_SILENT),
        (answering(b"ok\ntransit sender 1234 ready\n\n"), LinkTrouble.RELAY_STRANGER),
        (answering(b"ok\nSTAVROLEXO\0\1\r\n" + b"\xff" * 9), LinkTrouble.RELAY_STRANGER),
        (None, LinkTrouble.RELAY_DOWN),
    ],
)
def test_a_bad_relay_is_named_for_what_it_does(room, hurry, serve, reason):
    relay = room.server(serve, times=9) if serve else room.dead_address()
    assert reason_of(room.guest(code=new_code(), relays=(relay,)).offered) is reason


def test_a_slow_relay_still_serves(room, transit, apart):
    host = waiting(room, transit.address)
    slow = room.relay(transit.address, 0.35).address
    seated(host, room.guest(code=host.code, relays=(slow,)))


def test_nobody_waits_for_an_old_invite_or_a_used_code(room, transit, apart, request):
    host, relays = waiting(room, transit.address), (transit.address,)
    code = host.code
    seated(host, room.guest(code=code, relays=relays))
    request.getfixturevalue("hurry")
    late = invited(room, host), room.guest(code=code, relays=relays)
    reasons = [reason_of(each.offered) for each in late]
    assert reasons == [LinkTrouble.NOT_WAITING, LinkTrouble.NO_SUCH_CODE]


def test_without_a_relay_the_guest_is_told_whose_choice_that_is(room, monkeypatch):
    def unreachable(*_):
        raise OSError("Network is unreachable")

    monkeypatch.setattr("stavrolexo.protocol.net.link.dialler.start_connecting", unreachable)
    assert reason_of(invited(room, waiting(room)).offered) is LinkTrouble.DIRECT_ONLY
    guest = invited(room, waiting(room, room.dead_address()), relays=())
    assert reason_of(guest.offered) is LinkTrouble.NEEDS_RELAY


def test_the_other_player_cannot_send_us_to_a_name_or_to_ourselves():
    said = Addresses(
        ("pc.test:1", "127.0.0.1:2", "0.0.0.0:3", "[::ffff:127.0.0.1]:4", "10.0.0.9:5")
    )
    assert said.to_dial(on_loopback=False) == [Address("10.0.0.9", 5)]


def test_a_game_for_one_friend_takes_that_friend_alone_and_unasked(room):
    host = room.host(asks=True, guest_key=GUEST.public)
    assert reason_of(room.guest(*host.listening, identity=OTHER).offered) is LinkTrouble.OTHER_GAME
    room.seat(host)


def test_a_host_cannot_offer_the_old_rules_after_listing_the_new(room, monkeypatch):
    monkeypatch.setattr("stavrolexo.protocol.net.lobby.offers.agreed_rules", lambda _: "zoo-1")
    assert reason_of(room.guest(*room.host().listening).offered) is BadOffer.RULES
