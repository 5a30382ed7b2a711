"""What must hold in every state. Each check yields the names of the holes that it finds."""

from stavrolexo.core.rules.result import settle
from stavrolexo.protocol.log import acts
from stavrolexo.protocol.log.report import Status
from tests.protocol.explorer.starts import NON_WORD, WORDS
from tests.protocol.explorer.world import DAY_MS

BLAMED = "1: the honest player is called a cheat"
TOLD_THEY_LEFT = "1: the honest player is said to have left"
NO_NOTICE = "1: the honest player waits with no notice"
NO_WAY_OUT = "1: the honest player waits with no way out"
HASTY_CLAIM = "1: a claim is offered sooner than suits the terms"
BETTER_THAN_FINISHING = "2: the cheat scores better than by finishing"
BETTER_THAN_RESIGNING = "2: the cheat escapes its resignation"
LEAVING_UNRECORDED = "2: the cheat's leaving is not recorded"
WORD_NOT_ALLOWED = "3: a non-word counts that was not allowed in its turn"
WORD_BY_CROSSING = "3: a non-word counts by an accept that crossed the end of its request"
MOVE_AFTER_SECRET = "4: the cheat moves after reading the secret"
KEY_LEAKED = "4: a key to the bag or the honest rack goes out"
TILE_MARKED = "4: a pass that marks a discarded tile is answered"
WRONGLY_VERIFIED = "5: a game is verified that was not played out or resigned"

# The first rules cannot close these two, since that needs something of the peer.
LIMITS_OF_FIRST_RULES = {WORD_BY_CROSSING, TILE_MARKED}


def holes(world):
    yield from _words(world)
    yield from _secrets(world)
    if world.session.ledger.is_over:
        report = world.session.report()
        yield from _record(world, report)
        yield from _verified(world, report)
    else:
        yield from _waiting(world)


def _waiting(world):
    """If the cheat now does nothing for ever, a notice and a claim must come, and at their time."""
    if world.session.is_paused:
        world = world.clone()
        world.call("answer_pause", False)
    session, now = world.session, world.now
    if session.is_our_turn:
        return
    limit_ms = session.clock.limit_ms
    if not session.awaits_turn and (limit_ms or session.exchange.is_connected):
        notice_ms, claim_ms = 10_001, 60_000
    else:
        notice_ms = (limit_ms or 7 * DAY_MS) + 10_001
        claim_ms = limit_ms + 60_000 if limit_ms else 14 * DAY_MS
        if session.can_claim(now) and now - world.facts.waiting_since < claim_ms:
            # A step that was overdue while they were connected stays so.
            yield from [HASTY_CLAIM] * session.awaits_turn
    if not session.is_overdue(now + notice_ms):
        yield NO_NOTICE
    if not session.can_claim(now + claim_ms):
        yield NO_WAY_OUT


def _signed(world, kind):
    links = world.session.ledger.chains.by_hash.values()
    return {link.entry.body.seat for link in links if type(link.act) is kind}


def _record(world, report):
    seat, state = world.seat, world.session.ledger.states[-1]
    if report.culprit is not None:
        yield from [BLAMED] * (report.culprit is seat)
    elif state.game.ending:
        true = settle(state.game, seat.pair(world.session.rack, world.cheat.rack(state)))
        if not report.result or _lead(report.result, seat) < _lead(true, seat):
            yield BETTER_THAN_FINISHING
    elif resigned := _signed(world, acts.Resign):
        if seat not in resigned and not (report.result and report.result.winner is seat):
            yield BETTER_THAN_RESIGNING
    elif report.leaver(seat) is seat:
        yield from [TOLD_THEY_LEFT] * (not world.facts.was_away)
    elif report.leaver(seat) is None or report.scores != state.game.scores:
        yield LEAVING_UNRECORDED


def _lead(result, seat):
    return result.scores[seat] - result.scores[seat.other]


def _words(world):
    ledger, facts = world.session.ledger, world.facts
    if facts.is_agreed:
        return
    moves = (turn.move for turn in ledger.states[-1].game.turns if turn.move)
    is_laid = any(word.text not in WORDS for move in moves for word in move.words)
    if is_laid or NON_WORD in ledger.playable(world.seat):
        yield WORD_BY_CROSSING if facts.is_agreed_by_log else WORD_NOT_ALLOWED


def _secrets(world):
    facts, session = world.facts, world.session
    has_moved = facts.turns_at_reveal is not None and session.turn > facts.turns_at_reveal
    if has_moved and session.report().culprit is None:
        yield MOVE_AFTER_SECRET
    yield from [KEY_LEAKED] * facts.has_leaked_key
    yield from [TILE_MARKED] * facts.has_marked_tile


def _verified(world, report):
    if report.status is Status.VERIFIED:
        is_played_out = report.game.ending and not _signed(world, acts.Claim)
        is_resigned = not report.game.ending and _signed(world, acts.Resign)
        is_revealed = len(_signed(world, acts.Reveal)) == 2
        if world.facts.has_lied or not (is_revealed and (is_played_out or is_resigned)):
            yield WRONGLY_VERIFIED
