"""Every sentence that a player reads, looked up by key in the catalogue of their language."""

import locale
import os
import re
import subprocess
import sys
import tomllib
from collections.abc import Iterator
from functools import cache
from typing import Any

from stavrolexo.core.problems import Problem
from stavrolexo.core.resources import asset_names, asset_text

FALLBACK_LANGUAGE = "en"

_TABLE_START = re.compile(r"\n *(?=\[)")


def languages() -> list[str]:
    return asset_names("languages")


@cache
def catalogue(language: str, section: str = "") -> dict[str, str]:
    """The files in a language's folder, with nested tables flattened to dotted keys.

    With a `section`, only the tables under that name: parsing all would slow the start.
    """
    parts = _files(language)
    if section:
        headers = (f"[{section}]", f"[{section}.")
        parts = [table for table in _tables(language) if table.startswith(headers)]
    return {key: text for part in parts for key, text in _flatten(tomllib.loads(part), "")}


@cache
def _files(language: str) -> list[str]:
    folder = f"languages/{language}"
    return [asset_text(f"{folder}/{name}") for name in asset_names(folder)]


@cache
def _tables(language: str) -> list[str]:
    return [table + "\n" for file in _files(language) for table in _TABLE_START.split(file)]


def _flatten(table: dict[str, Any], prefix: str) -> Iterator[tuple[str, str]]:
    for key, value in table.items():
        if isinstance(value, dict):
            yield from _flatten(value, f"{prefix}{key}.")
        else:
            yield prefix + key, value


class Texts:
    def __init__(self, language: str) -> None:
        self.language = language

    def __call__(self, key: str, /, **details: object) -> str:
        """The sentence for `key`. One with `one` and `other` forms chooses by `count`."""
        form = f"{key}.{'one' if details.get('count') == 1 else 'other'}"
        for language in (self.language, FALLBACK_LANGUAGE):
            texts = catalogue(language, key.partition(".")[0])
            if text := texts.get(key) or texts.get(form):
                return text.format(**{name: self._show(item) for name, item in details.items()})
        raise KeyError(key)

    def explain(self, problem: Problem) -> str:
        return self(problem.reason, **problem.details)

    def _show(self, detail: object) -> object:
        if isinstance(detail, Problem):
            return self.explain(detail)
        if isinstance(detail, tuple | list):
            return ", ".join(str(self._show(item)) for item in detail)
        return detail


@cache
def system_language() -> str:
    """The language of the player's desktop, if we have a catalogue for it."""
    names = (os.environ.get(name) for name in ("LANGUAGE", "LC_ALL", "LC_MESSAGES", "LANG"))
    wanted = next(filter(None, names), None) or _desktop_locale()
    code = wanted.lower().replace("-", "_").split(":")[0].split(".")[0].split("_")[0]
    return code if code in languages() else FALLBACK_LANGUAGE


def _desktop_locale() -> str:
    """Windows, and programs opened from the macOS Finder, have no locale variables."""
    name = ""
    if sys.platform == "win32":
        import ctypes

        name = locale.windows_locale.get(ctypes.windll.kernel32.GetUserDefaultUILanguage(), "")
    elif sys.platform == "darwin":
        command = ["/usr/bin/defaults", "read", "-g", "AppleLocale"]
        name = subprocess.run(command, capture_output=True, text=True, check=False).stdout.strip()
    return name or locale.getlocale()[0] or ""
