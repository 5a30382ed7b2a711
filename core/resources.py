"""The one reader of the files that ship in `assets`."""

from functools import cache
from importlib.resources import files
from importlib.resources.abc import Traversable


@cache
def _assets() -> Traversable:
    return files("stavrolexo.assets")


def _locate(name: str) -> Traversable:
    return _assets().joinpath(*name.split("/"))


def has_asset(name: str) -> bool:
    return _locate(name).is_file()


def asset_bytes(name: str) -> bytes:
    return _locate(name).read_bytes()


def asset_text(name: str) -> str:
    return _locate(name).read_text(encoding="utf-8")


def asset_names(folder: str) -> list[str]:
    """The files and folders directly inside `folder`, sorted."""
    names = (item.name for item in _locate(folder).iterdir())
    return sorted(name for name in names if not name.startswith((".", "_")))
