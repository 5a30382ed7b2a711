"""Which relays the player's settings let us contact."""

from contextlib import suppress

from stavrolexo.client.storage.settings import RelayConsent, Settings
from stavrolexo.core.problems import Problem
from stavrolexo.protocol.net.addresses import Address
from stavrolexo.protocol.net.relays import default_relays, each_once, parse_relays


def chosen_relays(settings: Settings) -> tuple[Address, ...]:
    """Those that we would use. A list of the player's own never falls back on the public one."""
    if not settings.relays:
        return default_relays()
    relays: list[Address] = []
    for name in settings.relays:
        with suppress(Problem):
            relays += parse_relays(name)
    return each_once(relays)


def allowed_relays(settings: Settings) -> tuple[Address, ...]:
    return chosen_relays(settings) if settings.relay_consent is RelayConsent.YES else ()
