"""The first release's own source, from git's history."""

import os
import shutil
import subprocess
from pathlib import Path

from tests.needs import ROOT

FIRST_RELEASE = "8cdfd17"
ARCHIVE_VARIABLE = "STAVROLEXO_FIRST_RELEASE"  # Names the zip file, where there is no git.


def first_release_zip(*more_folders):
    """It holds the folder `stavrolexo`. It is empty if the history is absent."""
    if path := os.environ.get(ARCHIVE_VARIABLE):
        return Path(path).read_bytes()
    if not shutil.which("git"):
        return b""
    folders = ("assets", "client", "core", "protocol", *more_folders)
    command = ["git", "archive", "--format=zip", "--prefix=stavrolexo/", FIRST_RELEASE, *folders]
    return subprocess.run(command, cwd=ROOT, capture_output=True).stdout
