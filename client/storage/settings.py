"""The player's choices, kept between runs."""

import getpass
import json
from collections.abc import Container
from dataclasses import asdict, dataclass, field, fields, replace
from enum import StrEnum
from pathlib import Path
from typing import Any

from stavrolexo.client.storage.home import (
    FileTrouble,
    home,
    unwritable,
    write_atomically,
)
from stavrolexo.client.storage.json_file import read_json
from stavrolexo.client.storage.tilesets import choose_tile_set
from stavrolexo.client.text.texts import FALLBACK_LANGUAGE, languages, system_language
from stavrolexo.core.levels import PRACTICE_LEVELS, Level
from stavrolexo.core.problems import Problem, Reason
from stavrolexo.core.rules.game import TURN_SECONDS
from stavrolexo.core.rules.tiles import TileSet, bundled_tile_set_names
from stavrolexo.core.text import clean_name

FORMAT = 1
THEME_NAMES = ("light", "dark")
TILE_STYLES = ("colour", "band")
TEXT_SIZES = (100, 115, 130, 150)
WINDOW_MODES = ("normal", "maximised", "fullscreen")
WINDOW_SIDE_MAX = 32_767
PRACTICE_SECONDS_MAX = 3600
RELAYS_MAX = 3
FILE_BYTES_MAX = 64 * 1024
# Whatever the file says of these, it is not set aside for it.
_LOOKS = ("face", "text_size", "tile_style", "window_width", "window_height", "window_mode")


class RelayConsent(StrEnum):
    """Whether a relay, which learns the player's address, may be contacted."""

    NOT_ASKED = "not_asked"
    YES = "yes"
    NO = "no"


class BadSettings(Reason):
    SET_ASIDE = "settings_file.set_aside"


def _login_name() -> str:
    try:
        return clean_name(getpass.getuser().capitalize()) or "Player"
    except (OSError, KeyError, ImportError):
        return "Player"


@dataclass(frozen=True)
class Settings:
    name: str = field(default_factory=_login_name)
    language: str = field(default_factory=system_language)
    tiles: str = ""  # A tile set's name or file; empty follows the language.
    words: str = ""  # An imported word list; empty is the bundled one.
    theme: str = THEME_NAMES[0]
    sound: bool = True
    volume: int = 70  # Out of 100.
    motion: bool = True
    knows_rules: bool = False  # Whether the card that teaches them has been shown.
    level: str = Level.CASUAL.value  # Of the last practice game, like its clock.
    practice_seconds: int = TURN_SECONDS  # 0 is no clock.
    relay_consent: RelayConsent = RelayConsent.NOT_ASKED
    relays: tuple[str, ...] = ()  # Each HOST:PORT. They take the place of the public relay.
    hidden: bool = False  # From friends, who otherwise see that the game is open.
    friend_seconds: int = 0  # The clock of the last invitation.
    face: str = ""  # Empty until one is chosen.
    text_size: int = TEXT_SIZES[0]  # Per cent.
    tile_style: str = TILE_STYLES[0]
    window_width: int = 0  # As it was last left, when not maximised; 0 fits it to the screen.
    window_height: int = 0
    window_mode: str = WINDOW_MODES[0]

    @property
    def tiles_or_default(self) -> str:
        has_own = self.language in bundled_tile_set_names()
        return self.tiles or (self.language if has_own else FALLBACK_LANGUAGE)

    def words_for(self, tile_set: TileSet) -> str | None:
        """The chosen word list goes with any tiles of the language that it was chosen for."""
        if self.words and choose_tile_set(self.tiles_or_default).language == tile_set.language:
            return self.words
        return None


def settings_path() -> Path:
    return home() / "settings.json"


def load_settings() -> tuple[Settings, Problem | None]:
    """The stored settings, or the defaults and what was wrong with the file."""
    path = settings_path()
    try:
        return read_json(path, _parse, newest_format=FORMAT, bytes_max=FILE_BYTES_MAX), None
    except Problem as problem:
        if problem.reason is FileTrouble.DAMAGED:
            return Settings(), _set_aside(path)
        return Settings(), None if problem.reason is FileTrouble.MISSING else problem


def save_settings(settings: Settings) -> None:
    _, problem = load_settings()
    if problem and problem.reason is FileTrouble.NEWER:
        raise problem
    text = json.dumps({"format": FORMAT, **asdict(settings)}, ensure_ascii=False, indent=2)
    write_atomically(settings_path(), text.encode())


def _parse(stored: dict[str, Any]) -> Settings:
    defaults = Settings()
    values = {each.name: stored[each.name] for each in fields(Settings) if each.name in stored}
    if "relay_consent" in values:
        values["relay_consent"] = _consent(values["relay_consent"])
    if "relays" in values:
        values["relays"] = _relays(values["relays"])
    for name, value in list(values.items()):
        if type(value) is type(getattr(defaults, name)):
            continue
        if name not in _LOOKS:
            raise ValueError("a setting has the wrong type")
        del values[name]
    values["name"] = clean_name(values.get("name", "")) or defaults.name
    allowed: dict[str, Container[object]] = {
        "language": languages(),
        "theme": THEME_NAMES,
        "text_size": TEXT_SIZES,
        "tile_style": TILE_STYLES,
        "window_width": range(WINDOW_SIDE_MAX + 1),
        "window_height": range(WINDOW_SIDE_MAX + 1),
        "window_mode": WINDOW_MODES,
        "volume": range(101),
        "level": PRACTICE_LEVELS,
        "practice_seconds": range(PRACTICE_SECONDS_MAX + 1),
        "friend_seconds": range(PRACTICE_SECONDS_MAX + 1),
    }
    for name in allowed.keys() & values.keys():
        if isinstance(values[name], str):  # As it may have been typed.
            values[name] = values[name].strip().lower()
    # One choice that is no longer on offer should not cost the player all the others.
    kept = {name: value for name, value in values.items() if value in allowed.get(name, [value])}
    return replace(defaults, **kept)


def _consent(stored: object) -> RelayConsent:
    """Anything but a clear answer is no answer."""
    return next((each for each in RelayConsent if each == stored), RelayConsent.NOT_ASKED)


def _relays(stored: object) -> tuple[str, ...]:
    if not (isinstance(stored, list) and all(isinstance(each, str) for each in stored)):
        raise ValueError("the relays are not a list of addresses")
    return tuple(dict.fromkeys(stored))[:RELAYS_MAX]


def _set_aside(path: Path) -> Problem:
    kept = path.with_suffix(".damaged")
    try:
        path.replace(kept)
    except OSError as error:
        return unwritable(kept, error)
    return Problem(BadSettings.SET_ASIDE, path=kept)
