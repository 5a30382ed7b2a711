from collections import Counter
from dataclasses import replace
from random import Random

import pytest

from stavrolexo.core.rules.game import Seat
from stavrolexo.protocol.bag import curve, seed
from stavrolexo.protocol.bag.curve import L, Multiplier
from stavrolexo.protocol.bag.keyring import Keyring
from stavrolexo.protocol.bag.slots import Bag, Stage
from stavrolexo.protocol.log import acts
from tests.protocol.cheats import add_points
from tests.protocol.session_pair import HOST, SessionPair

GAME = bytes(32)


def chi_square(counts, cells):
    expected = counts.total() / cells
    return sum(
        (n - expected) ** 2 / expected for n in [*counts.values(), *[0] * (cells - len(counts))]
    )


def test_multiplying_agrees_with_adding_and_locks_commute():
    (point,) = curve.tile_points(GAME, 1)
    assert add_points(Multiplier(2)(point), point) in {point, Multiplier(3)(point)}
    first, second = Random(1).randrange(1, L), Random(2).randrange(1, L)
    both = Multiplier(first)(Multiplier(second)(point))
    assert both == Multiplier(second)(Multiplier(first)(point)) == Multiplier(first * second)(point)
    assert Multiplier(curve.divide(1, first * second))(both) == point


def test_tile_points_are_distinct_group_points_of_their_own_game():
    points = curve.tile_points(GAME, 30) + curve.tile_points(b"other", 30)
    assert len(set(points)) == 60
    assert all(map(curve.is_in_group, points))


def test_every_draw_order_is_equally_likely():
    orders = Counter(tuple(seed.draw_order(n.to_bytes(4), 0, 4)) for n in range(12_000))
    assert chi_square(orders, 24) < 49.7  # 23 degrees of freedom, p = 0.001.


def test_no_place_is_favoured_in_a_full_bag():
    lasts = Counter(seed.draw_order(n.to_bytes(4), 0, 104)[-1] for n in range(5200))
    assert chi_square(lasts, 104) < 153  # 103 degrees of freedom, p = 0.001.


@pytest.mark.parametrize("honest", Seat)
def test_draws_are_uniform_even_if_only_one_secret_is_random(honest):
    points, drawn = curve.tile_points(GAME, 5), Counter()
    for number in range(200):
        rings = [Keyring((number * (seat is honest)).to_bytes(32), GAME, seat) for seat in Seat]
        bag = Bag(points, points)
        for stage in list(Stage)[Stage.HOST_MIXES :]:
            bag = replace(bag, points=rings[stage.seat].shuffled(bag, stage))
        bag = bag.ordered(b"a fixed seed")
        first, second = (
            bag.open(s, *(ring.slot_key(s) for ring in rings)) for s in bag.undrawn[:2]
        )
        drawn[first, second] += 1
    assert chi_square(drawn, 20) < 43.8  # 19 degrees of freedom, p = 0.001.


def numbers_in(ledger):
    """Every value in the log that could serve as a key."""
    fields = [b"\1" + bytes(31)]
    for act in ledger.main_acts:
        parts = (
            [tile.key for tile in act.tiles] if isinstance(act, acts.Lay) else vars(act).values()
        )
        fields += [part for part in parts if isinstance(part, bytes)]
    chunks = {chunk for data in fields for chunk in curve.split(data, len(data) // 32)}
    return {curve.to_number(chunk) % L for chunk in chunks} - {0}


@pytest.mark.parametrize("seat", Seat)
def test_all_that_a_player_receives_opens_only_their_own_rack(seat):
    pair = SessionPair(2, rounds=1).move().replace(2).cut().connect().turn_of(seat.other).replace(1)
    bag, own, other = (
        pair[HOST].state.bag,
        pair[seat].hand.keyring,
        pair[seat.other].hand.keyring,
    )
    hidden, numbers = (*bag.racks[seat.other], *bag.undrawn), numbers_in(pair[seat].ledger)

    def opens(slot):
        return any(bag.open(slot, own.slot_key(slot), number) is not None for number in numbers)

    assert opens(bag.racks[seat][0])
    assert not any(map(opens, hidden))
    heard = b"".join(pair.players[seat].heard)
    assert pair.players[seat.other].seating[2].secret not in heard
    assert not any(curve.to_bytes(other.slot_key(slot)) in heard for slot in hidden)
