"""Results that are one file: a frequency list, a deck or a model.

Such a file has no room for a record of its own, so wuglab keeps one in its cache, under the hash of the
file's bytes. A file that the user made or edited has no record, and is never replaced.
"""

import hashlib
import json
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from wuglab.data.io.atomic import check_writable, replacing
from wuglab.data.io.download import cache_folder
from wuglab.data.io.files import digest
from wuglab.errors import WuglabError
from wuglab.notes import Notes
from wuglab.options.saving import Place
from wuglab.results.origin import Marks, Origin

log = Notes(__name__)

Recognise = Callable[[Path], bool]
"""Whether a file's own bytes prove that wuglab wrote it."""


def claim_file(file: Place, origin: Origin, recognise: Recognise | None = None) -> Path:
    """Check that a result may be written to this file. Call it before any long work; it writes nothing."""
    path = Path(file).expanduser()
    check_writable(path.parent)
    if not path.exists():
        return path
    if not path.is_file():
        raise WuglabError(f"{path} is not a file. Choose another --out.")
    if not path.stat().st_size:
        return path
    earlier = _recorded(path, digest(path))
    if earlier is None and not (recognise and recognise(path)):
        raise WuglabError(
            f"{path} exists, and wuglab has no record of writing it as it is now. It may be your own work, "
            "so it is left alone. Choose another --out, or delete the file first."
        )
    if earlier and not origin.includes(earlier, path):
        raise WuglabError(f"{path} was made from another input. Choose another --out, or delete it first.")
    return path


@contextmanager
def writing(file: Place, origin: Origin, recognise: Recognise | None = None) -> Iterator[Path]:
    """Yield a path to write to, which then takes the place of `file` if that loses nothing."""
    path = Path(file).expanduser()
    check_writable(path.parent)
    with replacing(path) as draft:
        yield draft
        written = digest(draft)
        before = digest(path) if path.is_file() and path.stat().st_size else None
        if before != written:
            claim_file(path, origin, recognise)
            if before and not _recorded(path, before):
                kept = path.replace(path.with_stem(f"{path.stem}.earlier-{before[:8]}"))
                log.warning("%s may have been made from another input, so it is kept as %s.", path, kept.name)
    marks = json.dumps(origin.marks(path))  # If they cannot be kept, the file is only harder to replace.
    for record in _records(path, written):
        with suppress(OSError, WuglabError), replacing(record) as draft:
            draft.write_text(marks, "utf-8")


def _recorded(path: Path, content: str) -> Marks | None:
    for record in _records(path, content):
        with suppress(OSError, ValueError):
            return list(json.loads(record.read_bytes())) or None
    return None


def _records(path: Path, content: str) -> list[Path]:
    """One for this file, as two inputs may give the same bytes, and one that still holds after a move."""
    keys = (hashlib.sha256(ascii([content, place]).encode()) for place in (str(path.resolve()), ""))
    return [cache_folder() / "written" / f"{key.hexdigest()[:32]}.json" for key in keys]
