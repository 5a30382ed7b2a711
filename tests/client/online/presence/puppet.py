"""A player's whole window, on paper, in a process of its own. Tests work it line by line."""

import json
import os
import subprocess
import sys
import threading
from contextlib import suppress
from queue import Empty, SimpleQueue
from random import Random
from unittest import mock

from stavrolexo.client.online.presence.service import NO_LAN_VARIABLE
from stavrolexo.client.storage.keyfile import load_identity
from tests.needs import ROOT
from tests.protocol.net.peers import until

PATIENCE_S = 90


class Puppet:
    """Any method of `Hands` can be called on it."""

    def __init__(self, stack, folder, name, inside, **settings):
        self.name, self.home, self._inside, self._process = name, folder / name, inside, None
        with mock.patch.dict(os.environ, STAVROLEXO_HOME=str(self.home)):
            self.key = load_identity().public
        stored = {"format": 1, "name": name, "language": "en", **settings}
        (self.home / "settings.json").write_text(json.dumps(stored))
        stack.callback(self.kill)

    def know(self, *friends):
        """As the first release would have stored them."""
        stored = {"format": 1, "friends": {each.key.hex(): each.name for each in friends}}
        (self.home / "friends.json").write_text(json.dumps(stored))

    def start(self):
        env = os.environ | {"STAVROLEXO_HOME": str(self.home)}
        pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True}
        command = [*self._inside, sys.executable, "-m", __name__]
        self._process = subprocess.Popen(command, env=env, cwd=ROOT, **pipes)
        return self

    def quit(self):
        process, self._process = self._process, None
        process.communicate(timeout=PATIENCE_S)
        log = self.home / "stavrolexo.log"
        assert process.returncode == 0 and not log.exists(), log.exists() and log.read_text()

    def kill(self):
        if self._process:
            with suppress(BrokenPipeError), self._process as process:
                process.kill()
            self._process = None

    def __getattr__(self, method):
        def call(*arguments):
            print(json.dumps([method, *arguments]), file=self._process.stdin, flush=True)
            return json.loads(self._process.stdout.readline())

        return call

    def wait_to_read(self, words):
        try:
            until(lambda: words in self.read(), PATIENCE_S)
        except AssertionError:
            raise AssertionError(f"{self.name} never read {words!r} in: {self.read()}") from None


class Hands:
    def __init__(self, window):
        self.window = window

    @property
    def _match(self):
        return next((each.match for each in self.window.app.scenes if hasattr(each, "match")), None)

    def read(self):
        return self.window.text

    def click(self, label):
        self.window.click(label)

    def press(self, *keys):
        self.window.key(*keys)

    def picture(self, path):
        self.window.screenshot(path)

    def choose(self, name, part="main"):
        click_friend(self.window, name, part)

    def game(self):
        if not (match := self._match):
            return None
        now = match.snapshot
        return {
            "record": str(now.record),
            "turns": len(now.game.turns),
            "rack": len(now.rack),
            "is_our_turn": now.is_our_turn,
            "is_connected": now.is_connected,
            "is_on_spare": match.paths.is_on_spare,
        }

    def move(self):
        from tests.protocol.session_pair import some_move

        before = self._match.snapshot
        self._match.act(some_move(before.view, self._match.lexicon, Random(1)))
        until(lambda: len(self._match.snapshot.game.turns) > len(before.game.turns))

    def order(self, name, *arguments):
        getattr(self._match, name)(*arguments)

    def go_to_menu(self):
        self.window.app.close_above(self.window.app.scenes[0])


def click_friend(window, name, part="main"):
    window.click(friend_button(window, name, part))


def friend_button(window, name, part="main"):
    friends = window.scene.list
    index = [row.now.friend.name for row in friends.items].index(name)
    return friends.parts(friends.row_rect(index).inflate(-16, 0), friends.items[index])[part]


def main():
    from stavrolexo.client.storage.log_file import start_logging
    from stavrolexo.client.window.screens.friends.layer import FriendsLayer
    from tests.client.window.driver import driving

    del os.environ[NO_LAN_VARIABLE]  # A puppet always runs in a namespace of the test's.
    lines = SimpleQueue()

    def listen():
        for line in sys.stdin:
            lines.put(line)
        lines.put("")

    threading.Thread(target=listen, daemon=True).start()
    start_logging(lambda _: None)
    with driving() as window:
        window.app.floating, hands = FriendsLayer(window.app), Hands(window)
        while True:
            with suppress(Empty):
                if not (line := lines.get(timeout=0.25)):
                    return
                window.send()
                method, *arguments = json.loads(line)
                print(json.dumps(getattr(hands, method)(*arguments)), flush=True)
                threading.Event().wait(0.05)  # Or a test that asks in a loop would take a core.
            window.send()


if __name__ == "__main__":
    main()
