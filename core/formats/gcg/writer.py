"""Writes a transcript as GCG that other programs open, and that reads back the same."""

import re
from collections.abc import Iterator

from stavrolexo.core.formats.cgp import format_cgp
from stavrolexo.core.formats.gcg.moves import format_event
from stavrolexo.core.formats.gcg.portable import to_portable
from stavrolexo.core.formats.gcg.syntax import (
    LOST_TURN_NOTE,
    RESIGNED_NOTES,
    USUAL_TILES,
    format_definition,
    is_bundled,
)
from stavrolexo.core.formats.transcript import EventKind, Transcript
from stavrolexo.core.rules.tiles import TileSet


def format_gcg(transcript: Transcript) -> bytes:
    return "".join(map(_one_line, _lines(to_portable(transcript)))).encode()


def _one_line(line: str) -> str:
    """Collapsing white space keeps a name or a note from ever starting a line of its own."""
    return " " * line.startswith(" ") + " ".join(line.split()) + "\n"


def _lines(transcript: Transcript) -> Iterator[str]:
    nicknames, start = _nicknames(transcript.names), transcript.start
    yield "#character-encoding UTF-8"
    for player, name in enumerate(transcript.names):
        yield f"#player{player + 1} {nicknames[player]} {name}"
    headers = {
        "title": transcript.title,
        "description": transcript.description,
        "id": transcript.game_id,
        "lexicon": transcript.words_name,
        **_tile_headers(transcript.tile_set),
        "position": format_cgp(start.view(0), start.racks[1]) if start else "",
    }
    yield from (f"#{name} {text}" for name, text in headers.items() if text)
    yield from (f"#note {note}" for note in transcript.notes)
    for event in transcript.events:
        # Quackle would take a deduction for a play. It alone passes over an indented line.
        indent = " " * (event.kind is EventKind.LEFTOVER)
        yield f"{indent}>{nicknames[event.player]}: {format_event(event)}"
        if event.kind is EventKind.TIMEOUT:
            yield f"#note {LOST_TURN_NOTE}"
        yield from (f"#note {note}" for note in event.notes)
    yield from (f"#note {RESIGNED_NOTES[player]}" for player in transcript.resigned)
    yield from (f"#rack{n} {rack}" for n, rack in enumerate(transcript.last_racks, 1) if rack)


def _tile_headers(tile_set: TileSet) -> dict[str, str]:
    if not is_bundled(tile_set):
        return {"tile-distribution": "custom", "tile-definition": format_definition(tile_set)}
    return {} if tile_set.name == USUAL_TILES else {"tile-distribution": tile_set.name}


def _nicknames(names: tuple[str, str]) -> tuple[str, str]:
    first, second = (re.sub(r"[^\w.-]+", "_", name) or "Player" for name in names)
    return (f"{first}_1", f"{second}_2") if first == second else (first, second)
