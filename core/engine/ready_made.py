"""Where a download keeps its machine code and word tables, and which engine they belong to."""

import hashlib
from functools import cache
from pathlib import Path

from stavrolexo.core.rules.game import IDLE_TURNS_MAX
from stavrolexo.core.rules.placement import BONUS
from stavrolexo.core.rules.tiles import RACK_SIZE

# Laid out like the cache folder. Only a download has it.
READY_MADE = Path(__file__).parents[2] / "assets" / "ready"


@cache
def engine_digest() -> str:
    """A name for every source file under `core/engine`, and the rules that are compiled in."""
    digest = hashlib.sha256(repr((BONUS, IDLE_TURNS_MAX, RACK_SIZE)).encode())
    for source in sorted(Path(__file__).parent.rglob("*.py"), key=Path.as_posix):
        digest.update(source.read_bytes())
    return digest.hexdigest()[:16]
