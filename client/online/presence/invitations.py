"""Starting a game between friends: one hosts it for the other alone, and sends its invite."""

from dataclasses import replace

from stavrolexo.client.online.hosting import Hosting, HostOptions
from stavrolexo.client.online.joining import Joining, JoinOptions
from stavrolexo.client.online.presence.stream import new_number
from stavrolexo.client.online.relay_choice import allowed_relays
from stavrolexo.client.storage.settings import Settings
from stavrolexo.client.storage.tilesets import choose_tile_set
from stavrolexo.client.words.wordlists import choose_words
from stavrolexo.core.problems import Problem
from stavrolexo.protocol.net.invite import fingerprint_of, parse_target
from stavrolexo.protocol.net.presence.messages import Invitation
from stavrolexo.protocol.net.presence.nearby_search import is_nearby
from stavrolexo.protocol.net.trouble import BadAddress
from stavrolexo.protocol.terms import Terms


def host_for(key: bytes, settings: Settings, tiles: str) -> tuple[Hosting, Invitation]:
    """It reads a word list, so it takes a moment. Raises Problem."""
    tile_set, turn_seconds = choose_tile_set(tiles), settings.friend_seconds or None
    lexicon = choose_words(settings.words_for(tile_set), tile_set)
    options = HostOptions(settings.name, port=0, guest_key=key, relays=allowed_relays(settings))
    hosting = Hosting(options, tile_set, lexicon, turn_seconds)
    return hosting, Invitation(new_number(), hosting.reach.invite, tile_set.name, turn_seconds)


def join(key: bytes, invitation: Invitation, settings: Settings) -> Joining:
    """A friend's word takes us to no relay but our own, and without one, nowhere far."""
    target, allowed = parse_target(invitation.invite), allowed_relays(settings)
    relays = tuple(each for each in target.relays if each in allowed) or allowed
    addresses = tuple(each for each in target.addresses if allowed or is_nearby(each.host))
    if target.fingerprint != fingerprint_of(key) or not (addresses or relays):
        raise Problem(BadAddress.INVITE_DAMAGED)
    return Joining(replace(target, addresses=addresses, relays=relays), JoinOptions(settings.name))


def is_as_invited(terms: Terms, invitation: Invitation) -> bool:
    return (terms.tile_set.name, terms.turn_seconds) == (invitation.tiles, invitation.turn_seconds)
