"""Result folders: whose they are, and how one run's files replace another's.

A hidden subfolder marks a folder as ours. It lists the input and the files that wuglab wrote, with their
hashes. Only those files are ever replaced or removed, and only by a result of the same input.
"""

import json
import shutil
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import asdict, dataclass, field
from itertools import count
from os import PathLike
from pathlib import Path

from filelock import FileLock

from wuglab.data.io.atomic import check_writable, flush, needing_room
from wuglab.data.io.files import digest, stem
from wuglab.errors import WuglabError
from wuglab.notes import Notes
from wuglab.options.saving import Place
from wuglab.results.names import safe_name
from wuglab.results.origin import Marks, Origin, same_content

FORMAT = 1
SUMMARY = "summary.json"
_PRIVATE = ".wuglab"
_CONTENTS = f"{_PRIVATE}/contents.json"
_LEFT_BY_FILE_MANAGERS = {".DS_Store", "Thumbs.db", "desktop.ini"}

log = Notes(__name__)


@dataclass(frozen=True)
class _Contents:
    """The command that last wrote a folder, the hash of each of its files, and its input if that is known."""

    command: str | None = None
    files: dict[str, str] = field(default_factory=dict)
    origin: Marks = field(default_factory=list)

    @classmethod
    def of(cls, folder: Path) -> "_Contents":
        if not (folder / _CONTENTS).exists():
            return cls()
        try:
            read = json.loads((folder / _CONTENTS).read_bytes())
            if read["format"] > FORMAT:
                raise WuglabError(
                    f"{folder} was written by a newer wuglab. Upgrade, or choose another --out."
                )
            return cls(read["command"], dict(read["files"]), list(read.get("origin", ())))
        except (ValueError, KeyError, TypeError):
            raise WuglabError(f"{folder / _CONTENTS} is damaged. Choose another --out.") from None


class DefaultFolder(PathLike[str]):
    """A folder whose name wuglab chose. If the name is taken, it moves on to `NAME-2` and so on."""

    def __init__(self, name: str) -> None:
        self._name = name
        self._path = Path(name)

    def __fspath__(self) -> str:
        return str(self._path)

    __str__ = __fspath__

    def choose(self, command: str, origin: Origin) -> None:
        """Settle on the first name that is free, or that holds an earlier result of this input."""
        taken = self._path
        for number in count(2):
            if not self._path.exists() or self._is_for(command, origin):
                break
            self._path = Path(f"{self._name}-{number}")
        if self._path != taken:
            log.warning("%s holds other work, so these results go to %s.", taken, self._path)

    def _is_for(self, command: str, origin: Origin) -> bool:
        try:
            old = _Contents.of(claim(self._path, command))
        except WuglabError:
            return False
        return not old.files or origin.includes(old.origin, self._path)


def default_folder(source: str, command: str) -> DefaultFolder:
    """Where a command saves when it is given no folder: `deu-irregularity` for `deu.tsv.gz`."""
    name = stem(Path(source).resolve() if Path(source).is_dir() else source)
    return DefaultFolder(safe_name(f"{name.lower()}-{command}"))


def claim(folder: Place, command: str | None = None, origin: Origin | None = None) -> Path:
    """Check that `command` may write its results there. Call it before any long work; it writes nothing."""
    if isinstance(folder, DefaultFolder) and command and origin:
        folder.choose(command, origin)
    path = Path(folder).expanduser()
    check_writable(path)
    if (path / _PRIVATE).is_dir():
        old = _Contents.of(path)
        if command and old.command and old.command != command:
            raise WuglabError(f"{path} holds the results of `wuglab {old.command}`. Choose another --out.")
        if origin and old.origin and (path / SUMMARY).exists() and not origin.includes(old.origin, path):
            raise WuglabError(
                f"{path} holds the results for another input. Choose another --out, or delete it first."
            )
    elif path.exists() and (
        others := sorted({file.name for file in path.iterdir()} - _LEFT_BY_FILE_MANAGERS)
    ):
        raise WuglabError(
            f"{path} holds files that wuglab did not write, such as {others[0]}. "
            "Choose another --out that is new or empty."
        )
    return path


