"""The names and calls of a release, as a list, and what the installed code lacks of such a list.

    python surface.py list CHECKOUT > names.txt    with that checkout installed
    python surface.py api > names.txt              only the declared API
    python surface.py check names.txt

A line is a module, then a name or `Class.member` in it, then any parameters that it takes.
"""

import ast
import inspect
import sys
from enum import EnumType
from importlib import import_module
from pathlib import Path


def modules(checkout):
    for top in ("client", "core", "protocol"):
        for path in sorted((checkout / top).rglob("*.py")):
            parts = path.relative_to(checkout).with_suffix("").parts
            yield ".".join(parts).removesuffix(".__init__"), ast.parse(path.read_bytes())


def bound_names(body):
    """What these statements define, or import from the project by name."""
    for node in body:
        if isinstance(node, ast.FunctionDef | ast.AsyncFunctionDef | ast.ClassDef):
            yield node.name, node
        elif isinstance(node, ast.Assign | ast.AnnAssign):
            targets = getattr(node, "targets", None) or [node.target]
            names = (each for target in targets for each in ast.walk(target))
            yield from ((each.id, node) for each in names if isinstance(each, ast.Name))
        elif isinstance(node, ast.ImportFrom) and node.module.startswith("stavrolexo"):
            yield from ((each.asname or each.name, node) for each in node.names)


def parameters(thing):
    """Such as `a b= * c=`, where = marks a default. None for what is not Python's to call."""
    thing = thing.__init__ if isinstance(thing, type) else thing
    if not (inspect.isfunction(thing) or inspect.ismethod(thing)):
        return None
    shown = []
    for each in inspect.signature(thing).parameters.values():
        if each.kind is each.KEYWORD_ONLY and "*" not in shown:
            shown.append("*")
        if each.kind not in (each.VAR_POSITIONAL, each.VAR_KEYWORD):
            shown.append(each.name + "=" * (each.default is not each.empty))
    return shown


def is_compiled(thing):
    return any(base.__name__ == "Struct" for base in getattr(thing, "__mro__", ()))


def listing(checkout):
    for name, tree in modules(checkout):
        module = import_module(f"stavrolexo.{name}")
        yield name
        for public, node in dict(bound_names(tree.body)).items():
            if public.startswith("_"):
                continue
            thing = getattr(module, public)
            is_own = isinstance(node, ast.FunctionDef | ast.AsyncFunctionDef | ast.ClassDef)
            if not is_own or name.startswith("client.window") or is_compiled(thing):
                yield f"{name} {public}"
                continue
            yield " ".join([name, public, *(parameters(thing) or ())])
            for member in dict(bound_names(node.body)) if isinstance(node, ast.ClassDef) else ():
                if not member.startswith("_") and hasattr(thing, member):
                    calls = parameters(getattr(thing, member)) or ()
                    yield " ".join([name, f"{public}.{member}", *calls])


def api_listing():
    api = import_module("stavrolexo.client.api")
    for public in api.__all__:
        thing = getattr(api, public)
        is_enum = isinstance(thing, EnumType)  # Its constructor is Python's, and varies with it.
        yield " ".join(["client.api", public, *(() if is_enum else parameters(thing) or ())])
        for member in sorted(vars(thing)) if isinstance(thing, type) else ():
            if not member.startswith("_"):
                calls = parameters(getattr(thing, member)) or ()
                yield " ".join(["client.api", f"{public}.{member}", *calls])


def takes(now, then):
    """Whether every call that fitted the parameters `then` fits those of `now`."""
    positional = then[: then.index("*")] if "*" in then else then
    is_in_order = [each.rstrip("=") for each in now[: len(positional)]] == [
        each.rstrip("=") for each in positional
    ]
    keeps_all = all(each in now or f"{each}=" in now for each in then if each != "*")
    return is_in_order and keeps_all and all(each in then or each[-1] in "=*" for each in now)


def failures(lines):
    for line in lines:
        module, *rest = line.split()
        try:
            thing = import_module(f"stavrolexo.{module}")
            for part in rest[0].split(".") if rest else ():
                thing = getattr(thing, part)
        except (ImportError, AttributeError):
            yield f"missing: {line}"
            continue
        if rest[1:] and not takes(now := parameters(thing) or [], rest[1:]):
            yield f"changed: {line} -> {' '.join(now)}"


if __name__ == "__main__":
    match sys.argv[1:]:
        case ["list", checkout]:
            found = listing(Path(checkout))
        case ["api"]:
            found = api_listing()
        case ["check", names]:
            found = failures(Path(names).read_text().splitlines())
        case _:
            sys.exit(__doc__)
    sys.stdout.writelines(f"{line}\n" for line in found)
