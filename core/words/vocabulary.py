"""What the computer knows about words beyond their being valid. Other languages have none."""

from collections.abc import Mapping
from functools import cache

from stavrolexo.core.resources import asset_text, has_asset


@cache
def do_not_play(language: str) -> frozenset[str]:
    """Slurs and obscenities. A person may play them; the computer does not."""
    return frozenset(_lines(f"words/{language}.do-not-play.txt"))


@cache
def frequency_bands(language: str) -> Mapping[str, int]:
    """Band 0 is the commonest 1,000 words, and each band ends at twice the rank of the last."""
    lines = _lines(f"words/{language}.bands.txt")
    return {word: band for band, line in enumerate(lines) for word in line.split()}


def _lines(name: str) -> list[str]:
    lines = asset_text(name).splitlines() if has_asset(name) else []
    return [line for line in lines if not line.startswith("#")]
