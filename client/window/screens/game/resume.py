"""Reopening a stored game from the window."""

from pathlib import Path

from stavrolexo.client.match.match import Match
from stavrolexo.client.online import resuming
from stavrolexo.client.online.presence.holds import released
from stavrolexo.client.storage.settings import RelayConsent
from stavrolexo.client.window.screens.game.opening import open_match
from stavrolexo.client.window.toolkit.app import App


def resume_game(app: App, record: Path) -> None:
    """Open the game once its record has been checked, which can take some seconds."""
    uses_relays = app.settings.relay_consent is not RelayConsent.NO

    def reopen() -> Match:
        with released(record):
            return resuming.resume_game(record, uses_relays=uses_relays)

    open_match(app, reopen)
