"""Asking, once, whether a relay may be used."""

from collections.abc import Callable, Iterable, Sequence
from functools import partial

from pygame import FRect

from stavrolexo.client.online.relay_choice import chosen_relays
from stavrolexo.client.storage.settings import RelayConsent
from stavrolexo.client.window.shared.link import Link
from stavrolexo.client.window.toolkit.app import App
from stavrolexo.client.window.toolkit.dialog import Answer, Dialog
from stavrolexo.client.window.toolkit.geometry import cut_left, cut_top
from stavrolexo.client.window.toolkit.widgets import Widget
from stavrolexo.protocol.net.addresses import Address
from stavrolexo.protocol.net.relays import PUBLIC_RELAY


def ask_consent(
    app: App, then: Callable[[], object], relays: Sequence[Address] = (), *, again: bool = False
) -> None:
    """Call `then` once there is an answer, yes or no, in the settings. Escape calls nothing.

    `relays` are those in question, if not the player's own. With `again`, a no is asked anew.
    """
    relays, consent = relays or chosen_relays(app.settings), app.settings.relay_consent
    if not relays or consent is RelayConsent.YES or (consent is RelayConsent.NO and not again):
        then()
    else:
        app.push(ConsentDialog(app, relays, then))


class ConsentDialog(Dialog):
    """It asks in a player's words. What a relay is, and which, is behind a link."""

    width = 620
    body_height = Link.HEIGHT

    def __init__(self, app: App, relays: Sequence[Address], then: Callable[[], object]) -> None:
        texts = app.texts
        credit = [texts("relay.credit")] if PUBLIC_RELAY in relays else []
        message = " ".join([texts("relay.plain"), *credit]) + "\n\n" + texts("relay.once")
        answers = [
            Answer(texts("relay.no"), partial(self._answer, RelayConsent.NO)),
            Answer(texts("relay.yes"), partial(self._answer, RelayConsent.YES), "primary"),
        ]
        super().__init__(app, texts("relay.title"), message, answers)
        self._relays, self._then = relays, then

    def body(self, area: FRect) -> Iterable[Widget]:
        link = Link(self.texts("library.details"), self._show_details)
        yield link.at(cut_left(cut_top(area, Link.HEIGHT), link.width(self.app.ruler)))

    def _show_details(self) -> None:
        texts = self.texts
        where = texts("relay.named", names=[each.host for each in self._relays])
        self.app.push(Dialog(self.app, texts("library.details"), f"{texts('relay.what')} {where}"))

    def _answer(self, consent: RelayConsent) -> None:
        self.app.change_settings(relay_consent=consent)
        self._then()
