import pytest

from tests.client.matches import linked_matches


@pytest.fixture
def matches():
    pair = linked_matches()
    yield pair
    for match in pair:
        match.close()
