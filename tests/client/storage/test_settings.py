import json

import pytest

from stavrolexo.client.storage.settings import (
    BadSettings,
    RelayConsent,
    Settings,
    load_settings,
    save_settings,
    settings_path,
)


def load_with(**stored):
    settings_path().parent.mkdir(parents=True, exist_ok=True)
    settings_path().write_text(json.dumps({"format": 1, "name": "Eleni", **stored}))
    return load_settings()


def test_an_older_file_has_given_no_consent():
    settings, problem = load_with()
    assert problem is None
    assert settings.relay_consent is RelayConsent.NOT_ASKED
    assert (settings.relays, settings.hidden) == ((), False)


def test_a_choice_may_be_typed_in_capitals():
    settings, _ = load_with(language="EL", theme="Dark ", level="Club")
    assert (settings.language, settings.theme, settings.level) == ("el", "dark", "club")


def test_the_relay_choices_are_kept():
    chosen = Settings(relay_consent=RelayConsent.YES, relays=("a.test:1", "b.test:2"), hidden=True)
    save_settings(chosen)
    assert load_settings() == (chosen, None)


@pytest.mark.parametrize("answer", [True, 1, "Yes", "always", None, ["yes"]])
def test_an_unclear_answer_is_no_consent(answer):
    settings, _ = load_with(relay_consent=answer)
    assert (settings.name, settings.relay_consent) == ("Eleni", RelayConsent.NOT_ASKED)


@pytest.mark.parametrize("relays", ["a.test:1", [4001], None])
def test_damaged_relays_never_fall_back_on_the_public_one(relays):
    settings, problem = load_with(relay_consent="yes", relays=relays)
    assert problem.reason is BadSettings.SET_ASIDE
    assert settings.relay_consent is RelayConsent.NOT_ASKED
