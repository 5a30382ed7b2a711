"""What every part of the build shares: its folders, its one error, and running other programs."""

import hashlib
import os
import shutil
import subprocess
import tomllib
from collections.abc import Mapping
from pathlib import Path

HERE = Path(__file__).resolve().parent
ROOT = HERE.parents[1]
# Downloaded packages and Wine are kept here between builds.
WORK = Path(os.environ.get("STAVROLEXO_BUILD") or Path.home() / ".cache" / "stavrolexo-build")

NAME = "Stavrolexo"
VERSION: str = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["project"]["version"]


class BuildError(Exception):
    """Its text tells whoever is building what went wrong."""


def run(*command: str | Path, variables: Mapping[str, str] | None = None) -> str:
    """Return what a program printed, or raise a BuildError with it."""
    done = subprocess.run(
        command,
        env=os.environ | dict(variables or {}),
        stdin=subprocess.DEVNULL,
        capture_output=True,
        encoding="utf-8",
        errors="replace",
        check=False,
    )
    if done.returncode:
        said = (done.stdout + done.stderr)[-4000:]
        raise BuildError(f"This failed: {' '.join(map(str, command))}\n{said}")
    return done.stdout


def need_program(name: str, advice: str) -> None:
    if not shutil.which(name):
        raise BuildError(f"The build needs {name}. {advice}")


def sha256_of(path: Path) -> str:
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()


def remove(folder: Path, *patterns: str) -> None:
    for path in [path for pattern in patterns for path in folder.glob(pattern)]:
        if path.is_dir() and not path.is_symlink():
            shutil.rmtree(path)
        else:
            path.unlink(missing_ok=True)


def say(step: str) -> None:
    print(step, flush=True)
