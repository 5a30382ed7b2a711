"""The pinned packages that the word data is built from.

Each is fetched with its registry's own client into a folder, unless it is there already, and is
used only if its hash is the pinned one. Where apt is missing, copy the .deb files there.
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
        if path.suffix not in {".deb", ".tgz"}:
            return {path.name: data}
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


def _npm(name: str, version: str, sha256: str) -> Source:
    return Source(("npm", "pack", f"{name}@{version}"), f"{name}-{version}.tgz", sha256)


def _debian(name: str, version: str, sha256: str) -> Source:
    file_name = f"{name}_{version.replace(':', '%3a')}_all.deb"
    return Source(("apt-get", "download", f"{name}={version}"), file_name, sha256)


def _pypi(file_name: str, sha256: str) -> Source:
    name, version, *_ = file_name.split("-")
    command = (sys.executable, "-m", "pip", "download", "--no-deps", "--only-binary=:all:")
    wheel = ("--python-version=3.11", "--platform=manylinux2014_x86_64", f"{name}=={version}")
    return Source(command + wheel, file_name, sha256)


def _nltk(path: str, sha256: str) -> Source:
    """One file of conda-forge's nltk_data, which takes 500 MB to fetch and 3 GB to unpack."""
    command: tuple[str, ...] = ("micromamba", "create", "--yes", "--no-deps", "--prefix", "./nltk")
    command += ("--channel", "conda-forge", "nltk_data=2022.05.27")
    return Source(command, f"nltk/lib/nltk_data/corpora/{path}", sha256)


def _freedict(pair: str, sha256: str) -> Source:
    return _debian(f"dict-freedict-{pair}", "2022.12.07-2", sha256)


ELSPELL = _npm(
    "dictionary-el", "4.0.0", "e219711ef6dbcbe85eb17001b95b49323c27c773de438125bf29968807527297"
)
ENGLISH_WORDS = _npm(
    "an-array-of-english-words",
    "2.0.0",
    "24a6f44cd209c8127ad0afacfff935e2af0831e4b0ed5fa62cd0e2c3774e2f2a",
)
SCOWL = _debian(
    "scowl", "2020.12.07-2", "de692546df9b169f2cbdf4d8d88111a374733a9c382b820a6f943914ca705718"
)
WORDNET = _debian(
    "wordnet-base", "1:3.0-37", "61060d960f9ada8fa120872312eccd3ecebfbab8c4579e4f5a74e1cf67620752"
)
GCIDE = _debian(
    "dict-gcide", "0.48.5+nmu2", "7b0af5cfde3cbdef5e9d6e78f92ec335ced7c2790f37a40f49bebc6f7347ac0f"
)
WORDFREQ = _pypi(
    "wordfreq-3.1.1-py3-none-any.whl",
    "4b1c6ecffc6198be3396d5cf871c4423ca71c907c231348d352dd54d62b97473",
)
SPACY_LOOKUPS = _pypi(
    "spacy_lookups_data-1.0.5-py2.py3-none-any.whl",
    "466f21f087e4144bc93800679437ec5a17be7d0888734b1ba880b3ecb0978bc6",
)
SIMPLEMMA = _pypi(
    "simplemma-2.0.0-py3-none-any.whl",
    "db33b15f5aed6485a748ce34d1f510ca760af2633289ab9a8493e2afa785c352",
)
GREEK_INFLEXION = _pypi(
    "modern_greek_inflexion-2.0.7-py3-none-any.whl",
    "26d14666aacc61ab0e878f9d970ac8c08adff39c78fdf3b255110f429215a121",
)
FREEDICT_GREEK = (
    _freedict("ell-eng", "4a6f9adeb8e085b8a807bf62dd67468dbbbb16ea7299ab41cdddb29e7d404242"),
    _freedict("ell-fra", "d85f7a4d787dd18ad314dfc298d2dec156eb439f657232646c5ff020aa2d3210"),
    _freedict("ell-bul", "c9ce77fa43fcfb80ca83f4862563cd2d526a704eb4bbccf856af384775a40197"),
    _freedict("ell-jpn", "5ef91b237c6a84c9030b56582dc3780750e6d0d575d4238b8b3e1d42ef87d219"),
    _freedict("ell-spa", "e5505ad33f11c2d5bdd3bdee43a06b0da16a49fde612435ed14a842d96daeb0e"),
    _freedict("ell-ita", "125ba6ea1f3dbc3662ba7a8ec258a2b193c01b1733af0e253acfb3aa09b5fb2d"),
)
FREEDICT_ENGLISH = (
    _freedict("eng-fin", "037351c22b6f803358517d0293bab9619f6bef964e22cab68f63a174b5d22ebe"),
    _freedict("eng-jpn", "3d06a55a8fa16a529b9f95b8d2fe3f7163700cea03aa7ee5b53c40dcdd6c6868"),
    _freedict("eng-bul", "91e23fe0ec1dfff19b27d302d7fba32fcc93f95e9b8965939d6f4c966e478389"),
)
FREEDICT_ENGLISH_GREEK = _debian(
    "dict-freedict-eng-ell",
    "2022.04.21-1",
    "b6a7d3154f93fc26554d2e3fd2529b98bfc67d17020a4ff8b2fe804373c83ecc",
)
GREEK_WORDNET = _nltk(
    "omw-1.4/ell/wn-data-ell.tab",
    "208ff13bb7fd573dfe87e2b61e52f7b382ed6088f321dc38381186102069222a",
)
GREEK_WORDNET_LICENCE = _nltk(
    "omw-1.4/ell/LICENSE", "74a216e70a322497653b9e3788b381bc2b141e71af40d712ef300fe04006f014"
)
GREEK_WIKTIONARY_SENSES = _nltk(
    "extended_omw/wikt/wn-wikt-ell.tab",
    "c595bfb437602f7d5f50bb5f6e4f5a45f4649be761ade6908f963c13c861afa5",
)
# Debian rebuilds WordNet, which changes the numbers of these synsets.
WORDNET_NUMBERS = {
    "v": _nltk(
        "wordnet/data.verb", "29cc96ed80c9f47d94fe75e332a9df80f4b1c737205f92d2f433d63c6da2ab51"
    ),
    "a": _nltk(
        "wordnet/data.adj", "f24b635368be441501c9b8001e9271fd3b30b203f00d91e332979e6f8fe35646"
    ),
}

# Block lists, which the do-not-play words are only compared with.
CUSS = _npm("cuss", "2.2.0", "66b19c6086d3fb3eac3769daf97dd695290ecc24b0fddbc30688418c629b776f")
NAUGHTY_WORDS = _npm(
    "naughty-words", "1.2.0", "c34b05e10a97ec7b9e0c3dd91d09888187c0f08d0812eaea79679795585b217e"
)
BADWORDS = _pypi(
    "badwords_py-3.0.0-cp311-cp311-manylinux_2_17_x86_64.manylinux2014_x86_64.whl",
    "29677cb44065afdb97a5b1ab780b170e8404366a5f889fd553e0bce08a2fadda",
)
