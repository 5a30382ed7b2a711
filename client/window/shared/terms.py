"""The tile sets and clocks on offer when a game is set up."""

from pathlib import Path

from stavrolexo.client.text.texts import FALLBACK_LANGUAGE, Texts, catalogue
from stavrolexo.core.rules.tiles import bundled_tile_set_names

TURN_LENGTHS = (60, 120, 300, 0)  # In seconds; 0 is no clock.


def tile_set_options(texts: Texts, current: str) -> dict[str, str]:
    """The bundled sets, and the player's own file if that is `current`."""
    labels = catalogue(FALLBACK_LANGUAGE, "terms")
    return {
        spec: texts(f"terms.tiles.{spec}") if f"terms.tiles.{spec}" in labels else Path(spec).stem
        for spec in (*bundled_tile_set_names(), current)
    }


def clock_options(texts: Texts, current_seconds: int) -> dict[int, str]:
    lengths = sorted({*TURN_LENGTHS, current_seconds}, key=lambda seconds: (not seconds, seconds))
    return {seconds: clock_label(texts, seconds) for seconds in lengths}


def clock_label(texts: Texts, seconds: int) -> str:
    if not seconds:
        return texts("terms.no_clock")
    if seconds % 60:
        return texts("terms.seconds", count=seconds)
    return texts("terms.minutes", count=seconds // 60)
