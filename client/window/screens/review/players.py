"""The players of a reviewed game, with the names and faces that the game's own screen gave them."""

from typing import NamedTuple

from stavrolexo.client.games.game_file import GameFile
from stavrolexo.client.window.shared.faces import level_face, own_face
from stavrolexo.client.window.toolkit.app import App
from stavrolexo.core.faces import face_for


class Player(NamedTuple):
    name: str
    face: str


def players_in(app: App, game: GameFile) -> tuple[Player, Player]:
    """The one who started, then the other."""
    names, chosen, own = game.transcript.names, game.faces, game.own_player
    if own is None:
        first = Player(names[0], face_for(names[0], chosen[0], beside=chosen[1]))
        return first, Player(names[1], face_for(names[1], chosen[1], beside=first.face))
    us = Player(names[own], own_face(app))
    if game.level:
        them = Player(app.texts("game.computer"), level_face(game.level))
    else:
        them = _friend(game.other_key, names[1 - own])
    return (them, us) if own else (us, them)


def _friend(key: bytes, name: str) -> Player:
    # It loads the network code, which practice does without.
    from stavrolexo.client.online.friends import find_friend

    if friend := find_friend(key):
        return Player(friend.nickname or name, friend.shown_face)
    return Player(name, face_for(name))
