"""Walks that between them open every screen and dialog. Each yields a name at every stop."""

from dataclasses import replace
from datetime import timedelta
from pathlib import Path

from stavrolexo.client.games.game_file import open_game
from stavrolexo.client.games.game_index import IndexedGame, Outcome
from stavrolexo.client.match.snapshot import ChatLine, Phase, WordRequest
from stavrolexo.client.online.joining import Joining, JoinOptions
from stavrolexo.client.storage.home import FileTrouble
from stavrolexo.client.study.progress import today
from stavrolexo.client.window.screens.game.address import AddressScene
from stavrolexo.client.window.screens.game.one_screen import AllowDialog
from stavrolexo.client.window.screens.game.reconnecting import ReconnectDialog
from stavrolexo.client.window.screens.game.reference import Reference
from stavrolexo.client.window.screens.game.scene import GameScene
from stavrolexo.client.window.screens.online.joining import JoiningScene
from stavrolexo.client.window.screens.review import analyst
from stavrolexo.client.window.screens.review.scene import ReviewScene, _Opening
from stavrolexo.client.window.screens.review.setup import SetupScene
from stavrolexo.client.window.screens.settings.scene import TABS
from stavrolexo.client.window.screens.settings.word_import import JobDialog
from stavrolexo.client.window.screens.settings.word_preview import ReportDialog
from stavrolexo.client.window.shared.relay_consent import ConsentDialog
from stavrolexo.core.analysis.position import read_position
from stavrolexo.core.analysis.turns import Depth, Option, TurnAnalysis
from stavrolexo.core.levels import Level
from stavrolexo.core.problems import Problem
from stavrolexo.core.rules.game import Ending, Seat
from stavrolexo.core.rules.placement import score_placement
from stavrolexo.core.rules.tiles import bundled_tile_set
from stavrolexo.core.rules.view import Play
from stavrolexo.core.study.decks import Deck
from stavrolexo.core.words.lexicon import Lexicon
from stavrolexo.protocol.log.report import Status
from stavrolexo.protocol.net.invite import Target
from stavrolexo.protocol.net.relays import PUBLIC_RELAY
from tests.client.stored_games import store_game
from tests.client.study.samples import go, mistake_card, word_card
from tests.client.window.fakes import OPENINGS, FakeMatch, GameDriver, ended
from tests.client.window.screens import test_friends_scene, test_record, test_review, test_study

NAMES = ("W" * 32, "Κωνσταντίνος Παπαχριστοδουλάκης.")
RACKS = {"el": "ΩΨΜΦΔΞ?", "en": "WMZKJD?"}
FULL_DISK = Problem(
    FileTrouble.UNWRITABLE,
    path=Path("/home/maria/.local/share/stavrolexo/games/2030-01-01-0123456789abcdef.game"),
    cause="No space left on device",
)
GAME_STATES = {
    "opening": {"phase": Phase.OPENING},
    "lost": {"is_connected": False, "can_claim": True, "problem": FULL_DISK},
    "claim": {"can_claim": True, "game_number": 2},
    "disk": {"problem": FULL_DISK},
    "asked": {"pause_asked_by": Seat.GUEST},
    "paused": {"is_paused": True},
    "words": {"word_request": WordRequest(Seat.GUEST, ("Ω" * 15, "ΨΨ", "ΞΞΞ"))},
    "practice": {"level": Level.BEGINNER},
}


def press(d, key):
    d.click(d.app.texts(key))


def visit(d, *keys):
    """Open each in turn, and come back."""
    for key in keys:
        press(d, key)
        yield key
        d.key("escape")


def menu(d, _folder, _patch):
    d.wait_until(lambda: d.scene.lines and d.scene.is_current)
    yield "new"
    game = IndexedGame(Path("x"), 0, 0, Status.UNFINISHED, Outcome.IN_PLAY, opponent=NAMES[1])
    game = replace(game, own_score=488, other_score=488)
    ours = replace(game, is_our_turn=True)
    d.scene.lines = {
        "puzzle": d.app.texts("puzzle.menu.keep", count=365),
        "study": d.app.texts("study.menu.due", count=120),
    }
    for games in ([game], [replace(game, level="beginner")], [ours], [ours] * 12):
        d.scene.unfinished = games
        yield "game to carry on"
    yield from visit(d, "menu.player", "menu.rules", "menu.practice", "one_screen.title")


