import pygame
import pytest

from stavrolexo.client.computer import coach
from stavrolexo.client.games.game_file import open_game
from stavrolexo.client.window.board.draw_board import BoardGrid
from stavrolexo.client.window.screens.menu import MenuScene
from stavrolexo.client.window.screens.review import analyst, scene
from stavrolexo.client.window.screens.review.retry import RetryScene
from stavrolexo.client.window.screens.review.scene import ReviewScene
from stavrolexo.core.levels import Level
from stavrolexo.core.rules.board import CENTRE
from tests.client.endings import ENDGAME, ENDGAME_WORDS
from tests.client.one_screen_games import stacked_game
from tests.client.stored_games import store_game
from tests.client.window.driver import driving

GAME = """#player1 anna Anna
#player2 ben Ben
>anna: AEINRST 8G RAT +6 6
#note Too hasty.
#note {Really}.
>ben: DGSUVVW 8G ...S +4 4
>anna: EEINS -EE +0 6
>ben: (challenge) +5 9
"""


@pytest.fixture(autouse=True)
def _short_simulations(monkeypatch):
    monkeypatch.setattr(coach, "TURN_SECONDS", 0.1)


@pytest.fixture
def gcg(tmp_path):
    path = tmp_path / "game.gcg"
    path.write_text(GAME)
    (tmp_path / "few.txt").write_text("rat\nrats\nstain\nretains\n")
    return path


def reviewing(path, **settings):
    words = str(path.with_name("few.txt")) if path.suffix == ".gcg" else None
    return driving(lambda app: ReviewScene(app, open_game(path), words), **settings)


def analysed(d):
    d.wait_until(lambda: not d.scene.analyst.is_working, 200)
    assert d.scene.analyst.problem is None


def letters(d):
    return "".join(tile.letter for _, tile in d.scene.review.board)


def test_the_keyboard_steps_through_a_game_beside_its_best_moves(gcg):
    with reviewing(gcg) as d:
        assert "Analysing 0 of 3" in d.text
        assert (letters(d), d.scene.review.racks) == ("RAT", ("AEINRST", "DGSUVVW"))
        assert d.text.index("Too hasty.") < d.text.index("{Really}.")
        d.key("up", "tab")
        analysed(d)
        assert "Missed a word with all seven tiles" in d.text and "RETAINS" in d.text
        d.key("up", "pageup")
        assert letters(d) == "RETAINS"
        d.key("right")
        assert letters(d) == "RATS" and "Anna leads by 2" in d.text
        d.key("end")
        assert "Anna 6 – 9 Ben" in d.text and "Seven-tile words missed 1 0" in d.text
        d.key("ctrl+n")
        assert d.scene.review.step == 0
        d.click("All turns")
        d.key("down", "down")
        assert d.scene.review.step == 2 and "Challenge points" in d.text
        d.key("escape")
        assert isinstance(d.scene, MenuScene)


def test_a_turn_is_tried_again_before_the_answer_is_shown(gcg):
    with reviewing(gcg) as d:
        analysed(d)
        d.key("ctrl+b")
        assert "RETAINS" not in d.text and "There was a word with all seven" in d.text
        d.click("Try this turn again")
        assert isinstance(d.scene, RetryScene)
        for word, answer in [
            ("tin", "TIN is not in the word list"),
            ("rat", "No better than the move played"),
            ("retains", "Well done"),
        ]:
            d.key(*["backspace"] * 3)
            d.type(" " * (d.scene.board_input.draft.cursor is None) + word)
            d.key("return")
            d.wait_until(lambda answer=answer: answer in d.text, 10)
        d.click("Back")
        assert "RETAINS" in d.text


def test_hints_lead_to_the_answer(gcg):
    with reviewing(gcg) as d:
        analysed(d)
        d.key("ctrl+b", "ctrl+t", "ctrl+h")
        assert "scores 66, and uses 7" in d.text and not d.scene.board_input.marked
        d.click("Hint")
        assert len(d.scene.board_input.marked) == 7
        d.click("Show the answer")
        assert letters(d) == "RETAINS"
        d.click("All turns")
        assert letters(d) == "RAT"


