"""Which relays the player's settings let us contact."""

from contextlib import suppress
from dataclasses import replace

from stavrolexo.client.storage.settings import RelayConsent, Settings
from stavrolexo.core.problems import Problem
from stavrolexo.protocol.net.addresses import Address
from stavrolexo.protocol.net.invite import Target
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


def with_relays(target: Target, settings: Settings, named: tuple[Address, ...] = ()) -> Target:
    """`target` with the relays to try: any `named` for this once, its invite's, or else our own.

    An invite needs no yes in the settings, but it does not overrule a no.
    """
    invited = () if settings.relay_consent is RelayConsent.NO else target.relays
    return replace(target, relays=each_once([*named, *invited]) or allowed_relays(settings))
