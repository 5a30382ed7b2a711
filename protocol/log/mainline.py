"""The game's main line: commitments, passes, draws and turns, each owed by one seat in turn.

Since only one entry can ever come next, the two peers cannot order these differently.
"""

from collections.abc import Container, Mapping
from dataclasses import dataclass, field, replace
from typing import NamedTuple

from stavrolexo.core.rules import game as rules
from stavrolexo.core.rules.board import Laid, Square, Tile
from stavrolexo.core.rules.game import Game, Seat
from stavrolexo.core.rules.placement import IllegalMove
from stavrolexo.core.rules.tiles import RACK_SIZE
from stavrolexo.protocol.bag import curve, proofs, seed
from stavrolexo.protocol.bag.slots import Bag, Markers, Slot, Stage, pass_context
from stavrolexo.protocol.faults import Cheat, Fault
from stavrolexo.protocol.identity import HASH_BYTES
from stavrolexo.protocol.log import acts
from stavrolexo.protocol.terms import RULES, Terms


class Step(NamedTuple):
    """An entry that needs no decision, so its author's client sends it unasked."""

    seat: Seat
    act: type[acts.MainAct]
    stage: Stage | None = None


_RESHUFFLE = tuple(Step(stage.seat, acts.Shuffle, stage) for stage in Stage)
_OPENING = (
    Step(Seat.GUEST, acts.Commit),
    Step(Seat.HOST, acts.Commit),
    *_RESHUFFLE[Stage.HOST_MIXES :],
    Step(Seat.HOST, acts.Share),
    Step(Seat.GUEST, acts.Share),
    Step(Seat.GUEST, acts.GiveKeys),
    Step(Seat.HOST, acts.GiveKeys),
)


@dataclass(frozen=True)
class State:
    """Everything public. With no `steps` left, a turn is owed."""

    game_id: bytes
    keys: tuple[bytes, bytes]
    terms: Terms
    game: Game
    bag: Bag
    steps: tuple[Step, ...] = _OPENING
    commits: Mapping[Seat, acts.Commit] = field(default_factory=dict)
    host_share: bytes = b""
    seed: bytes = b""

    @property
    def owed_by(self) -> Seat:
        return self.steps[0].seat if self.steps else self.game.on_turn

    def commitment(self, purpose: str, seat: Seat, value: bytes) -> bytes:
        return seed.commitment(purpose, self.game_id, seat, self.keys[seat], value)


def opening_state(game_id: bytes, keys: tuple[bytes, bytes], terms: Terms) -> State:
    points = curve.tile_points(game_id, len(terms.tile_set.tiles))
    game = rules.new_game(terms.tile_set, Seat.HOST)  # Until the seed says who starts.
    markers = None if terms.rules == RULES else Markers()
    return State(game_id, keys, terms, game, Bag(points, points, markers=markers))


def advance(state: State, seat: Seat, act: acts.MainAct, words: Container[str]) -> State:
    """The state after `act`, or raise Fault. A pass's proof is left to `check_proof`."""
    expected = state.steps[0].act if state.steps else acts.TurnAct
    if seat is not state.owed_by or not isinstance(act, expected):
        raise Fault(Cheat.OUT_OF_TURN)
    after = replace(state, steps=state.steps[1:])
    match act:
        case acts.Commit():
            return _commit(after, seat, act)
        case acts.Shuffle():
            return _shuffle(after, state.steps[0].stage, act)
        case acts.Share():
            return _share(after, seat, act)
        case acts.GiveKeys():
            return _give_keys(after, seat, act)
    try:
        return _turn(after, seat, act, words)
    except IllegalMove as refusal:
        raise Fault(Cheat.ILLEGAL_MOVE, cause=refusal) from None


def check_proof(state: State, act: acts.Shuffle) -> None:
    """Raise Fault unless `act` proves to be the pass that `state` was waiting for."""
    stage, before = state.steps[0].stage, state.bag.points
    assert stage is not None
    after = curve.split(act.points, len(before))
    old, (given, proof) = state.bag.markers_before(stage), _split_proof(state.bag, stage, act)
    context = pass_context(state.game_id, state.bag.shuffle, stage)
    claim = proofs.statement(context, before + old, after + given)
    if stage.mixes:
        proofs.check_mix(claim, before, after, proof, state.terms.rounds, (old, given))
    else:
        new = given * len(before) if stage.gathers else given
        proofs.check_relock(claim, before, after, proof, (old, new))


