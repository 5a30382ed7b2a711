import tracemalloc

import pytest

from stavrolexo.core.problems import Problem
from stavrolexo.protocol import wire
from stavrolexo.protocol.log import acts


@pytest.mark.parametrize(
    "data",
    [
        "dd7fffffff",
        "91" * 2000 + "00",
        "dc0100" * 1000,
        "8101a161",
        "82a16101a16102",
        "0000",
        "",
        "c1",
        "a1ff",
        "d6ff00000000",
        "c6ffffffff",
        "00" * (wire.PAYLOAD_BYTES_MAX + 1),
    ],
    ids=lambda data: data[:16],
)
def test_hostile_msgpack_is_refused_with_flat_memory(data):
    tracemalloc.start()
    try:
        with pytest.raises(Problem):
            wire.decode(bytes.fromhex(data))
        assert tracemalloc.get_traced_memory()[1] < 4_000_000
    finally:
        tracemalloc.stop()


@pytest.mark.parametrize(
    "fields",
    [
        {"turn": True},
        {"turn": 1.0},
        {"turn": -1},
        {"turn": "1"},
        {"turn": None},
        {},
        {"turn": 1, "x": 1},
    ],
)
def test_types_and_keys_must_be_exact(fields):
    assert wire.unpack(wire.encode({"type": "ask_pause", "turn": 1}), acts.ACTS) == acts.AskPause(1)
    with pytest.raises(Problem):
        wire.unpack(wire.encode({"type": "ask_pause", **fields}), acts.ACTS)
