"""Two real windows in two homes behind NAT, from their first start to their second game."""

import pytest
from pygame import FRect

from stavrolexo.client.games.records import read_report
from stavrolexo.client.window.board.draw_tiles import rack_slots
from stavrolexo.client.window.screens.friends import inbox
from stavrolexo.client.window.screens.friends.scene import FriendsScene
from stavrolexo.client.window.toolkit.paint.theme import LIGHT
from tests.client.online.conftest import homes, players
from tests.client.online.presence.puppet import friend_button
from tests.client.window.by_code import meet_by_code
from tests.client.window.desktop import desktop, has_x_tools, wait_until
from tests.client.window.driver import driving
from tests.client.window.fakes import playing
from tests.client.window.screens.test_friends_scene import THERE, FakePresence, see
from tests.client.window.test_two_windows import read_tile
from tests.commands import STAVROLEXO
from tests.needs import need

__all__ = ["homes", "players"]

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
        found["Invite"] = friend_button(window, THERE.friend.name)
        return found | {"first friend": window.scene.list.row_rect(0)}


def test_friends_meet_in_three_clicks_each_and_next_time_by_name(tmp_path, homes, places):
    def start_both():
        pairs = ((ann, homes.one), (bob, homes.other))
        return [window.launch(*home.enter, *STAVROLEXO) for window, home in pairs]

    def wait_for_racks():
        wait_until(
            lambda: all(read_tile(each, places["last tile"]) for each in (ann, bob)), "racks"
        )
        return set(tmp_path.glob("?/home/games/*.stavrolexo"))

    def accept_buttons():
        patches = bob.patches(LIGHT.accent, FRect(900, 40, 106, 160))
        return [patch for patch in patches if patch.w > 80 and 30 < patch.h < 50]

    with desktop(tmp_path / "a") as ann, desktop(tmp_path / "b") as bob:
        for window, language in ((ann, "el"), (bob, "en")):
            window.env |= {"STAVROLEXO_DEFAULT_RELAYS": str(homes.relay.address)}
            window.env |= {"LANGUAGE": language}
        programs = start_both()
        meet_by_code(ann, bob)
        first_game = wait_for_racks()
        assert (ann.clicks, bob.clicks) == (3, 3)
        for program in programs:
            program.terminate()
            program.wait()

        start_both()
        ann.click(places["Friends"])
        wait_until(lambda: ann.patches(LIGHT.good, places["first friend"]), "the green dot")
        ann.click(places["Invite"])
        bob.click(wait_until(accept_buttons, "the invitation")[0])
        next_game = wait_for_racks() - first_game

    reports = [read_report(record, check_proofs=False) for record in (*first_game, *next_game)]
    assert len(reports) == 4 and len({report.keys for report in reports}) == 1
    assert not list(tmp_path.glob("?/home/stavrolexo.log"))
