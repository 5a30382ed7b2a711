"""Run by a download's own Python: fail if the game needs anything that was left out of it."""

import pkgutil
from importlib import import_module

# The game imports these only when it needs them.
for name in ("async_upnp_client.aiohttp", "chardet", "filelock", "fsrs", "spake2", "zeroconf"):
    import_module(name)
for top in ("client", "core", "protocol"):
    package = import_module(f"stavrolexo.{top}")
    for module in pkgutil.walk_packages(package.__path__, f"{package.__name__}."):
        import_module(module.name)