def test_a_review_that_is_opened_again_starts_no_engine(gcg, monkeypatch):
    gcg.write_text(GAME.partition(">anna: EEINS")[0])
    with reviewing(gcg) as d:
        analysed(d)
        first = repr(sorted(d.scene.analyst.turns.items()))
    monkeypatch.setattr("stavrolexo.client.computer.computer.Worker", None)
    with reviewing(gcg) as d:
        analysed(d)
        assert repr(sorted(d.scene.analyst.turns.items())) == first and "Simulated" in d.text


def test_an_endgame_is_exact_and_shows_its_line_the_chances_and_the_unseen_tiles(gcg):
    gcg.write_text(
        ENDGAME + ">Ann: IIN 4L IN +8 428\n>Bob: TI 12A .I.T +14 454\n>Bob: (I) +2 456\n"
    )
    gcg.with_name("few.txt").write_text("\n".join(ENDGAME_WORDS))
    with reviewing(gcg) as d:
        d.scene.review.go_to(21)
        d.wait_until(lambda: 21 in d.scene.analyst.finished, 300)
        assert len(d.scene.analyst.finished) < 10  # The turn on the screen went first.
        assert "Exact" in d.text and "The best move was worth 6 points more" in d.text
        assert "Best line: 12A FITT 14 →" in d.text.replace("\xa0", " ") and "by 34." in d.text
        d.click("Win %")
        assert "Chance for Ann: 0%" in d.text
        chances = d.scene.review.chances()
        assert 0.4 < chances[0] < 0.7 and chances[25] == 0
        d.key("ctrl+b")
        assert "FITT" not in d.text and "The other rack: IIN" in d.text
        d.key("home", "ctrl+u")
        assert "38 vowels" in d.text and "86 in the bag" in d.text


@pytest.mark.parametrize("language", ["en", "el"])
def test_a_withdrawn_word_shows_no_points_and_says_why(gcg, language):
    gcg.write_text(">a: AEINRST 8G TIR +6 6\n>a: AEINRST -- -6 0\n")
    with reviewing(gcg, language=language) as d:
        analysed(d)
        assert d.layout_faults() == [] and "+6" not in d.text
        assert d.app.texts("analysis.withdrawn", word="TIR") in d.text
        assert d.app.texts("analysis.pass") not in d.text


@pytest.fixture
def no_analysis(monkeypatch):
    monkeypatch.setattr(analyst, "questions", lambda transcript: [])


def test_a_position_is_copied_and_saved(gcg, home, monkeypatch, no_analysis):
    copied = []
    monkeypatch.setattr(scene, "copy_text", copied.append)
    with reviewing(gcg) as d:
        d.key("right", "ctrl+c", "ctrl+p", "ctrl+s")
        assert copied == ["15/" * 7 + "6RAT6" + "/15" * 7 + " DGSUVVW/EEINS 0/6 0"]
    saved = home / "exports" / "stavrolexo-Anna-Ben"
    assert pygame.image.load(saved.with_suffix(".png")).size == (1200, 1200)
    assert open_game(saved.with_suffix(".gcg")).transcript == open_game(gcg).transcript


def test_a_file_is_kept_in_my_games_once(gcg, home, no_analysis):
    with reviewing(gcg) as d:
        d.click("Keep this game")
        assert "Keep this game" not in d.text
    assert [path.read_text() for path in (home / "games").glob("*.gcg")] == [GAME]
    with reviewing(gcg) as d:
        assert "Keep this game" not in d.text


