from dataclasses import replace

import pytest

from stavrolexo.protocol.log import record
from stavrolexo.protocol.log.chains import Chains
from stavrolexo.protocol.session.clock import Clock
from stavrolexo.protocol.session.exchange import Exchange
from stavrolexo.protocol.session.messages import Send
from stavrolexo.protocol.session.session import Session
from tests.protocol.simulator import World
from tests.protocol.stand_ins import cheap_cryptography


@pytest.mark.parametrize("seed", range(40))
def test_peers_agree_and_finish_whatever_the_weather(seed):
    assert World(seed).play().is_over


def test_a_simulation_replays_from_its_seed():
    first, second = World(7), World(7)
    assert first.play() == second.play()
    assert [each.disk for each in first.machines] == [each.disk for each in second.machines]


def assert_noticed(message, kind=Session):
    with cheap_cryptography(), pytest.raises(AssertionError, match=message):
        for seed in range(200):
            World(seed, kind).play()


def test_it_catches_sending_before_saving():
    class Hasty(Session):
        def _flush(self, now_ms):
            return sorted(super()._flush(now_ms), key=lambda event: not isinstance(event, Send))

    assert_noticed("before it was on disk", Hasty)


def test_it_catches_signing_before_taking_entries_back():
    class Forgetful(Session):
        def _reopen(self, past):
            self._may_sign = True
            super()._reopen(past)

    assert_noticed("blamed|dropped|disagree", Forgetful)


def test_it_catches_judging_an_entry_by_what_arrived_since(monkeypatch):
    place = Chains.place

    def by_arrival(chains, entry):
        knows_ending = any(link.knows_ending for link in chains.by_hash.values())
        return replace(place(chains, entry), knows_ending=knows_ending)

    monkeypatch.setattr(Chains, "place", by_arrival)
    assert_noticed("blamed")


def test_it_catches_not_resending_after_a_cut(monkeypatch):
    reset = Exchange.reset

    def keeping_crossed(exchange, **options):
        crossed = exchange._crossed
        reset(exchange, **options)
        exchange._crossed = crossed

    monkeypatch.setattr(Exchange, "reset", keeping_crossed)
    assert_noticed("never finished|dropped")


def test_it_catches_a_claim_offered_on_waking(monkeypatch):
    monkeypatch.setattr(Clock, "_has_slept", lambda *_: False)
    assert_noticed("on waking")


def test_it_catches_a_torn_tail_taken_for_damage(monkeypatch):
    monkeypatch.setattr(record, "_could_be_torn", lambda contents, _: not contents.has_bad_end)
    assert_noticed("looks damaged")
