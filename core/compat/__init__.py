"""Keeps programs working that use the first release's module paths and names.

This file only notices that something unknown has been asked for. `table` lists what moved or was
renamed, and it and `old_names` are loaded at that moment and never otherwise.
"""

import sys
from collections.abc import Sequence
from functools import partial
from importlib import import_module
from importlib.machinery import ModuleSpec, PathFinder
from types import ModuleType
from typing import Any

_OLD_NAMES = f"{__name__}.old_names"


class _Finder:
    def find_spec(
        self, name: str, path: Sequence[str] | None, _target: ModuleType | None = None
    ) -> ModuleSpec | None:
        is_ours = name.startswith(
            ("stavrolexo.client.", "stavrolexo.core.", "stavrolexo.protocol.")
        )
        if not is_ours or name.startswith(__name__):
            return None
        spec: ModuleSpec | None = _real_spec(name, path)
        if spec is None:
            spec = import_module(_OLD_NAMES).module_spec(name)
        else:
            loader: Any = spec.loader
            loader.exec_module = partial(_execute, loader)
        return spec


def _real_spec(name: str, path: Sequence[str] | None) -> ModuleSpec | None:
    spec = PathFinder.find_spec(name, path)
    return spec if spec and spec.origin else None  # Not a folder left with only `__pycache__`.


def _execute(loader: Any, module: ModuleType) -> None:
    type(loader).exec_module(loader, module)
    vars(module).setdefault("__getattr__", partial(_missing, module))
    if old_names := sys.modules.get(_OLD_NAMES):
        old_names.accept_old_members(module)


def _missing(module: ModuleType, name: str) -> object:
    # `from package import module` also comes here, before the module has been imported.
    path = vars(module).get("__path__")
    is_submodule = path and _real_spec(f"{module.__name__}.{name}", path)
    if is_submodule or (name.startswith("_") and name != "__all__"):
        raise AttributeError(f"module {module.__name__!r} has no attribute {name!r}")
    return import_module(_OLD_NAMES).missing_name(module, name)


def keep_old_names() -> None:
    if not any(isinstance(finder, _Finder) for finder in sys.meta_path):
        sys.meta_path.insert(0, _Finder())
