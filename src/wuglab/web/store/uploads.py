"""Files that the user hands over. They arrive in a hidden folder, which gets its name once they are whole."""

import os
import re
import shutil
import time
import unicodedata
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path
from tempfile import mkdtemp

from wuglab.data.io import files
from wuglab.data.io.atomic import flush
from wuglab.errors import WuglabError

MEGABYTES = 200
TOO_LARGE = (
    f"That is more than {MEGABYTES} MB, which is the limit. Compress the file with gzip, or use a part."
)
_DRAFT = ".arriving-"
_STALE = 24 * 3600  # Seconds after which a draft can only be that of a workbench that was killed.
_NAME_BYTES = 150
_DEVICE = re.compile(r"(?i)(con|prn|aux|nul|com\d|lpt\d)(\.|$)")  # Windows keeps these names for itself.


def file_name(name: str) -> str:
    """A name that every system accepts, as near to the user's as can be.

    >>> file_name("../verbs: 2024?.csv"), file_name("con.tsv")
    ('verbs_ 2024_.csv', '_con.tsv')
    """
    name = re.split(r"[/\\]", unicodedata.normalize("NFC", name))[-1]
    name = re.sub(r'[<>:"|?*\x00-\x1f]', "_", name)
    name = name.encode(errors="replace")[-_NAME_BYTES:].decode(errors="ignore").strip(" .")
    return f"_{name}" if _DEVICE.match(name) else name or "table"


@contextmanager
def draft_in(folder: Path) -> Iterator[Path]:
    """A hidden folder, which is removed unless the block renames it."""
    folder.mkdir(exist_ok=True)
    for old in folder.glob(f"{_DRAFT}*"):
        with suppress(OSError):
            if old.stat().st_mtime < time.time() - _STALE:
                shutil.rmtree(old)
    draft = Path(mkdtemp(prefix=_DRAFT, dir=folder))
    try:
        yield draft
    finally:
        shutil.rmtree(draft, ignore_errors=True)


def settle_as(draft: Path, names: Iterable[str]) -> Path:
    """Give a draft the first of these names that is free."""
    for name in names:
        if not os.path.lexists(place := draft.with_name(name)):
            try:
                return draft.rename(place)
            except OSError:
                if not place.exists():  # Otherwise another tab took the name just now.
                    raise
    raise AssertionError("The names ran out.")


def receive(folder: Path, names: Sequence[str], sizes: Sequence[int], chunks: Iterable[bytes]) -> Path:
    """Save files that come one after the other. Several make one source, whose place is a subfolder."""
    names = [file_name(name) for name in names]
    if sum(sizes) > MEGABYTES * 1_000_000:
        raise WuglabError(TOO_LARGE)
    if not names or len(names) != len(sizes):
        raise WuglabError("No file arrived. Choose it again.")
    if not sum(sizes):
        raise WuglabError(f"{names[0]} is empty.")
    source = folder / (names[0] if len(names) == 1 else _shared_name(names))
    home = folder if len(names) == 1 else source
    home.mkdir(parents=True, exist_ok=True)
    chunks, held = filter(None, chunks), b""
    for name, left in zip(names, sizes, strict=True):
        with (home / name).open("wb") as file:
            while left:
                if not (held := held or next(chunks, b"")):
                    raise WuglabError(f"Only a part of {name} arrived. Choose it again.")
                written = file.write(held[:left])
                held, left = held[written:], left - written
        flush(home / name)
    if held or next(chunks, b""):
        raise WuglabError(f"{names[-1]} changed while it was being copied. Choose it again.")
    return source


def _shared_name(names: Sequence[str]) -> str:
    if len({name.casefold() for name in names}) == len(names):
        if descriptors := [name for name in names if files.suffix(name) == ".json"]:
            return file_name(files.stem(descriptors[0]))
        if parts := [name for name in names if files.suffix(name) == ".conllu"]:
            return file_name(re.sub(r"[-_.](train|dev|test).*", "", files.stem(parts[0])))
    raise WuglabError(
        "Choose one table at a time. Several files can be opened together only if they are "
        "the CoNLL-U files of one treebank, or a Paralex package with its .json file."
    )
