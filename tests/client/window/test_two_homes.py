"""Two real windows in two homes behind NAT, from their first start to their first racks."""

from stavrolexo.client.window.board.draw_tiles import rack_slots
from tests.client.online.conftest import homes, players
from tests.client.window.by_code import meet_by_code
from tests.client.window.desktop import desktop, has_x_tools, wait_until
from tests.client.window.fakes import playing
from tests.client.window.test_two_windows import read_tile
from tests.commands import STAVROLEXO
from tests.needs import need

__all__ = ["homes", "players"]

need(has_x_tools(), "Xvfb and xdotool are not installed")


def test_one_code_and_three_clicks_each_lead_to_the_first_rack(tmp_path, homes):
    with playing() as game:
        slots = rack_slots(game.board_input.rack_rect)
    with desktop(tmp_path / "host") as host, desktop(tmp_path / "guest") as guest:
        for window, home, language in ((host, homes.one, "el"), (guest, homes.other, "en")):
            window.env |= {"STAVROLEXO_DEFAULT_RELAYS": str(homes.relay.address)}
            window.env |= {"LANGUAGE": language}
            window.launch(*home.enter, *STAVROLEXO)
        meet_by_code(host, guest)
        for window in (host, guest):
            wait_until(lambda w=window: all(read_tile(w, slot) for slot in slots), "a rack")
        assert (host.clicks, guest.clicks) == (3, 3)