def settings(d, folder, _patch):
    press(d, "menu.settings")
    yield from visit(d, "faces.pick")
    for tab in ("general", "network", "words"):
        press(d, TABS[tab])
        yield tab
    yield from visit(d, "settings.import")
    press(d, "settings.my_words")
    yield "my words"
    d.type("γατα")
    yield "a word"
    d.key("escape")
    (folder / "list.csv").write_text(
        "English,Greek\ncat,γάτα\ndog,σκύλος\nwater,νερό\n", encoding="utf-8"
    )
    d.drop(folder / "list.csv")
    yield "import"
    press(d, "word_import.start")
    yield "working"
    d.wait_until(lambda: not isinstance(d.scene, JobDialog))
    yield "columns"
    d.click(next(each for each in d.scene.widgets if "cat" in each.name))
    d.wait_until(lambda: isinstance(d.scene, ReportDialog))
    yield "report"


def game(d, _folder, _patch):
    language = d.app.settings.language
    chat = (ChatLine(Seat.GUEST, "Ω" * 300), ChatLine(Seat.HOST, "ok"))
    rack, moves = RACKS[language], OPENINGS[language]
    match = FakeMatch(f"{language}-blanks", rack, moves, names=NAMES, chat=chat)
    d.app.push(GameScene(d.app, match))
    yield "playing"
    d, start = GameDriver(d.app, match), match.snapshot
    for name, changes in GAME_STATES.items():
        match.snapshot = replace(start, **changes)
        yield name
    match.snapshot = start
    d.send()
    d.click(d.square("D7"))
    d.type(rack[:6] + rack[0])
    yield "building"
    d.key("return")
    yield "refused"
    d.key("escape")
    for name, key in {"keys": "f1", "pass": "ctrl+p", "checker": "ctrl+d"}.items():
        d.key(key)
        yield name
        d.key("escape")
    yield from visit(d, "game.resign", "game.leave.button")
    next(each for each in d.scene.widgets if isinstance(each, Reference)).activate()
    yield "unseen"
    d.key("escape")
    d.app.push(AllowDialog(d.app, match, ("Ω" * 15, "ΨΨ")))
    yield "allow"
    d.app.close_above(d.game)
    d.send()
    press(d, "game.chat.phrases")
    yield "phrases"
    d.key("escape")
    d.drag(d.slot(6), d.square("A1"))
    yield "blank"
    d.key("escape")
    d.click(d.square("F8"))
    yield "meaning"
    d.publish(**ended(start, Ending.WENT_OUT, (24, -24)), game_number=1)
    yield "end"
    d.publish(**ended(start, Ending.IDLE, status=Status.UNAUDITED, revealed=(False, False)))
    yield "unaudited"
    d.key("escape")
    d.publish(**ended(start, Ending.IDLE, (-3, -12)), rematch_asked_by=Seat.GUEST)
    yield "over"


def study(d, _folder, _patch):
    texts, language = d.app.texts, d.app.settings.language
    card = word_card({"el": "ΑΕΙΝΟΣΤ", "en": "AEINRST"}[language], Deck.MISSED, language)
    test_study.keep(
        lambda progress: progress.with_card(card).with_card(mistake_card(language)),
        lambda progress: progress.with_puzzle(go(today() - timedelta(1))),
    )
    press(d, "study.title")
    hub = d.scene
    test_study.ready(d)
    yield "study"
    press(d, "puzzle.play")
    test_study.ready(d)
    yield "puzzle"
    for left in (3, 2, 1):
        d.click(texts("puzzle.hint", count=left))
    yield "hints"
    press(d, "puzzle.give_up")
    yield "giving up"
    press(d, "puzzle.give_up")
    yield "answer"
    for deck in Deck:
        d.app.close_above(hub)
        d.send()
        press(d, f"study.deck.{deck}")
        yield deck
        press(d, "puzzle.give_up" if deck is Deck.MISTAKES else "cards.reveal")
        yield f"{deck} answered"
    d.app.close_above(hub)
    yield "study later"
    press(d, "finder.title")
    yield "finder"
    test_study.search(d, "??", "??")
    yield "found"


class Guesser:
    """Stands in for the coach, whose engine takes long to start."""

    def __init__(self, *_, **__):
        pass

    def kept(self, question):
        view, rack = question.view, question.view.rack
        best = [Option(None, rack[:n], rack[n:], 100.5 - 9 * n, 0.995) for n in range(len(rack))]
        played = None
        if isinstance(question.played, Play):
            move = score_placement(view.board, question.played.tiles, view.tile_set)
            played = Option(move, "", rack[1:], -10.5, 0.2)
        return TurnAnalysis(question, tuple(best), played, None, Depth.SIMULATED)


