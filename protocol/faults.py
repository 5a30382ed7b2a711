"""The ways in which a signed entry can break the protocol."""

from stavrolexo.core.problems import Problem, Reason


class Cheat(Reason):
    MALFORMED = "cheat.malformed"
    TWO_VERSIONS = "cheat.two_versions"
    BROKEN_CHAIN = "cheat.broken_chain"
    OUT_OF_TURN = "cheat.out_of_turn"
    AFTER_THE_END = "cheat.after_the_end"
    BAD_NUMBER = "cheat.bad_number"
    BAD_PROOF = "cheat.bad_proof"
    BAD_SEED = "cheat.bad_seed"
    NOT_THEIR_TILE = "cheat.not_their_tile"
    ILLEGAL_MOVE = "cheat.illegal_move"
    BAD_REQUEST = "cheat.bad_request"
    FLOOD = "cheat.flood"
    EARLY_REVEAL = "cheat.early_reveal"
    BAD_SECRET = "cheat.bad_secret"
    RIGGED_SHUFFLE = "cheat.rigged_shuffle"
    WRONG_KEY = "cheat.wrong_key"
    SPOILED_TILE = "cheat.spoiled_tile"
    FALSE_ACCUSATION = "cheat.false_accusation"


class Fault(Problem):
    """Evidence against the author of a signed entry. Any other Problem blames nobody."""


class Unproven(Reason):
    """What is wrong with an entry that cannot be held against anyone."""

    FORGED = "entry.forged"
    OTHER_GAME = "entry.other_game"
    OUT_OF_ORDER = "entry.out_of_order"
    OTHER_TERMS = "entry.other_terms"
    OTHER_VERSION = "entry.other_version"
    DISPUTED_WORD = "entry.disputed_word"
    ACCUSATION = "entry.accusation"
    CROSSED_CLAIM = "entry.crossed_claim"
