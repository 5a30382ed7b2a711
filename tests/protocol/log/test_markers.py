"""Under the newest rules, a pass proves that it moved the tiles and their markers alike."""

import pytest

from stavrolexo.protocol.bag import curve
from stavrolexo.protocol.bag.keyring import Keyring
from stavrolexo.protocol.bag.slots import Stage
from stavrolexo.protocol.faults import Cheat
from stavrolexo.protocol.log import acts
from stavrolexo.protocol.terms import NEWEST_RULES, RULES
from tests.protocol.cheats import RIGS, MarkingKeyring, cheating_pair, rigged_pass
from tests.protocol.session_pair import toy_tiles


class FalseMarkerKeyring(Keyring):
    """Gives a marker that is not its lock's, which would let it mark a tile a shuffle later."""

    def _markers(self, bag, stage):
        *markers, last = super()._markers(bag, stage)
        return (*markers, curve.Multiplier(2)(last))


def reshuffle(stage, tamper, rules=NEWEST_RULES):
    """What the honest player makes of it."""
    rounds = 12 if stage.mixes else 1
    pair = cheating_pair(stage.seat, tamper, tile_set=toy_tiles(5), rounds=rounds, rules=rules)
    report = pair.replace(1)[stage.seat.other].report()
    return report.culprit, report.problem and report.problem.reason


def with_keyring(kind, stage):
    def tamper(session, act):
        state, secret = session.state, session._secrets.secret
        if isinstance(act, acts.Shuffle) and state.bag.shuffle and state.steps[0].stage is stage:
            keyring = kind(secret, state.game_id, session.seat)
            after = keyring.shuffled(state.bag, stage)
            proof = keyring.proof(state.bag, stage, after, state.terms.rounds)
            return acts.Shuffle(b"".join(after), proof)
        return None

    return tamper


@pytest.mark.parametrize("stage", [Stage.GUEST_GATHERS, Stage.HOST_GATHERS])
def test_one_slot_relocked_to_another_key_fails_the_proof(stage):
    tamper = with_keyring(MarkingKeyring, stage)
    assert reshuffle(stage, tamper) == (stage.seat, Cheat.BAD_PROOF)
    assert reshuffle(stage, tamper, RULES) == (None, None)


@pytest.mark.parametrize("stage", Stage)
def test_a_false_marker_fails_the_proof(stage):
    tamper = with_keyring(FalseMarkerKeyring, stage)
    assert reshuffle(stage, tamper) == (stage.seat, Cheat.BAD_PROOF)


@pytest.mark.parametrize("rig", RIGS)
@pytest.mark.parametrize("stage", [Stage.GUEST_GATHERS, Stage.HOST_SPREADS])
def test_a_rigged_pass_still_fails_its_proof(stage, rig):
    assert reshuffle(stage, rigged_pass(stage, 1, RIGS[rig])) == (stage.seat, Cheat.BAD_PROOF)
