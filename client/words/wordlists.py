"""The word lists that a player has: bundled, imported, read from a file, or kept for a game."""

import hashlib
import os
from collections.abc import Callable, Iterator
from contextlib import suppress
from itertools import islice
from pathlib import Path

from stavrolexo.client.storage.home import (
    cache_folder,
    home,
    read_file,
    unwritable,
    write_atomically,
)
from stavrolexo.client.words.own_words import load_own_words
from stavrolexo.core.encoding import is_code_page
from stavrolexo.core.files import forget_oldest
from stavrolexo.core.problems import Problem, Reason
from stavrolexo.core.rules.tiles import TileSet
from stavrolexo.core.text import NAME_LENGTH_MAX, clean_line, clean_name
from stavrolexo.core.words.earlier_lists import earlier_lexicons
from stavrolexo.core.words.lexicon import (
    MAGIC,
    Lexicon,
    Progress,
    bundled_languages,
    bundled_lexicon,
    no_progress,
)
from stavrolexo.core.words.word_file import BYTES_MAX, word_file_text
from stavrolexo.core.words.word_reader import FIRST_WORDS_MAX, Reading, read_words

CACHED_LISTS_MAX = 8
_READER_VERSION = b"3"  # Raise it when a file would read differently, to retire cached readings.
_SPREADSHEETS = frozenset({".csv", ".tsv"})


class BadWordList(Reason):
    IN_FILE = "wordlists.in_file"
    NOT_FOUND = "wordlists.not_found"
    NOT_INSTALLED = "wordlists.not_installed"
    BAD_NAME = "wordlists.bad_name"
    OTHER_LETTERS = "wordlists.other_letters"
    READ_AS = "wordlists.read_as"  # Holds OTHER_LETTERS as its `cause`.


def choose_words(spec: str | None, tile_set: TileSet) -> Lexicon:
    """Return the list that `spec` names, or with None the usual one for the tiles."""
    lexicon, data = (usual_words(tile_set.language), b"") if spec is None else _open(spec)
    if suits(lexicon, tile_set):
        return lexicon
    problem = Problem(BadWordList.OTHER_LETTERS, name=lexicon.name, tiles=tile_set.name)
    if data and not data.startswith(MAGIC) and is_code_page(encoding := word_file_text(data)[1]):
        raise Problem(BadWordList.READ_AS, cause=problem, encoding=encoding.upper())
    raise problem


def suits(lexicon: Lexicon, tile_set: TileSet) -> bool:
    return not set(lexicon.alphabet).isdisjoint(tile_set.letters)


def open_words(spec: str) -> Lexicon:
    """Return the list in a file, or else the imported or bundled list of that name."""
    return _open(spec)[0]


def _open(spec: str) -> tuple[Lexicon, bytes]:
    """The bytes are those of the file, if `spec` is one."""
    # Unlike Path's, these tests take a name that no file could have. A pipe counts as a file.
    exists, is_folder = os.path.exists(spec), os.path.isdir(spec)  # noqa: PTH110, PTH112
    if (is_folder or not exists) and _named_path(spec).is_file():
        return _load(_named_path(spec)), b""
    if (is_folder or not exists) and spec in bundled_languages():
        return bundled_lexicon(spec), b""
    if not exists:
        known = [*bundled_languages(), *installed_names()]
        raise Problem(BadWordList.NOT_FOUND, name=clean_line(spec, 300), known=known)
    path = Path(spec)
    data, name = read_file(path, BYTES_MAX), suggested_name(path)
    key = (_READER_VERSION, name.encode(), bytes([_is_spreadsheet(path)]), data)
    return _cached(key, lambda: _read(path, data, name).lexicon), data


def prepare_own_words(progress: Progress) -> list[Lexicon]:
    """Build the changed lists into the cache, so that no game has to wait for them."""
    return [usual_words(language, progress) for language in bundled_languages()]


def usual_words(language: str, progress: Progress = no_progress) -> Lexicon:
    """Return the bundled list with the player's own additions and removals."""
    return _with_own_words(bundled_lexicon(language), progress)


def _with_own_words(bundled: Lexicon, progress: Progress = no_progress) -> Lexicon:
    own = load_own_words(bundled.name)
    if not own.added and not own.removed:
        return bundled

    def build() -> Lexicon:
        kept = [word for word in bundled if word not in own.removed]
        return Lexicon.from_words([*kept, *own.added], f"{bundled.name}+", progress)

    return _cached((bundled.digest, own.to_bytes()), build)


def find_words(digest: bytes) -> Lexicon | None:
    """Return the list with exactly these words, if the player has it."""
    for lexicon in _candidates(digest):
        if lexicon.digest == digest:
            return lexicon
    return None


