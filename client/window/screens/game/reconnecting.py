"""What to do when the other player cannot be reached, before any address is shown."""

from functools import partial

from stavrolexo.client.match.match import Match
from stavrolexo.client.online.relay_choice import allowed_relays, chosen_relays
from stavrolexo.client.online.resuming import tcp_transport_of
from stavrolexo.client.window.screens.game.address import ask_for_address
from stavrolexo.client.window.shared.relay_consent import ask_consent
from stavrolexo.client.window.toolkit.app import App
from stavrolexo.client.window.toolkit.dialog import Answer, Dialog


class ReconnectDialog(Dialog):
    """It closes by itself when the friend is back."""

    width = 660

    def __init__(self, app: App, match: Match) -> None:
        texts, transport = app.texts, tcp_transport_of(match)
        message = texts("resume.ask_them")
        more = Answer(texts("meeting.more"), partial(ask_for_address, app, match))
        answers = [more, Answer(texts("window.close"), kind="primary")]
        if transport and set(chosen_relays(app.settings)) - set(transport.reach.relays):
            message += "\n\n" + texts("resume.relay_how", button=texts("relay.yes"))
            ask = partial(ask_consent, app, self._look_at_relays, again=True)
            answers.insert(1, Answer(texts("relay.yes"), ask))
            self.width = 780
        super().__init__(app, texts("resume.title"), message, answers)
        self._match, self._transport = match, transport

    def update(self) -> None:
        if self._match.snapshot.is_connected:
            self.close()

    def _look_at_relays(self) -> None:
        if self._transport and (relays := allowed_relays(self.app.settings)):
            self._transport.redirect((), relays)
            self.app.toast(self.texts("resume.looking"))
