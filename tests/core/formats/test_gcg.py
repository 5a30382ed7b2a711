import pytest

from stavrolexo.core.formats.gcg.reader import parse_gcg
from stavrolexo.core.formats.gcg.syntax import FILE_BYTES_MAX, MOVES_MAX, BadGcg
from stavrolexo.core.formats.gcg.writer import format_gcg
from stavrolexo.core.formats.notation import BadNotation
from stavrolexo.core.formats.transcript import EventKind
from stavrolexo.core.problems import Problem
from stavrolexo.core.rules.placement import Illegal
from stavrolexo.core.rules.tiles import bundled_tile_set
from tests.core.boards import position

PLAYERS = "#player1 zoë Zoë Adams\n#player2 ben Ben\n"
GAME = PLAYERS + ">zoë: ACERSTT 8G CAT +10 10\n>ben: DEGOPSX I8 .OP +6 6\n"


def read(text):
    return parse_gcg(text.encode())


def fault(data):
    """The line that is blamed, and the cause."""
    with pytest.raises(Problem) as caught:
        parse_gcg(data if isinstance(data, bytes) else data.encode())
    details = caught.value.details
    return details.get("line"), details.get("cause", caught.value).reason


def test_every_real_game_scores_as_recorded_and_reads_back_the_same(shared):
    files = [path for path in (shared / "gcg").glob("*.gcg") if "polish" not in path.name]
    assert len(files) == 30
    for path in files:
        game = parse_gcg(path.read_bytes())
        plays = [event for event in game.events if event.move]
        assert plays
        assert [each.points for each in plays] == [each.move.score for each in plays], path.name
        assert parse_gcg(format_gcg(game)) == game, path.name


@pytest.mark.parametrize(
    ("name", "names", "scores"),
    [
        ("consonant_heaviness_tendency", ("New Player 2", "jasonkb"), (345, 356)),
        ("issue_476", ("Noah Walton", "BestBot"), (422, 443)),
        ("name_iso8859-1", ("césar", "hércules"), (32, 16)),
        ("name_utf8_noheader", ("césar", "doug"), (32, 16)),
    ],
)
def test_real_names_and_totals(shared, name, names, scores):
    game = parse_gcg((shared / "gcg" / f"{name}.gcg").read_bytes())
    assert (game.names, game.scores) == (names, scores)


def test_a_polish_game_names_the_letter_that_we_lack(shared):
    with pytest.raises(Problem) as caught:
        parse_gcg((shared / "gcg" / "polish_endgame.gcg").read_bytes())
    assert caught.value.details["cause"].details["letter"] == "Ć"


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "latin-1"])
@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r", " \n\n"])
def test_a_file_reads_the_same_however_it_is_saved(encoding, line_end):
    game = parse_gcg(GAME.replace("\n", line_end).encode(encoding))
    assert (game, game.names) == (read(GAME), ("Zoë Adams", "Ben"))


@pytest.mark.parametrize(
    ("old", "new"),
    [
        (".OP", "TOP"),
        (".OP", "(T)OP"),
        ("I8", "i8"),
        (" +6 6\n", "\t +6   6  and a remark"),
        ("ACERSTT", "acerstt"),
        ("#player1", "#style x\n#board-layout standard15\n#tile-set English\n#player1"),
    ],
)
def test_other_programs_spellings_mean_the_same(old, new):
    assert read(GAME.replace(old, new)) == read(GAME)


@pytest.mark.parametrize(
    ("ending", "scores"),
    [
        (">ben: (QR) +22 28\n", (10, 28)),
        (">ben: (QR) +11 17\n>zoë: QR (QR) -11 -1\n", (-1, 17)),
        (">ben: (challenge) +5 11\n>zoë: QR (time) -10 0\n", (0, 11)),
    ],
)
def test_totals_are_taken_as_written(ending, scores):
    assert read(GAME + ending).scores == scores


