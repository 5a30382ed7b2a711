"""Two real sessions at one table, over a perfect link, with every random choice from a seed."""

from collections import deque
from itertools import product
from random import Random

from stavrolexo.core.rules.board import CENTRE, Direction, Laid, Tile
from stavrolexo.core.rules.game import Seat
from stavrolexo.core.rules.placement import IllegalMove, check_words, score_placement
from stavrolexo.core.rules.tiles import BLANK, TileKind, TileSet
from stavrolexo.core.rules.view import Pass, Play, view_of
from stavrolexo.core.words.lexicon import Lexicon
from stavrolexo.protocol.identity import Identity
from stavrolexo.protocol.log import record
from stavrolexo.protocol.log.hand import Secrets
from stavrolexo.protocol.session.messages import Checkpoint, Drop, Save, Send
from stavrolexo.protocol.session.session import Past, Session
from stavrolexo.protocol.terms import RULES, Agreement, Terms

HOST, GUEST = Seat


def toy_tiles(each):
    kinds = [TileKind(letter, each, value) for letter, value in zip("ABC", (1, 2, 4), strict=True)]
    return TileSet("toy", "en", "A", (*kinds, TileKind(BLANK, 1, 0)))


TOY_TILES = toy_tiles(7)
# Every short word is valid unless it holds CC, so a move and a non-word are both easy to find.
_SPELLINGS = ("".join(word) for size in range(2, 8) for word in product("ABC", repeat=size))
TOY_WORDS = Lexicon.from_words([word for word in _SPELLINGS if "CC" not in word], "toy")


def some_move(view, words, rng):
    """A legal play found by trial, or else a pass."""
    starts = [square for square, _ in view.board] or [CENTRE]
    for _ in range(400):
        direction = rng.choice(list(Direction))
        square = rng.choice(starts).step(direction, -rng.randrange(3))
        tiles = []
        for letter in rng.sample(view.rack, rng.randint(1, min(4, len(view.rack)))):
            while view.board.at(square):
                square = square.step(direction)
            is_blank = letter == BLANK
            tiles.append(
                Laid(square, Tile(view.tile_set.letters[0] if is_blank else letter, is_blank))
            )
            square = square.step(direction)
        try:
            check_words(score_placement(view.board, tuple(tiles), view.tile_set), words)
        except IllegalMove:
            continue
        return Play(tuple(tiles))
    return Pass()


def view_for(session):
    return view_of(session.state.game, session.seat, session.rack)


def deal_seats(rng, terms, names=("Host", "Guest"), same_identity=False):
    """The agreement, identity and secrets of each seat."""
    identities = [Identity(rng.randbytes(32)) for _ in Seat]
    if same_identity:
        identities[GUEST] = identities[HOST]
    nonce, keys = rng.randbytes(16), tuple(identity.public for identity in identities)
    return [
        (
            Agreement(seat, terms, nonce, keys, names),
            identities[seat],
            Secrets(rng.randbytes(32), rng.randbytes(32), rng.randbytes(16)),
        )
        for seat in Seat
    ]


class Player:
    def __init__(self, kind, seating, words):
        self.kind, self.seating, self.words = kind, seating, words
        self.session = kind(*seating, words, 0)
        self.entries = []
        self.checkpoint = None
        self.inbox = deque()
        self.heard = []
        self.drops = []

    @property
    def record(self):
        return record.header() + b"".join(map(record.frame, self.entries))

    def verify(self, **options):
        return record.verify_record(self.record, lambda _: self.words, **options)


class SessionPair:
    def __init__(
        self,
        seed=0,
        *,
        tile_set=TOY_TILES,
        words=TOY_WORDS,
        rounds=2,
        turn_seconds=120,
        kinds=(Session, Session),
        rules=RULES,
        **seating,
    ):
        self.rng = Random(seed)
        self.now = 0
        self.words = words
        terms = Terms(tile_set, words.name, words.digest, turn_seconds, rounds, rules)
        seats = deal_seats(self.rng, terms, **seating)
        self.players = [Player(kinds[seat], seats[seat], words) for seat in Seat]
        self.connect()

    def __getitem__(self, seat):
        return self.players[seat].session

    @property
    def mover(self):
        return next((seat for seat in Seat if self[seat].is_our_turn), None)

    def do(self, seat, method, *args):
        """Call a session, and queue what it sends without delivering it."""
        player = self.players[seat]
        for event in getattr(player.session, method)(*args, self.now):
            match event:
                case Save(entry):
                    player.entries.append(entry)
                case Send(payload):
                    self.players[seat.other].inbox.append(payload)
                case Drop(problem):
                    player.drops.append(problem)
                case Checkpoint():
                    player.checkpoint = event
        return self

    def deliver(self, seat):
        player = self.players[seat]
        while player.inbox:
            player.heard.append(player.inbox.popleft())
            self.do(seat, "receive", player.heard[-1])
        return self

    def work(self, seat):
        self.do(seat, "tick")
        while self[seat].is_busy:
            self.do(seat, "tick")
        return self

    def settle(self):
        """Deliver and work until both are waiting for a decision."""
        for seat in Seat:
            self.work(seat)
        while any(player.inbox for player in self.players):
            for seat in Seat:
                self.deliver(seat).work(seat)
        return self

    def wait(self, ms):
        self.now += ms
        return self.settle()

    def cut(self):
        for seat in Seat:
            self.players[seat].inbox.clear()
            self.do(seat, "disconnect")
        return self

    def connect(self):
        for seat in Seat:
            self.do(seat, "connect")
        return self

    def reopen(self, seat, away_ms=0):
        """Restart one player's program from what it stored. The link is left down."""
        player = self.cut().players[seat]
        past = Past(tuple(player.entries), player.checkpoint, away_ms)
        self.now += away_ms
        player.session = player.kind(*player.seating, self.words, self.now, past)
        return self

    def choose(self, seat):
        return some_move(view_for(self[seat]), self.words, self.rng)

    def move(self, action=None):
        seat = self.settle().mover
        return self.do(seat, "act", action or self.choose(seat)).settle()

    def replace(self, count):
        return self.move(Pass(self[self.settle().mover].rack[:count]))

    def turn_of(self, seat):
        return self if self.settle().mover is seat else self.move(Pass())

    def finish(self):
        while self.settle().mover is not None:
            self.move()
        return self


def write_record(path, turns=None, **options):
    """Write the host's record of a quick game that opens with a replacement; return its table."""
    pair = SessionPair(**options).replace(2)
    while pair.mover is not None and (turns is None or pair[HOST].turn < turns):
        pair.move()
    path.write_bytes(pair.players[HOST].record)
    return pair
