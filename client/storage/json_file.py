"""Reading the player's JSON files, each of which states the number of its format."""

import json
from collections.abc import Callable
from pathlib import Path
from typing import Any, TypeVar

from stavrolexo.client.storage.home import FileTrouble, read_file
from stavrolexo.core.problems import Problem, Reason

T = TypeVar("T")


def read_json(
    path: Path,
    parse: Callable[[dict[str, Any]], T],
    *,
    newest_format: int,
    bytes_max: int,
    damaged: Reason = FileTrouble.DAMAGED,
) -> T:
    """Return what `parse` makes of the file, or raise Problem.

    `parse` may assume the right shape: the errors that a wrong one causes become `damaged`.
    """
    data = read_file(path, bytes_max)
    try:
        stored = json.loads(data)
        if type(stored["format"]) is not int:
            raise TypeError("no format number")
        if stored["format"] <= newest_format:
            return parse(stored)
    except (ValueError, TypeError, KeyError, AttributeError, RecursionError, Problem):
        raise Problem(damaged, path=path) from None
    raise Problem(FileTrouble.NEWER, path=path)
