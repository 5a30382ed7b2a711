"""Two real windows in two homes behind NAT, whose players have met once before."""

from contextlib import ExitStack

import pytest
from pygame import FRect

from stavrolexo.client.games.records import read_report
from stavrolexo.client.window.board.draw_tiles import rack_slots
from stavrolexo.client.window.screens.friends import inbox
from stavrolexo.client.window.screens.friends.scene import FriendsScene
from stavrolexo.client.window.toolkit.paint.theme import LIGHT
from tests.client.online.homes import TwoHomes
from tests.client.online.players import Players
from tests.client.window.desktop import desktop, has_x_tools, wait_until
from tests.client.window.driver import driving
from tests.client.window.fakes import playing
from tests.client.window.screens.test_friends_scene import THERE, FakePresence, see
from tests.client.window.test_two_windows import read_tile
from tests.commands import STAVROLEXO
from tests.needs import need

need(has_x_tools(), "Xvfb and xdotool are not installed")


@pytest.fixture
def places(monkeypatch):
    """Where things are, from a window of the same size on paper."""
    monkeypatch.setattr(inbox, "Presence", FakePresence)
    with playing() as game:
        found = {"last tile": rack_slots(game.board_input.rack_rect)[6]}
    with driving() as window:
        found["Friends"] = window.find("Friends").rect
        window.app.push(FriendsScene(window.app))
        see(window, THERE)
        return found | {"first friend": window.scene.list.row_rect(0)}


def test_after_a_restart_one_click_on_a_friend_and_one_to_accept_start_a_game(tmp_path, places):
    with ExitStack() as stack:
        homes, players = TwoHomes(stack), Players(tmp_path)
        stack.enter_context(players.stack)
        insides, relay = (homes.one.enter, homes.other.enter), str(homes.relay.address)
        windows = ann, bob = [stack.enter_context(desktop(tmp_path / who)) for who in "ab"]
        for window in windows:
            window.store_settings(language="el", motion=False, relay_consent="yes", relays=[relay])

        small = ("--tiles", players.tiles, "--words", players.two_letter_words())
        seat = ("--bot", "greedy", "--relay", relay)
        host = players.start("a/home", "host", *seat, *small, inside=insides[0])
        guest = players.start("b/home", "join", host.wait_for("code: "), *seat, inside=insides[1])
        assert (host.finish(), guest.finish()) == (0, 0)
        played = set(tmp_path.glob("?/home/games/*.stavrolexo"))

        for window, inside in zip(windows, insides, strict=True):
            window.launch(*inside, *STAVROLEXO)
        ann.click(places["Friends"])
        wait_until(
            lambda: ann.patches(LIGHT.good, places["first friend"]), "the friend's green dot"
        )
        ann.click(places["first friend"])

        def accept_buttons():
            patches = bob.patches(LIGHT.accent, FRect(900, 40, 106, 160))
            return [patch for patch in patches if patch.w > 80 and 30 < patch.h < 50]

        bob.click(wait_until(accept_buttons, "the invitation")[0])
        for window in windows:
            wait_until(lambda: read_tile(window, places["last tile"]), "the first rack")  # noqa: B023
        new = set(tmp_path.glob("?/home/games/*.stavrolexo")) - played
        one, other = (read_report(record, check_proofs=False) for record in new)
        assert one.keys == other.keys == read_report(played.pop(), check_proofs=False).keys
    assert not list(tmp_path.glob("?/home/stavrolexo.log"))
