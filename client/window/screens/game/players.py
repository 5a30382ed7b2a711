"""Who is playing: the two faces, and the name by which the player knows a friend."""

from dataclasses import replace
from functools import partial

from stavrolexo.client.match.match import Match
from stavrolexo.client.match.snapshot import Snapshot
from stavrolexo.client.storage.keyfile import load_identity
from stavrolexo.client.window.shared.faces import level_face, own_face
from stavrolexo.client.window.toolkit.app import App
from stavrolexo.client.window.toolkit.dialog import Answer, Dialog
from stavrolexo.core.faces import face_for
from stavrolexo.core.rules.game import Seat


def faces_of(app: App, snapshot: Snapshot) -> dict[Seat, str]:
    us, them = snapshot.seat, snapshot.seat.other
    names, chosen = snapshot.names, snapshot.faces
    if snapshot.is_practice:
        return {us: own_face(app), them: level_face(snapshot.level or "")}
    if snapshot.is_with_friend:
        return {us: own_face(app), them: face_for(names[them], chosen[them])}
    ours = face_for(names[us], chosen[us], beside=chosen[them])
    return {us: ours, them: face_for(names[them], chosen[them], beside=ours)}


class Introductions:
    """Shows a friend our face and remembers theirs. `apply` is for each new snapshot."""

    def __init__(self, app: App, match: Match) -> None:
        self._app, self._match = app, match
        self._nickname = self._face = self._own_face = ""
        if key := match.snapshot.friend_key:
            # It loads the network code, which practice does without.
            from stavrolexo.client.online.friends import find_friend, remember_face

            self._remember = partial(remember_face, key)
            if friend := find_friend(key):
                self._nickname, self._face = friend.nickname, friend.shown_face

    def apply(self, snapshot: Snapshot) -> Snapshot:
        """`snapshot`, with the friend as the player knows them."""
        if not snapshot.friend_key:
            return snapshot
        if (ours := own_face(self._app)) != self._own_face:
            self._own_face = ours
            self._match.show_face(ours)
        them = snapshot.seat.other
        if (face := snapshot.faces[them]) and face != self._face:
            self._face = face
            self._app.in_background(partial(self._remember, face), lambda _: None)
        names = _with(snapshot.names, them, self._nickname or snapshot.names[them])
        report = snapshot.report and replace(snapshot.report, names=names)
        faces = _with(snapshot.faces, them, self._face)
        return replace(snapshot, names=names, faces=faces, report=report)


def show_friend_details(app: App, match: Match, name: str) -> None:
    """How the two are connected. Few need the keys, so those are one step further."""
    from stavrolexo.client.online.resuming import path_label

    texts = app.texts
    answers = [
        Answer(texts("meeting.more"), partial(_show_keys, app, match.snapshot.friend_key, name)),
        Answer(texts("window.close"), kind="primary"),
    ]
    path = path_label(match, texts) or texts("friends.away")
    app.push(Dialog(app, name, path, answers))


def _show_keys(app: App, friend_key: bytes, name: str) -> None:
    from stavrolexo.client.online.friends import key_code

    lines = [
        app.texts("meeting.compare_keys") + "\n",
        app.texts("meeting.their_key", code=key_code(friend_key)),
        app.texts("meeting.own_key", code=key_code(load_identity().public)),
    ]
    app.push(Dialog(app, name, "\n".join(lines)))


def _with(pair: tuple[str, str], seat: Seat, value: str) -> tuple[str, str]:
    return (value, pair[1]) if seat is Seat.HOST else (pair[0], value)
