"""The bundled lists of earlier releases. Games played with them must still open and carry on."""

from collections.abc import Iterator

from stavrolexo.core.resources import asset_bytes, asset_names
from stavrolexo.core.words.lexicon import Lexicon


def earlier_lexicons() -> Iterator[Lexicon]:
    """Yield each one, named after its language. A list that never changed is not among them."""
    for name in asset_names("words/earlier"):
        yield Lexicon.from_own_bytes(asset_bytes(f"words/earlier/{name}"))
