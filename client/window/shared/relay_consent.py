"""Asking, once, whether a relay may be used."""

from collections.abc import Callable, Sequence
from functools import partial

from stavrolexo.client.online.relay_choice import chosen_relays
from stavrolexo.client.storage.settings import RelayConsent
from stavrolexo.client.window.toolkit.app import App
from stavrolexo.client.window.toolkit.dialog import Answer, Dialog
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
        return

    def answer(consent: RelayConsent) -> None:
        app.change_settings(relay_consent=consent)
        then()

    texts = app.texts
    others = [each.host for each in relays if each != PUBLIC_RELAY]
    whose = [texts("relay.public")] if PUBLIC_RELAY in relays else []
    whose += [texts("relay.named", names=others)] if others else []
    answers = [
        Answer(texts("relay.no"), partial(answer, RelayConsent.NO)),
        Answer(texts("relay.yes"), partial(answer, RelayConsent.YES), "primary"),
    ]
    message = "\n\n".join([texts("relay.what"), " ".join([*whose, texts("relay.once")])])
    dialog = Dialog(app, texts("relay.title"), message, answers)
    dialog.width = 620
    app.push(dialog)
