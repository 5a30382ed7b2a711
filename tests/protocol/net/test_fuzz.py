import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from stavrolexo.protocol import wire
from tests.fuzz.net import MESSAGES, TARGETS, lobby_message

VALUES = st.recursive(
    st.none() | st.booleans() | st.integers(-1, 2**64 - 1) | st.text() | st.binary() | st.floats(),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(st.text(), inner, max_size=3),
    max_leaves=4,
)


@st.composite
def damaged(draw, seeds):
    data = draw(st.sampled_from(seeds))
    for _ in range(draw(st.integers(0, 3))):
        start = draw(st.integers(0, len(data)))
        data = data[:start] + draw(st.binary(max_size=4)) + data[start + draw(st.integers(0, 4)) :]
    return data


@pytest.mark.parametrize("target", TARGETS, ids=lambda target: target.__name__)
@settings(max_examples=150)
@given(data=st.data())
def test_any_bytes_give_a_result_or_a_problem(target, data):
    target(data.draw(damaged(TARGETS[target]) | st.binary()))


@settings(max_examples=200)
@given(st.sampled_from(MESSAGES), st.data())
def test_any_value_in_any_field_gives_a_result_or_a_problem(message, data):
    whole = part = wire.decode(wire.pack(message))
    while True:
        key = data.draw(st.sampled_from(sorted(part)))
        inner = part[key][0] if isinstance(part[key], tuple) else part[key]
        if not isinstance(inner, dict):
            break
        part = inner
    part[key] = data.draw(VALUES)
    lobby_message(wire.encode(whole))
