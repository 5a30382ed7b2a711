"""The pinned packages that the word data is built from.

Each is fetched with its registry's own client into a folder, unless it is there already, and is
used only if its hash is the pinned one. Where apt is missing, copy the three .deb files there.
"""

import hashlib
import io
import subprocess
import sys
import tarfile
import zipfile
from dataclasses import dataclass
from pathlib import Path


@dataclass(frozen=True)
class Source:
    command: tuple[str, ...]
    file_name: str
    sha256: str

    def unpack(self, folder: Path) -> dict[str, bytes]:
        """Return the package's files by their paths inside it."""
        path = folder / self.file_name
        if not path.exists():
            folder.mkdir(parents=True, exist_ok=True)
            subprocess.run(self.command, cwd=folder, check=True)
        data = path.read_bytes()
        if hashlib.sha256(data).hexdigest() != self.sha256:
            raise SystemExit(f"{path} is not the pinned package: its SHA-256 differs")
        if path.suffix == ".whl":
            with zipfile.ZipFile(io.BytesIO(data)) as wheel:
                return {name: wheel.read(name) for name in wheel.namelist()}
        return _untar(_debian_data(data) if path.suffix == ".deb" else data)


def _untar(data: bytes) -> dict[str, bytes]:
    with tarfile.open(fileobj=io.BytesIO(data)) as archive:
        return {
            member.name.removeprefix("./"): file.read()
            for member in archive
            if member.isfile() and (file := archive.extractfile(member))
        }


def _debian_data(package: bytes) -> bytes:
    """Return the data archive: the last member of an ar file, after its 60-byte header."""
    header = package.index(b"data.tar.xz ")
    size = int(package[header + 48 : header + 58])
    return package[header + 60 : header + 60 + size]


ELSPELL = Source(
    ("npm", "pack", "dictionary-el@4.0.0"),
    "dictionary-el-4.0.0.tgz",
    "e219711ef6dbcbe85eb17001b95b49323c27c773de438125bf29968807527297",
)
ENGLISH_WORDS = Source(
    ("npm", "pack", "an-array-of-english-words@2.0.0"),
    "an-array-of-english-words-2.0.0.tgz",
    "24a6f44cd209c8127ad0afacfff935e2af0831e4b0ed5fa62cd0e2c3774e2f2a",
)
SCOWL = Source(
    ("apt-get", "download", "scowl=2020.12.07-2"),
    "scowl_2020.12.07-2_all.deb",
    "de692546df9b169f2cbdf4d8d88111a374733a9c382b820a6f943914ca705718",
)
FREEDICT = Source(
    ("apt-get", "download", "dict-freedict-ell-eng=2022.12.07-2"),
    "dict-freedict-ell-eng_2022.12.07-2_all.deb",
    "4a6f9adeb8e085b8a807bf62dd67468dbbbb16ea7299ab41cdddb29e7d404242",
)
WORDNET = Source(
    ("apt-get", "download", "wordnet-base=1:3.0-37"),
    "wordnet-base_1%3a3.0-37_all.deb",
    "61060d960f9ada8fa120872312eccd3ecebfbab8c4579e4f5a74e1cf67620752",
)
WORDFREQ = Source(
    (sys.executable, "-m", "pip", "download", "--no-deps", "wordfreq==3.1.1"),
    "wordfreq-3.1.1-py3-none-any.whl",
    "4b1c6ecffc6198be3396d5cf871c4423ca71c907c231348d352dd54d62b97473",
)
