"""Why two players could not reach each other. Most sentences name an `address`."""

from stavrolexo.core.problems import Reason


class BadAddress(Reason):
    EMPTY = "address.empty"
    SYNTAX = "address.syntax"
    PORT = "address.port"
    CODE_LENGTH = "address.code_length"
    CODE_SLIP = "address.code_slip"
    INVITE_DAMAGED = "address.invite_damaged"
    INVITE_NEWER = "address.invite_newer"


class CannotListen(Reason):
    PORT_IN_USE = "listen.port_in_use"
    NOT_ALLOWED = "listen.not_allowed"
    NOT_OURS = "listen.not_ours"
    SYSTEM = "listen.system"


class LinkTrouble(Reason):
    """When several addresses fail, the reason that comes first here is the one worth telling."""

    DECLINED = "link.declined"
    WRONG_CODE = "link.wrong_code"
    CODE_DEAD = "link.code_dead"
    FULL = "link.full"
    BUSY = "link.busy"
    OTHER_GAME = "link.other_game"
    NOT_ANSWERED = "link.not_answered"
    THEY_ARE_NEWER = "link.they_are_newer"
    THEY_ARE_OLDER = "link.they_are_older"
    RELAY_STRANGER = "link.relay_stranger"
    RELAY_JUNK = "link.relay_junk"
    RELAY_SILENT = "link.relay_silent"
    RELAY_DOWN = "link.relay_down"
    RELAY_UNKNOWN = "link.relay_unknown"
    RELAY_LOST = "link.relay_lost"
    NO_SUCH_CODE = "link.no_such_code"
    CODE_NOT_NEARBY = "link.code_not_nearby"
    NOT_WAITING = "link.not_waiting"
    NEEDS_RELAY = "link.needs_relay"
    DIRECT_ONLY = "link.direct_only"
    OUR_FAULT = "link.our_fault"
    WRONG_KEY = "link.wrong_key"
    FORGED = "link.forged"
    MALFORMED = "link.malformed"
    TOO_BIG = "link.too_big"
    FLOOD = "link.flood"
    NOT_READING = "link.not_reading"
    LEFT = "link.left"
    CLOSED = "link.closed"
    SILENCE = "link.silence"
    OTHER_PROGRAM = "link.other_program"
    HUNG_UP = "link.hung_up"
    MUTE = "link.mute"
    REFUSED = "link.refused"
    NO_ANSWER = "link.no_answer"
    UNREACHABLE = "link.unreachable"
    UNKNOWN_NAME = "link.unknown_name"
    CANCELLED = "link.cancelled"


class BadOffer(Reason):
    RULES = "offer.rules"
    ROUNDS = "offer.rounds"
    WORDS_TOO_BIG = "offer.words_too_big"
    WORDS_DIFFER = "offer.words_differ"


class RouterTrouble(Reason):
    NONE = "router.none"
    OFFLINE = "router.offline"
    SHARED_ADDRESS = "router.shared_address"
    REFUSED = "router.refused"
    BROKEN = "router.broken"
