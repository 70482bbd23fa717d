"""Result folders: whose they are, and how one run's files replace another's.

A hidden subfolder marks a folder as ours. It lists the files that wuglab wrote, with their hashes, and
only those are ever replaced or removed.
"""

import hashlib
import json
import re
import shutil
from collections import Counter
from collections.abc import Collection, Iterator
from contextlib import contextmanager, suppress
from os import PathLike
from pathlib import Path

from filelock import FileLock

from wuglab.data.io.atomic import check_writable, replacing
from wuglab.data.io.files import digest, stem
from wuglab.errors import WuglabError
from wuglab.notes import Notes

FORMAT = 1
SUMMARY = "summary.json"
FIGURE_FORMATS = ("svg", "pdf", "png")
_PRIVATE = ".wuglab"
_CONTENTS = f"{_PRIVATE}/contents.json"
_LEFT_BY_FILE_MANAGERS = {".DS_Store", "Thumbs.db", "desktop.ini"}
_PLAIN_NAME = re.compile(r"\w[\w@.-]{0,59}(?<!\.)")
# Windows' devices, and what a result folder has already.
_RESERVED = re.compile(r"(?i)(con|prn|aux|nul|com\d|lpt\d)(\..*)?|figures|.*\.(tsv|json|html|xlsx)")

log = Notes(__name__)


def claim(folder: str | PathLike[str], command: str | None = None) -> Path:
    """Check that `command` may write its results there. Call it before any long work; it writes nothing."""
    path = Path(folder).expanduser()
    check_writable(path)
    if (path / _PRIVATE).is_dir():
        owner, _ = _contents(path)
        if command and owner and owner != command:
            raise WuglabError(f"{path} holds the results of `wuglab {owner}`. Choose another --out.")
    elif path.exists() and (
        others := sorted({file.name for file in path.iterdir()} - _LEFT_BY_FILE_MANAGERS)
    ):
        raise WuglabError(
            f"{path} holds files that wuglab did not write, such as {others[0]}. "
            "Choose a new or empty folder with --out."
        )
    return path


def check_out(
    folder: str | PathLike[str] | None, command: str, xlsx: bool = False, figures: str | None = None
) -> None:
    """Refuse what a command could not save, before it starts its work."""
    if figures not in (None, *FIGURE_FORMATS):
        raise WuglabError(f"Figures cannot be {figures!r}. Choose one of: {', '.join(FIGURE_FORMATS)}.")
    if folder is not None:
        claim(folder, command)
    elif xlsx or figures:
        raise WuglabError(f"{'--xlsx' if xlsx else '--figures'} needs a folder. Give one with --out.")


def fits_folder(folder: str | PathLike[str]) -> Path:
    """Where a long run keeps its finished fits. Saving a result leaves them alone."""
    fits = claim(folder) / _PRIVATE / "fits"
    fits.mkdir(parents=True, exist_ok=True)
    return fits


def default_folder(source: str, command: str) -> Path:
    """Where a command saves when it is given no folder: `deu-irregularity` for `deu.tsv.gz`."""
    return Path(
        safe_name(f"{stem(Path(source).resolve() if Path(source).is_dir() else source).lower()}-{command}")
    )


def safe_name(name: str) -> str:
    """A file name for a name from the data: it stays in its folder, and every system accepts it.

    `deu@2019` stays as it is. A name that had to change gets a hash of the original, to keep it distinct.
    """
    if _PLAIN_NAME.fullmatch(name) and not _RESERVED.fullmatch(name):
        return name
    return _hashed(name)


def safe_names(names: Collection[str]) -> dict[str, str]:
    """`safe_name` of each, also distinct on a file system that ignores case."""
    alike = Counter(name.casefold() for name in names)
    return {name: safe_name(name) if alike[name.casefold()] == 1 else _hashed(name) for name in names}


def _hashed(name: str) -> str:
    plain = re.sub(r"[^\w@-]+", "_", name).strip("_-")[:50]
    return f"{plain or 'unnamed'}-{hashlib.sha256(ascii(name).encode()).hexdigest()[:8]}"


@contextmanager
def publishing(folder: str | PathLike[str], command: str) -> Iterator[Path]:
    """Yield an empty folder to write to. At the end its files replace all those of the last run."""
    path = claim(folder, command)
    (path / _PRIVATE).mkdir(parents=True, exist_ok=True)
    with FileLock(path / _PRIVATE / "lock"), _scratch(path / _PRIVATE / "draft") as draft:
        yield draft
        files = {f.relative_to(draft).as_posix(): digest(f) for f in sorted(draft.rglob("*")) if f.is_file()}
        _, old = _contents(path)
        for name in files.keys() - old.keys():
            if (path / name).exists():
                raise WuglabError(
                    f"{path / name} was not written by wuglab. Move it, or choose another --out."
                )
        for name in old:
            _check_closed(path / name)
        # The summary goes first and comes last, so a folder that has one holds one whole run.
        for name in sorted(old, key=lambda name: name != SUMMARY):
            _retire(path, name, old[name])
        with replacing(path / _CONTENTS) as listing:
            listing.write_text(json.dumps({"format": FORMAT, "command": command, "files": files}), "utf-8")
        for name in sorted(files, key=lambda name: name == SUMMARY):
            (path / name).parent.mkdir(parents=True, exist_ok=True)
            (draft / name).replace(path / name)


@contextmanager
def _scratch(folder: Path) -> Iterator[Path]:
    shutil.rmtree(folder, ignore_errors=True)  # A killed run leaves one behind.
    folder.mkdir()
    try:
        yield folder
    finally:
        shutil.rmtree(folder)


def _contents(folder: Path) -> tuple[str | None, dict[str, str]]:
    """The command that last wrote the folder, and the hash of each of its files."""
    if not (folder / _CONTENTS).exists():
        return None, {}
    try:
        contents = json.loads((folder / _CONTENTS).read_bytes())
        if contents["format"] > FORMAT:
            raise WuglabError(f"{folder} was written by a newer wuglab. Upgrade, or choose another --out.")
        return contents["command"], dict(contents["files"])
    except (ValueError, KeyError, TypeError):
        raise WuglabError(f"{folder / _CONTENTS} is damaged. Choose another --out.") from None


def _check_closed(file: Path) -> None:
    """Windows lets no open file be renamed or removed. Elsewhere, renaming one to itself does nothing."""
    try:
        if file.is_file():
            file.replace(file)
    except PermissionError:
        raise WuglabError(
            f"{file} is open in another program. Close it, and run the command again."
        ) from None


def _retire(folder: Path, name: str, written: str) -> None:
    """Remove a file of the last run, or rename it if the user has edited it since."""
    file = folder / name
    if not file.is_file() or not file.resolve().is_relative_to(folder.resolve()):
        return
    if (now := digest(file)) != written:
        kept = file.replace(file.with_stem(f"{file.stem}.edited-{now[:8]}"))
        log.warning("%s was edited after the last run. It is kept as %s.", file, kept.name)
        return
    file.unlink()
    for parent in Path(name).parents[:-1]:
        with suppress(OSError):  # Only an empty subfolder goes.
            (folder / parent).rmdir()
