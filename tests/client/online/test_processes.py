"""Whole games between real processes on loopback."""

import re

from stavrolexo.client.games.records import read_report
from tests.client.online.players import ON_LOOPBACK, write_tiles
from tests.commands import run


def test_two_bots_play_a_whole_game_and_a_third_is_told_that_it_is_full(players):
    # The vowels are soon gone, and then the bots replace tiles.
    tiles = write_tiles(players.folder / "awkward.toml", A=1, E=1, J=10, Q=9)
    host = players.bot("Νίκος", "host", *ON_LOOPBACK, "--tiles", tiles, "--pace", "0.3")
    address = host.wait_for("listening on ")
    assert re.fullmatch(r"127\.0\.0\.1:[1-9][0-9]*", address)
    guest = players.bot("Maria", "join", host.wait_for("invite: "))
    host.wait_for("turn 1 ")
    late = run("join", address, "--bot", "greedy")
    assert (late.code, late.out, late.err.count("\n"), "full" in late.err) == (2, "", 1, True)
    verdict = players.assert_verified(Νίκος=host, Maria=guest)
    assert host.turns == guest.turns
    assert [int(line.split()[1]) for line in host.turns] == list(range(1, verdict["turns"] + 1))
    report = read_report(players.record("Maria"), check_proofs=False)
    assert report.names == ("Νίκος", "Maria")
    assert any(report.replaced)


def test_each_side_is_killed_and_resumes_with_a_word_list_that_the_guest_lacked(players):
    words = players.short_words()
    game = ("--tiles", players.tiles, "--words", words, "--turn-seconds", "0", "--pace", "0.3")
    host = players.bot("host", "host", *ON_LOOPBACK, *game)
    guest = players.bot("guest", "join", host.wait_for("listening on "), "--pace", "0.3")
    guest.wait_for("The host’s word list, tiny, differs")
    host.wait_for("turn 1 ")
    host.kill()
    host = players.start("host", "resume", "--bot", "greedy", "--pace", "0.3")
    guest.wait_for("turn 4 ")
    guest.kill()
    guest = players.bot("guest", "resume")
    assert players.assert_verified(host=host, guest=guest)["turns"] > 5
    assert read_report(players.record("host"), check_proofs=False).terms.turn_seconds is None
