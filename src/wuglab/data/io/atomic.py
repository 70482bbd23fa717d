"""Writing a file so that a crash or a full disk leaves the old file or the new one, never half of either."""

import errno
import os
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

from wuglab.errors import WuglabError

_NO_ROOM = {
    errno.ENOSPC: "the disk is full",
    errno.EDQUOT: "your disk quota is used up",
    errno.EFBIG: "the disk does not take a file of this size",
}


def check_writable(folder: Path) -> None:
    """Fail now, and not after the work, if files cannot be made in this folder. It need not exist yet."""
    nearest = next(place for place in (folder, *folder.absolute().parents) if place.exists())
    if not nearest.is_dir():
        raise WuglabError(f"{nearest} is a file, not a folder. Choose another --out.")
    if not os.access(nearest, os.W_OK):
        raise WuglabError(f"There is no permission to write in {nearest}. Choose another --out.")


def lack_of_room(error: OSError) -> str | None:
    """The cause in plain words, if a write failed for want of space."""
    return _NO_ROOM.get(error.errno or 0)


@contextmanager
def needing_room(place: Path | str) -> Iterator[None]:
    """Turn a full disk into a plain message. The block must leave what is at `place` whole."""
    try:
        yield
    except OSError as error:
        if not (cause := lack_of_room(error)):
            raise
        raise WuglabError(
            f"Could not write {place}: {cause}. Anything saved earlier is unchanged. "
            "Free some space, and run the command again."
        ) from None


def flush(file: Path) -> None:
    """Wait until the file is on the disk. A network drive may report only now that it is full."""
    with file.open("r+b") as opened:
        os.fsync(opened.fileno())


@contextmanager
def replacing(path: Path) -> Iterator[Path]:
    """Yield a path to write to. It takes the place of `path` when the block ends without an error."""
    with needing_room(path):
        path.parent.mkdir(parents=True, exist_ok=True)
        with TemporaryDirectory(prefix=".wuglab-", dir=path.parent) as folder:
            draft = Path(folder, path.name)
            yield draft
            flush(draft)
            draft.replace(path)