def slot_of(name: acts.SlotName) -> Slot:
    return Slot(name.shuffle, name.place)


def _commit(state: State, seat: Seat, act: acts.Commit) -> State:
    if not len(act.secret_hash) == len(act.share_hash) == HASH_BYTES:
        raise Fault(Cheat.MALFORMED)
    return replace(state, commits={**state.commits, seat: act})


def _shuffle(state: State, stage: Stage | None, act: acts.Shuffle) -> State:
    assert stage is not None
    points = curve.split(act.points, len(state.bag.points))
    bag = state.bag.passed(stage, points, _split_proof(state.bag, stage, act)[0])
    if stage is Stage.HOST_SPREADS and state.seed:
        bag = bag.ordered(state.seed)
    return replace(state, bag=bag)


def _split_proof(bag: Bag, stage: Stage, act: acts.Shuffle) -> tuple[curve.Points, bytes]:
    """The markers that a pass gives, and its proof proper."""
    count = bag.marker_count(stage)
    size = count * curve.WIDTH
    return curve.split(act.proof[:size], count), act.proof[size:]


def _share(state: State, seat: Seat, act: acts.Share) -> State:
    if state.commitment("share", seat, act.share) != state.commits[seat].share_hash:
        raise Fault(Cheat.BAD_SEED)
    if seat is Seat.HOST:
        return replace(state, host_share=act.share)
    shared = seed.shared_seed(state.game_id, state.host_share, act.share)
    first, bag = seed.first_seat(shared), state.bag.ordered(shared)
    bag = bag.after_turn(first, (), RACK_SIZE).after_turn(first.other, (), RACK_SIZE)
    return replace(state, seed=shared, bag=bag, game=rules.new_game(state.terms.tile_set, first))


def _give_keys(state: State, seat: Seat, act: acts.GiveKeys) -> State:
    slots = state.bag.unopened(seat.other)
    keys = zip(slots, curve.read_keys(act.keys, len(slots)), strict=True)
    return replace(state, bag=replace(state.bag, given={**state.bag.given, **dict(keys)}))


def _turn(state: State, seat: Seat, act: acts.TurnAct, words: Container[str]) -> State:
    match act:
        case acts.Lay():
            tiles = (Laid(Square(t.row, t.column), Tile(t.letter, t.blank)) for t in act.tiles)
            game = rules.play(state.game, tuple(tiles), words)
            used = tuple(slot_of(tile.slot) for tile in act.tiles)
        case acts.Replace():
            game = rules.pass_turn(state.game, len(act.slots))
            used = tuple(map(slot_of, act.slots))
        case acts.Timeout():
            game, used = rules.lose_turn(state.game), ()
    turn = game.turns[-1]
    bag = state.bag.after_turn(seat, used, turn.drawn)
    steps = (Step(seat.other, acts.GiveKeys),) if turn.drawn else ()
    if isinstance(act, acts.Lay):
        bag = replace(bag, laid=_with_opened(state, act))
    elif turn.replaced:
        return replace(state, game=game, bag=bag.reshuffling(used), steps=steps + _RESHUFFLE)
    else:
        bag = state.bag  # A last pass keeps the tiles that it named.
    return replace(state, game=game, bag=bag, steps=steps)


def _with_opened(state: State, act: acts.Lay) -> frozenset[int]:
    """The numbers of the tiles on the board, once each new one has opened to its letter."""
    laid = state.bag.laid
    for tile in act.tiles:
        slot, (key,) = slot_of(tile.slot), curve.read_keys(tile.key, 1)
        number = state.bag.open(slot, key, state.bag.given[slot])
        claimed = Tile(tile.letter, tile.blank).on_rack
        if number is None or number in laid or state.terms.tile_set.tiles[number] != claimed:
            raise Fault(Cheat.NOT_THEIR_TILE)
        laid |= {number}
    return laid