def test_four_leftover_tiles_may_spell_time():
    assert read(GAME + ">ben: (TIME) +12 18\n").positions[-1].racks == ("TIME", "")


def test_a_wrong_score_is_kept_beside_the_computed_one():
    event = read(GAME.replace("+6 6", "+60 60")).events[1]
    assert (event.points, event.move.score) == (60, 6)


def test_two_notes_on_one_move_both_survive_in_order():
    game = read(GAME + "#note first\n\nruns on\n#note second {0} #tag\n")
    assert game.events[1].notes == ("first runs on", "second {0} #tag")
    assert parse_gcg(format_gcg(game)) == game


def test_a_withdrawn_play_leaves_the_board_and_counts_as_scoreless():
    game = read(GAME + ">ben: DEGOPSX -- -6 0\n>zoë: ERST 8G ...S +6 16\n")
    withdrawn = game.positions[3]
    assert (withdrawn.board, withdrawn.idle_turns) == (position("C A T")[0].board, 1)
    assert game.events[3].move.score == 6


def test_a_waiting_player_holds_the_rack_of_their_next_turn():
    game = read(GAME + ">zoë: ER 8G ...S +6 16\n#rack2 DEGX\n")
    assert [each.racks for each in game.positions] == [
        ("ACERSTT", "DEGOPSX"),
        ("ERS", "DEGOPSX"),
        ("ERS", "DEGX"),
        ("", "DEGX"),
    ]


@pytest.mark.parametrize(
    ("line", "kind", "letters", "count"),
    [
        ("ERST -ER", EventKind.EXCHANGE, "ER", 2),
        ("-3", EventKind.EXCHANGE, "", 3),
        ("ERST -E__", EventKind.EXCHANGE, "E", 3),
        ("ERST -", EventKind.PASS, "", 0),
        ("-", EventKind.PASS, "", 0),
    ],
)
def test_turns_that_lay_no_tile(line, kind, letters, count):
    game = read(f"{GAME}>zoë: {line} +0 10\n")
    event = game.events[-1]
    assert (event.kind, event.letters, event.exchanged) == (kind, letters, count)
    assert parse_gcg(format_gcg(game)) == game


def test_players_need_no_header():
    assert read(GAME.removeprefix(PLAYERS)).names == ("zoë", "ben")


def test_players_with_one_nickname_are_told_apart_by_turn_and_total():
    text = GAME.replace("zoë", "x").replace("ben", "x") + ">x: (time) -10 0\n"
    assert [event.player for event in read(text).events] == [0, 1, 0]


GREEK_NAMES = "#player1 Νίκος Νίκος Παππάς\n#player2 Μαρία Μαρία\n>Νίκος: AEINRST 8G RAIN +8 8\n"


@pytest.mark.parametrize("encoding", ["windows-1253", "ISO-8859-7", "mac-greek", "utf8"])
@pytest.mark.parametrize("header", ["", "#character-encoding {}\n"])
def test_greek_names_are_read_in_the_declared_or_the_likeliest_encoding(encoding, header):
    game = parse_gcg((header.format(encoding) + GREEK_NAMES).encode(encoding))
    assert game.names == ("Νίκος Παππάς", "Μαρία")


def test_a_declared_encoding_is_used_even_if_it_would_not_be_guessed():
    text = "#character-encoding ISO-8859-2\n" + GAME.replace("Zoë Adams", "Paweł")
    assert parse_gcg(text.encode("iso8859-2")).names[0] == "Paweł"
    assert fault(text.partition("\n")[2].encode("iso8859-2")) == (1, BadGcg.GARBLED)
    assert fault("#character-encoding nonesuch\n" + GAME) == (None, BadGcg.UNKNOWN_ENCODING)


def test_a_letter_that_is_no_tile_is_blamed_on_the_code_page_too():
    with pytest.raises(Problem) as caught:
        parse_gcg(GAME.replace(".OP", ".ÖP").encode("cp1252"))
    assert caught.value.details["cause"].details["encoding"] == "WINDOWS-1252"


