"""Answers for an old module, name, attribute or keyword with today's, as `table` directs."""

import inspect
import sys
from collections import defaultdict
from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import cache, wraps
from importlib import import_module
from importlib.abc import Loader
from importlib.machinery import ModuleSpec
from types import ModuleType
from typing import Any

from stavrolexo.core.compat.table import MEMBERS, MODULES, NAMES

_ROOT = "stavrolexo."
_replaced: defaultdict[tuple[str, str], list[object]] = defaultdict(list)


def module_spec(name: str) -> ModuleSpec | None:
    old = name.removeprefix(_ROOT)
    if old not in MODULES:
        return None
    is_package = any(each.startswith(f"{old}.") for each in MODULES)
    return ModuleSpec(name, _OldModuleLoader(), is_package=is_package)


def missing_name(module: ModuleType, name: str) -> object:
    """Raise AttributeError unless the first release had `name` in this module."""
    if name == "__all__":
        return _public_names(module)
    owner, new_name = _place_of(module, name)
    thing = getattr(owner, new_name)
    renames = dict(_members_in(owner)).get(new_name)
    return (
        _old_function(module, thing, new_name) if renames and inspect.isfunction(thing) else thing
    )


@cache
def _old_function(module: ModuleType, function: Callable[..., Any], name: str) -> object:
    """Leave the current function as it is: pickling finds it by name and checks that it did."""
    renames = dict(_members_in(sys.modules[function.__module__])).get(name, {})
    old = _with_old_keywords(function, renames)
    if old is not function:
        old.__module__ = module.__name__
    return old


class _Forwarding(ModuleType):
    """Setting a constant on an old module changes the one that is in use."""

    def __setattr__(self, name: str, value: object) -> None:
        owner, new_name = self._owner_of(name)
        if owner is not self:
            _replaced[self.__name__, name].append(vars(owner)[new_name])
        vars(owner)[new_name] = value

    def __delattr__(self, name: str) -> None:
        """This is how `mock.patch` and pytest undo a change to a name that is not in `vars`."""
        if earlier := _replaced[self.__name__, name]:
            owner, new_name = self._owner_of(name)
            vars(owner)[new_name] = earlier.pop()
        else:
            super().__delattr__(name)

    def _owner_of(self, name: str) -> tuple[ModuleType, str]:
        # Importing `package.module` sets `module` on the package, and that stays here.
        if f"{self.__name__}.{name}" not in sys.modules:
            with suppress(AttributeError):
                return _place_of(self, name)
        return self, name


class _OldModule(_Forwarding):
    """One that has no file today."""

    def __getattr__(self, name: str) -> object:
        return missing_name(self, name)

    def __dir__(self) -> list[str]:
        return _public_names(self)


class _OldModuleLoader(Loader):
    def exec_module(self, module: ModuleType) -> None:
        module.__class__ = _OldModule


def _place_of(module: ModuleType, name: str) -> tuple[ModuleType, str]:
    """Today's module and name for `module.name`."""
    old = module.__name__.removeprefix(_ROOT)
    if target := NAMES.get(f"{old}:{name}"):
        return _parse(target)
    if not name.startswith("__"):
        heir = import_module(_ROOT + MODULES.get(old, old))
        # The second guess is for a renamed thing that the old module had only imported.
        renamed = (new.split(":")[1] for key, new in NAMES.items() if key.endswith(f":{name}"))
        for guess in (name, *renamed):
            if guess in vars(heir):
                return heir, guess
    raise AttributeError(f"module {module.__name__!r} has no attribute {name!r}")


def _parse(target: str) -> tuple[ModuleType, str]:
    module, name = target.split(":")
    owner = import_module(_ROOT + module)
    if name:
        return owner, name
    package, _, child = owner.__name__.rpartition(".")
    return sys.modules[package], child


def _public_names(module: ModuleType) -> list[str]:
    old = module.__name__.removeprefix(_ROOT)
    heir = import_module(_ROOT + MODULES.get(old, old))
    moved = (key.split(":")[1] for key in NAMES if key.startswith(f"{old}:"))
    return sorted({name for name in (*vars(heir), *moved) if not name.startswith("_")})


def accept_old_members(module: ModuleType) -> None:
    """Make the classes and functions of `module` answer to their old attributes and keywords."""
    if module.__name__.removeprefix(_ROOT) in MODULES:  # It is a package now.
        module.__class__ = _Forwarding
    for name, renames in _members_in(module):
        thing = vars(module)[name]
        if not isinstance(thing, type):
            if module.__name__.removeprefix(_ROOT) not in MODULES.values():  # It has not moved.
                setattr(module, name, _with_old_keywords(thing, renames))
            continue
        for method_name, method in list(vars(thing).items()):
            if inspect.isfunction(method):
                setattr(thing, method_name, _with_old_keywords(method, renames))
        for old, new in renames.items():
            setattr(thing, old, vars(thing)[new] if callable(vars(thing).get(new)) else _alias(new))


def _members_in(module: ModuleType) -> Iterator[tuple[str, dict[str, str]]]:
    for key, renames in MEMBERS.items():
        owner, name = key.split(":")
        if _ROOT + owner == module.__name__ and name in vars(module):
            yield name, renames


def _alias(new: str) -> property:
    return property(lambda self: getattr(self, new), lambda self, to: setattr(self, new, to))


def _with_old_keywords(function: Callable[..., Any], renames: dict[str, str]) -> Callable[..., Any]:
    signature = inspect.signature(function)
    olds = {new: old for old, new in renames.items() if new in signature.parameters}
    if not olds:
        return function

    @wraps(function)
    def call(*arguments: object, **keywords: object) -> object:
        for new, old in olds.items():
            if old in keywords:
                keywords[new] = keywords.pop(old)
        return function(*arguments, **keywords)

    shown = [each.replace(name=olds.get(name, name)) for name, each in signature.parameters.items()]
    vars(call)["__signature__"] = signature.replace(parameters=shown)
    return call


for _module in list(sys.modules.values()):  # Those imported later come through the finder.
    if getattr(_module, "__name__", "").startswith(_ROOT):
        accept_old_members(_module)
