"""Writes a transcript as GCG that other programs open, and that reads back the same."""

import re
from collections.abc import Iterator

from stavrolexo.core.formats.gcg.moves import format_event
from stavrolexo.core.formats.gcg.syntax import (
    LOST_TURN_NOTE,
    RESIGNED_NOTES,
    USUAL_TILES,
    USUAL_TILES_ELSEWHERE,
    format_definition,
    is_bundled,
)
from stavrolexo.core.formats.transcript import EventKind, Transcript
from stavrolexo.core.rules.tiles import TileSet


def format_gcg(transcript: Transcript) -> bytes:
    # Collapsing white space keeps a name or a note from ever starting a line of its own.
    return "".join(" ".join(line.split()) + "\n" for line in _lines(transcript)).encode()


def _lines(transcript: Transcript) -> Iterator[str]:
    nicknames = _nicknames(transcript.names)
    yield "#character-encoding UTF-8"
    for player, name in enumerate(transcript.names):
        yield f"#player{player + 1} {nicknames[player]} {name}"
    headers = {
        "title": transcript.title,
        "description": transcript.description,
        "id": transcript.game_id,
        "lexicon": transcript.words_name,
        **_tile_headers(transcript.tile_set),
    }
    yield from (f"#{name} {text}" for name, text in headers.items() if text)
    yield from (f"#note {note}" for note in transcript.notes)
    for event in transcript.events:
        yield f">{nicknames[event.player]}: {format_event(event)}"
        if event.kind is EventKind.TIMEOUT:
            yield f"#note {LOST_TURN_NOTE}"
        yield from (f"#note {note}" for note in event.notes)
    yield from (f"#note {RESIGNED_NOTES[player]}" for player in transcript.resigned)
    yield from (f"#rack{n} {rack}" for n, rack in enumerate(transcript.last_racks, 1) if rack)


def _tile_headers(tile_set: TileSet) -> dict[str, str]:
    if not is_bundled(tile_set):
        return {"tile-distribution": "custom", "tile-definition": format_definition(tile_set)}
    is_usual = tile_set.name == USUAL_TILES
    return {"tile-distribution": USUAL_TILES_ELSEWHERE if is_usual else tile_set.name}


def _nicknames(names: tuple[str, str]) -> tuple[str, str]:
    first, second = (re.sub(r"[^\w.-]+", "_", name) or "Player" for name in names)
    return (f"{first}_1", f"{second}_2") if first == second else (first, second)