@pytest.mark.parametrize("header", ["", "#tile-distribution Greek\n"])
@pytest.mark.parametrize("encoding", ["utf-8", "cp1253"])
def test_a_greek_game_from_quackle_opens_with_the_tournament_tiles(header, encoding):
    text = header + ">Anna: ΑΕΗΛΜΟΣ 8G ΜΗΛΟ +16 16\n>Nikos: ΑΕΙΝΡΤΩ J7 Τ. +2 2\n"
    game = parse_gcg(text.encode(encoding))
    assert (game.tile_set.name, game.events[0].move.score) == ("el-classic", 16)


def test_greek_names_and_remarks_do_not_make_a_game_greek():
    assert read(GREEK_NAMES.replace("+8 8", "+8 8 καλή")).tile_set.name == "en-classic"


def test_a_game_may_start_from_a_position():
    cgp = "15/15/15/15/15/15/15/6CAT6/15/15/15/15/15/15/15 AEIRSTX/BO 3/10 1"
    game = read(f"{PLAYERS}#position {cgp}\n>zoë: AEIRSTX 8G ...S +6 9\n")
    assert (game.events[0].move.score, game.scores) == (6, (9, 10))
    assert (game.start.racks, game.start.idle_turns) == (("AEIRSTX", "BO"), 1)
    assert parse_gcg(format_gcg(game)) == game


def test_a_given_tile_set_replaces_the_files_own():
    text = "#tile-distribution greek\n>a: ΦΩΣ 8G ΦΩΣ +26 26\n"
    assert parse_gcg(text.encode(), bundled_tile_set("el")).events[0].move.score == 26


@pytest.mark.parametrize(
    ("data", "line", "reason"),
    [
        (b"", None, BadGcg.EMPTY),
        ("# A heading\n", None, BadGcg.EMPTY),
        (b"\x89PNG\0\0", 1, BadGcg.NOT_TEXT),
        (b"#" * (FILE_BYTES_MAX + 1), None, BadGcg.TOO_BIG),
        (f"#character-encoding UTF-8\n{GAME}".encode("latin-1"), 2, BadGcg.NOT_UTF8),
        (GAME + "zoë: ERST - +0 10\n", 5, BadGcg.NOT_GCG),
        (GAME + ">zoë: ERST 8G\n", 5, BadGcg.MOVE),
        (GAME + ">zoë: ERST 8G ..", 5, BadGcg.CUT_SHORT),
        (GAME + ">zoë: ERST 8G ...S +6 1", 5, BadGcg.CUT_SHORT),
        (GAME + ">eve: ERST - +0 0\n", 5, BadGcg.PLAYER),
        (GAME + GAME, 5, BadGcg.SECOND_GAME),
        ("#board-layout SuperCrosswordGame\n" + GAME, 1, BadGcg.BOARD),
        (PLAYERS + "#tile-distribution french\n", 3, BadGcg.TILE_SET),
        (PLAYERS + "#tile-definition en - A:1 mine\n", 3, BadGcg.DEFINITION),
        (GAME.replace(".OP", ".ÖP"), 4, BadGcg.LETTER),
        (GAME.replace("ACERSTT", "ACERSTTT"), 3, BadGcg.RACK),
        (GAME.replace(".OP", ".ZZ"), 4, BadGcg.TILE_COUNT),
        (GAME + ">zoë: ERST -- -10 0\n", 5, BadGcg.NOTHING_TO_WITHDRAW),
        (GAME.replace("8G", "11K"), 3, Illegal.OFF_CENTRE),
        (GAME.replace("I8", "R8"), 4, BadNotation.SQUARE),
        (PLAYERS + ">ben: - +0 0\n" * (MOVES_MAX + 1), MOVES_MAX + 3, BadGcg.TOO_MANY_MOVES),
    ],
    ids=lambda value: getattr(value, "name", ""),
)
def test_a_bad_file_names_the_line_and_the_cause(data, line, reason):
    assert fault(data) == (line, reason)
