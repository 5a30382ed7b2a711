"""What a double click opens."""

import pytest

from stavrolexo.client.desktop import first_scene
from stavrolexo.client.window.screens.online.join import JoinScene
from stavrolexo.client.window.screens.review.scene import ReviewScene
from tests.client.window.driver import driving


@pytest.fixture(autouse=True)
def _no_search_of_the_network(monkeypatch):
    quiet = type("Quiet", (), {"games": (), "close": lambda self: None})
    monkeypatch.setattr("stavrolexo.client.window.screens.online.join.Discovery", quiet)


@pytest.mark.parametrize(
    ("link", "filled_in"),
    [
        ("stavrolexo:abc", "stavrolexo:abc"),
        ("STAVROLEXO://abc%20def/", "stavrolexo:abc def"),
        ("stavrolexo:x --words /etc/passwd\n", "stavrolexo:x --words /etc/passwd"),
    ],
)
def test_a_link_is_only_filled_in(link, filled_in):
    with driving(lambda app: first_scene(link, app)) as d:
        assert isinstance(d.scene, JoinScene)
        assert d.scene.address.text == filled_in


def test_a_game_opens_in_review(tmp_path):
    path = tmp_path / "η παρτίδα.gcg"
    path.write_text(">a: ACERSTT 8G CAT +10 10\n", encoding="utf-8")
    with driving() as d:
        assert first_scene(str(path), d.app) is None
        d.wait_until(lambda: isinstance(d.scene, ReviewScene))


def test_a_flag_is_taken_for_a_file_that_is_missing():
    with driving() as d:
        first_scene("--help", d.app)
        d.wait_until(lambda: d.app.last_toast)
        assert "--help" in d.app.last_toast.text