def _candidates(digest: bytes) -> Iterator[Lexicon]:
    yield from map(bundled_lexicon, bundled_languages())
    with suppress(Problem):
        yield _load(_kept_path(digest))
    yield from earlier_lexicons()
    yield from installed_lists()[0]
    for bundled in (*map(bundled_lexicon, bundled_languages()), *earlier_lexicons()):
        with suppress(Problem):
            yield _with_own_words(bundled)


def keep_words(lexicon: Lexicon) -> None:
    """Keep a game's list, so that `find_words` has it whatever is deleted or changed later."""
    # Bundled lists too: the next version's may differ, and a game must be able to carry on.
    path = _kept_path(lexicon.digest)
    with suppress(Problem):
        if _load(path) == lexicon:
            return
    write_atomically(path, lexicon.to_bytes())


def import_words(
    path: Path,
    name: str,
    progress: Progress = no_progress,
    encoding: str | None = None,
    column: str | None = None,
) -> Reading:
    """Read a file and install it as `name`, in place of any list of that name."""
    reading = read_word_file(path, name, progress, encoding, column)
    install_words(reading.lexicon)
    return reading


def read_word_file(
    path: Path,
    name: str,
    progress: Progress = no_progress,
    encoding: str | None = None,
    column: str | None = None,
) -> Reading:
    if not clean_name(name) or clean_name(name) != clean_line(name, NAME_LENGTH_MAX + 2):
        raise Problem(BadWordList.BAD_NAME, most=NAME_LENGTH_MAX)
    return _read(path, read_file(path, BYTES_MAX), name, progress, encoding, column)


def install_words(lexicon: Lexicon) -> None:
    write_atomically(_named_path(lexicon.name), lexicon.to_bytes())


def delete_words(name: str) -> None:
    path = _named_path(name)
    try:
        path.unlink()
    except FileNotFoundError:
        raise Problem(BadWordList.NOT_INSTALLED, name=clean_name(name)) from None
    except OSError as error:
        raise unwritable(path, error) from None


def is_installed(name: str) -> bool:
    return _named_path(name).is_file()


def installed_names() -> list[str]:
    return [lexicon.name for lexicon in installed_lists()[0]]


def installed_lists() -> tuple[list[Lexicon], list[Problem]]:
    """Return the imported lists by name, and what is wrong with any that cannot be read."""
    lists, problems = [], []
    for path in (home() / "words" / "imported").glob("*.lexicon"):
        try:
            lists.append(_load(path))
        except Problem as problem:
            problems.append(problem)
    return sorted(lists, key=lambda lexicon: lexicon.name.casefold()), problems


def suggested_name(path: Path) -> str:
    return clean_name(path.name.lstrip(".").partition(".")[0]) or "words"


def _read(
    path: Path,
    data: bytes,
    name: str,
    progress: Progress = no_progress,
    encoding: str | None = None,
    column: str | None = None,
) -> Reading:
    try:
        if data.startswith(MAGIC):
            lexicon = Lexicon.from_words(Lexicon.from_bytes(data), name)
            first_words = tuple(islice(lexicon, FIRST_WORDS_MAX))
            return Reading(lexicon, "utf-8", {}, {}, first_words=first_words)
        return read_words(data, name, progress, encoding, column, _is_spreadsheet(path))
    except Problem as problem:
        raise Problem(BadWordList.IN_FILE, path=path, cause=problem) from None


def _is_spreadsheet(path: Path) -> bool:
    return not _SPREADSHEETS.isdisjoint(Path(path.name.lower()).suffixes)


def _load(path: Path) -> Lexicon:
    data = read_file(path, BYTES_MAX)
    try:
        return Lexicon.from_own_bytes(data)
    except Problem as problem:
        raise Problem(BadWordList.IN_FILE, path=path, cause=problem) from None


def _named_path(name: str) -> Path:
    """A name may be `../x` or `CON`, so the file is called by its hash."""
    key = hashlib.sha256(clean_name(name).casefold().encode()).hexdigest()[:32]
    return home() / "words" / "imported" / f"{key}.lexicon"


def _kept_path(digest: bytes) -> Path:
    return home() / "words" / "kept" / f"{digest.hex()}.lexicon"


def _cached(key: tuple[bytes, ...], build: Callable[[], Lexicon]) -> Lexicon:
    """A cache that is damaged or cannot be written only costs time."""
    digest = hashlib.sha256(b"".join(hashlib.sha256(part).digest() for part in key))
    path = cache_folder() / "words" / f"{digest.hexdigest()}.lexicon"
    with suppress(Problem):
        return _load(path)
    lexicon = build()
    with suppress(Problem):
        write_atomically(path, lexicon.to_bytes())
        forget_oldest(path.parent, "*.lexicon", CACHED_LISTS_MAX)
    return lexicon