def test_any_turn_can_be_changed_or_played_on(gcg, no_analysis):
    with reviewing(gcg) as d:
        d.key("right", "ctrl+e")
        assert d.scene.position.cgp.endswith(" DGSUVVW/EEINS 0/6 0")
        d.key("escape")
        d.wait_until(lambda: d.scene.analyst.lexicon is not None)
        d.click("Play on")
        d.key("return")
        d.wait_until(lambda: hasattr(d.scene, "controller") and d.scene.controller.snapshot.rack)
        snapshot = d.scene.controller.snapshot
        assert (sorted(snapshot.rack), snapshot.view.other_score) == (list("DGSUVVW"), 6)
        assert "RETAINS" in d.scene.controller.match.lexicon and snapshot.terms.words_name == "few"


def test_a_word_is_explained_by_a_click_or_a_key(gcg, no_analysis):
    with reviewing(gcg) as d:
        d.click(BoardGrid(d.find("board").rect, 1).cell(CENTRE))
        assert d.text.startswith("RAT rat:")
        d.key("escape", "right", "ctrl+d")
        assert d.text.startswith("RATS")


def test_a_click_on_the_graph_goes_to_that_turn(gcg, no_analysis):
    with reviewing(gcg) as d:
        d.click(d.find("lead").rect.move(-2, 0).midright)
        assert d.scene.review.event is None


def test_every_real_game_opens_when_dropped(shared, no_analysis):
    with driving() as d:
        for path in (shared / "gcg").glob("*.gcg"):
            d.app.last_toast = None
            d.drop(path)
            d.wait_until(lambda: not d.scene.is_overlay)
            d.key("right", "end")
            assert ("“Ć”" in d.text) == ("polish" in path.name)
            assert len(d.app.scenes) <= 2


@pytest.mark.parametrize("text", ["#player1 a a\n", GAME + "#note " + "word " * 150_000], ids=len)
def test_an_empty_game_and_an_endless_note_can_be_stepped_through(gcg, text, no_analysis):
    gcg.write_text(text)
    with reviewing(gcg) as d:
        d.key("end", "left", "ctrl+n", "ctrl+t", "ctrl+d")
        d.click("All turns")
        assert isinstance(d.scene, ReviewScene) and d.layout_faults() == []


def test_a_game_against_a_person_is_not_analysed_until_it_is_over(monkeypatch):
    monkeypatch.setattr(analyst, "Computer", pytest.fail)
    with reviewing(store_game(1, turns=4)[0]) as d:
        d.key("ctrl+t", "ctrl+e", "ctrl+return")
        assert "only when it is over" in d.text and isinstance(d.scene, ReviewScene)
        theirs = 1 - d.scene.review.own_player
        assert all(len(each.racks[theirs]) < 7 for each in d.scene.review.transcript.positions)


def test_our_own_game_ends_with_the_audits_verdict(no_analysis):
    with reviewing(store_game(1)[0]) as d:
        assert d.scene.review.hides_answers
        d.key("end")
        d.wait_until(lambda: "The game was fair" in d.text)


def test_the_computer_has_its_face_and_a_short_name_but_an_export_keeps_the_real_one(
    home, no_analysis
):
    path, _ = store_game(1, level=Level.CLUB)
    with reviewing(path, language="el", face="grandma") as d:
        review, own = d.scene.review, d.scene.review.own_player
        assert (review.faces[own], review.faces[1 - own]) == ("grandma", "club")
        assert review.transcript.names[1 - own] == "Υπολογιστής"
        d.key("ctrl+s")
    (saved,) = (home / "exports").iterdir()
    assert open_game(saved).transcript.names == open_game(path).transcript.names


def test_two_at_one_screen_keep_their_faces(no_analysis):
    with reviewing(stacked_game(faces=("girl", "grandpa"))) as d:
        assert d.scene.review.faces == ("girl", "grandpa")


def test_asking_for_a_mistake_when_there_is_none_is_answered(gcg, no_analysis):
    with reviewing(gcg) as d:
        d.key("ctrl+n")
        assert "No big mistake was found" in d.text