def review(d, folder, patch):
    patch.setattr(analyst, "Coach", Guesser)
    d.app.push(_Opening(d.app))
    yield "opening"
    d.key("escape")
    (folder / "game.gcg").write_text(test_review.GAME)
    (folder / "few.txt").write_text("rat\nrats\nstain\nretains\n")
    d.app.push(ReviewScene(d.app, open_game(folder / "game.gcg"), str(folder / "few.txt")))
    yield "first"
    test_review.analysed(d)
    for key in ("home", "ctrl+b", "ctrl+t", "escape", "ctrl+b", "right", "end", "ctrl+g", "ctrl+u"):
        d.key(key)
        yield key
    press(d, "review.all_turns")
    yield "all turns"
    cgp = f"{'15/' * 7}6ΓΑΤΞ5{'/15' * 7} ΑΕΙΣΤΟΣ/ 120/-3 0"
    position = read_position(cgp, [bundled_tile_set("el")])
    d.app.push(SetupScene(d.app, position, Lexicon.from_words(["ΤΟ", "ΣΤΟ", "ΤΙΣ"], "few")))
    yield "setup"
    yield from visit(d, "review.play_on_here")
    press(d, "position.analyse")
    d.wait_until(lambda: d.scene.turn)
    yield "position"


def my_games(d, _folder, _patch):
    yield from visit(d, "menu.library")
    store_game(3, turns=3, names=("Me", NAMES[1]))
    test_record.add_season()
    press(d, "menu.library")
    d.wait_until(lambda: d.scene.loader.record and d.scene.loader.progress is None)
    d.wait_until(lambda: d.scene.loader.preview(d.scene.games.selected))
    yield "games"
    press(d, "library.record")
    yield "record"


def friends(d, _folder, patch):
    patch.delenv("STAVROLEXO_DEFAULT_RELAYS")  # For its credit. Nothing here has a network.
    yield from test_friends_scene.screens(d, patch)


def meeting(d, _folder, _patch):
    """The host and the guest are both ours, on loopback."""
    d.app.push(ConsentDialog(d.app, [PUBLIC_RELAY], print))  # It is never answered.
    yield "consent"
    d.app.remove(d.scene)
    d.send()
    yield from visit(d, "menu.join")
    press(d, "menu.host")
    yield "host"
    press(d, "host.open")
    d.wait_until(lambda: hasattr(d.scene, "hosting"))
    yield "waiting"
    hosting = d.scene.hosting
    press(d, "meeting.more")
    yield "invite"
    joining = Joining(Target((hosting.reach.listening[0],)), JoinOptions(NAMES[1]))
    d.wait_until(lambda: hosting.lobby.callers)
    yield "asked"
    d.app.push(JoiningScene(d.app, joining))
    yield "knocking"
    hosting.lobby.accept(hosting.lobby.callers[0])
    d.wait_until(joining.proposal.done)
    yield "offer"
    joining.agree()
    d.wait_until(lambda: any(isinstance(each, GameScene) for each in d.app.scenes))
    match = hosting.match.result()
    d.app.push(AddressScene(d.app, FakeMatch(is_connected=False), match.transport))
    yield "address"
    d.app.push(ReconnectDialog(d.app, FakeMatch(is_connected=False)))
    yield "reconnect"
    joining.match.result(60).close()


# The scenes that each walk must come to.
TOURS = {
    menu: "MenuScene PlayerCard RulesCard PracticeScene OneScreenScene",
    settings: "SettingsScene FacePicker FileChooser MyWordsScene ImportDialog JobDialog"
    " ColumnDialog ReportDialog",
    game: "GameScene KeysCard PassDialog WordChecker UnseenCard AllowDialog BlankPicker"
    " MeaningDialog EndDialog PhrasePicker",
    study: "StudyScene DailyScene MistakeScene WordCardScene FinderScene",
    review: "_Opening ReviewScene RetryScene SetupScene PlayOnDialog PositionScene",
    my_games: "LibraryScene",
    friends: "FriendsScene InvitingDialog FriendDialog FriendsLayer",
    meeting: "JoinScene HostScene WaitingScene JoiningScene AddressScene ConsentDialog"
    " ReconnectDialog",
}
