import pytest

from stavrolexo.protocol.net.presence import knocks as module
from stavrolexo.protocol.net.presence.knocks import ALLOWANCE_MAX, Knock, Knocks

KEYS = [bytes([number]) for number in range(200)]


class Clock:
    def __init__(self):
        self.ms = 5_000

    def __call__(self):
        return self.ms


@pytest.fixture
def clock(monkeypatch):
    monkeypatch.setattr(module, "now_ms", clock := Clock())
    return clock


def take_all(knocks):
    taken = []
    while knock := knocks.take(KEYS, lambda _: True):
        knocks.spend()
        taken.append(knock)
    return taken


def test_a_start_knocks_at_the_likeliest_doorbells_first(clock):
    assert take_all(Knocks()) == [Knock(key, True) for key in KEYS[:ALLOWANCE_MAX]]


def test_an_idle_hour_costs_few_knocks_though_the_relay_keeps_restarting(clock):
    take_all(knocks := Knocks())
    count = 0
    for _ in range(60):
        clock.ms += 60_000
        knocks.after_outage(KEYS)
        count += len(take_all(knocks))
    assert 20 < count <= 40


def test_every_friend_gets_a_turn_in_the_end(clock):
    taken = take_all(knocks := Knocks())
    for _ in range(16):
        clock.ms += 3600_000
        taken += take_all(knocks)
    assert {knock.key for knock in taken} == set(KEYS)


def test_a_click_needs_no_allowance_and_a_lost_friend_comes_first(clock):
    take_all(knocks := Knocks())
    knocks.hurry(KEYS[150])
    assert take_all(knocks) == [Knock(KEYS[150], True), Knock(KEYS[150], False)]
    knocks.look_again(KEYS[170], 0)
    knocks.after_outage(KEYS)
    assert take_all(knocks)[0] == Knock(KEYS[170], True)


def test_a_place_that_always_has_a_stranger_is_left_alone(clock):
    take_all(knocks := Knocks())
    tries = 0
    for _ in range(20):
        knocks.try_again(Knock(KEYS[0], True))
        clock.ms += 5_000
        tries += len(take_all(knocks))
    assert tries == module.RETRIES_MAX