def fits_folder(folder: Place) -> Path:
    """Where a long run keeps its finished fits. Saving a result leaves them alone."""
    path = claim(folder)
    with needing_room(path):
        (path / _PRIVATE / "fits").mkdir(parents=True, exist_ok=True)
    return path / _PRIVATE / "fits"


@contextmanager
def publishing(folder: Place, command: str, origin: Origin, signature: str) -> Iterator[Path]:
    """Yield an empty folder to write to. At the end its files replace all those of the last run."""
    path = claim(folder, command, origin if isinstance(folder, DefaultFolder) else None)
    with needing_room(path):
        (path / _PRIVATE).mkdir(parents=True, exist_ok=True)
        with FileLock(path / _PRIVATE / "lock"), _scratch(path / _PRIVATE / "draft") as draft:
            repeated = same_content(_signature(path), signature)
            claim(path, command, None if repeated else origin)
            yield draft
            files = {f.relative_to(draft).as_posix(): f for f in sorted(draft.rglob("*")) if f.is_file()}
            new = _Contents(command, {name: digest(file) for name, file in files.items()}, origin.marks(path))
            _swap(path, draft, new, repeated)


def _swap(path: Path, draft: Path, new: _Contents, repeated: bool) -> None:
    """Whatever needs space or can be refused comes first. After that, files are only renamed and removed."""
    old = _Contents.of(path)
    for name in new.files.keys() - old.files.keys():
        if (path / name).exists():
            raise WuglabError(f"{path / name} was not written by wuglab. Move it, or choose another --out.")
    for name in old.files:
        _check_closed(path / name)
    listing = draft / f"{_PRIVATE}.json"
    listing.write_text(json.dumps({"format": FORMAT, **asdict(new)}), "utf-8")
    for name in [listing.name, *new.files]:
        flush(draft / name)
    for name in new.files:
        (path / name).parent.mkdir(parents=True, exist_ok=True)
    if not (old.origin or repeated):
        _set_aside(path, old)

    # The summary goes first and comes last, so a folder that has one holds one whole run.
    for name in sorted(old.files, key=lambda name: name != SUMMARY):
        _retire(path, name, old.files[name])
    listing.replace(path / _CONTENTS)
    for name in sorted(new.files, key=lambda name: name == SUMMARY):
        (path / name).parent.mkdir(parents=True, exist_ok=True)
        (draft / name).replace(path / name)


def _signature(folder: Path) -> str:
    try:
        return str(json.loads((folder / SUMMARY).read_bytes())["signature"])
    except (OSError, ValueError, KeyError, TypeError):
        return ""


def _set_aside(folder: Path, old: _Contents) -> None:
    """Keep results whose origin is unknown: those of 0.2.0, and those of a data frame."""
    names = [name for name in old.files if _is_inside(folder / name, folder)]
    if not names:
        return
    aside = next(place for number in count(1) if not (place := folder / f"earlier-{number}").exists())
    for name in names:
        (aside / name).parent.mkdir(parents=True, exist_ok=True)
    for name in sorted(names, key=lambda name: name != SUMMARY):
        (folder / name).replace(aside / name)
    log.warning("The results in %s may be those of another input, so they are kept in %s.", folder, aside)


def _is_inside(file: Path, folder: Path) -> bool:
    return file.is_file() and file.resolve().is_relative_to(folder.resolve())


@contextmanager
def _scratch(folder: Path) -> Iterator[Path]:
    shutil.rmtree(folder, ignore_errors=True)  # A killed run leaves one behind.
    folder.mkdir()
    try:
        yield folder
    finally:
        shutil.rmtree(folder)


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
    if not _is_inside(file, folder):
        return
    if (now := digest(file)) != written:
        kept = file.replace(file.with_stem(f"{file.stem}.edited-{now[:8]}"))
        log.warning("%s was edited after the last run. It is kept as %s.", file, kept.name)
        return
    file.unlink()
    for parent in Path(name).parents[:-1]:
        with suppress(OSError):  # Only an empty subfolder goes.
            (folder / parent).rmdir()
