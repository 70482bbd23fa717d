"""Finding the CoNLL-U files of one treebank, in a folder or in an archive. Nothing is unpacked to disk."""

import re
import tarfile
import zipfile
import zlib
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from os import PathLike
from pathlib import Path, PurePath, PurePosixPath
from typing import Any

import polars as pl

from wuglab.data.io import files
from wuglab.data.io.limits import refuse_past
from wuglab.data.matching.language import guess_language, is_well_known
from wuglab.data.matching.naming import is_ud_name
from wuglab.data.treebank import ud
from wuglab.data.treebank.conllu import parse_conllu
from wuglab.errors import WuglabError
from wuglab.notes import Notes

log = Notes(__name__)

TreebankSource = str | PathLike[str]

MAX_UNPACKED_BYTES = 2_000_000_000
MAX_MEMBERS = 100_000
_WITHOUT_TEXT = 0.8  # The share of blank words. Some such treebanks keep their punctuation.
_ARCHIVE = re.compile(r"\.(zip|tgz|tar|tar\.(gz|bz2|xz))$", re.IGNORECASE)
# UD repositories repeat their sentences in not-to-release, and macOS adds a shadow of each file.
_IGNORED = re.compile(r"not-to-release|__MACOSX|\.[^.].*")


@dataclass(frozen=True)
class TreebankFiles:
    name: str
    path: Path
    members: list[str]  # Within the folder or the archive. Empty where `path` is the one file.
    deeper: int = 0  # CoNLL-U files that were passed over, as they lie in subfolders.

    @property
    def language(self) -> str | None:
        """The surest name tells it, since `dev` and `toy` are codes of languages too."""
        names = [*(PurePath(member).name for member in self.members[:1]), self.name]
        names.sort(key=lambda name: (not is_ud_name(name), not is_well_known(guess_language(name) or "")))
        return next(filter(None, map(guess_language, names)), None)

    def digest(self) -> str:
        return files.digest(*self._on_disk())

    def chunks(self, encoding: str, max_characters: int | None = None) -> Iterator[pl.DataFrame]:
        """The words of each file, in the order of their names."""
        return with_text(self._parsed(encoding, max_characters), self.name)

    def _parsed(self, encoding: str, max_characters: int | None) -> Iterator[pl.DataFrame]:
        if self.deeper:
            log.warning(f"{self.path}: left out {self.deeper} .conllu file(s) that lie in subfolders.")
        if self.members and not self.path.is_dir():
            with _archive(self.path) as (_, open_member):
                for member in self.members:
                    name = f"{self.path}: {member}"
                    with files.decoded(open_member(member), name, encoding) as text:
                        yield from parse_conllu(text, name, max_characters)
        else:
            for path in self._on_disk():
                with files.open_text(path, encoding) as text:
                    yield from parse_conllu(text, str(path), max_characters)

    def _on_disk(self) -> list[Path]:
        return [self.path / member for member in self.members] if self.path.is_dir() else [self.path]


def with_text(chunks: Iterable[pl.DataFrame], name: str) -> Iterator[pl.DataFrame]:
    """These chunks, and an error at their end if the words are blank."""
    words = blank = 0
    for chunk in chunks:
        words += chunk.height
        blank += int((chunk["form"] == "_").sum())
        yield chunk
    if blank > _WITHOUT_TEXT * words:
        raise WuglabError(
            f"{name} was released without its text: {blank:,} of its {words:,} words are just _. That is "
            "usual where the text has a licence of its own. The treebank's README says how to get the "
            "words and put them back. Give wuglab the files that result."
        )


def is_ignored(member: PurePath) -> bool:
    return any(map(_IGNORED.fullmatch, member.parts))


def archive_members(path: Path) -> list[PurePosixPath]:
    found, size = set(), 0
    with _archive(path) as (listing, _):
        # An archive declares each size before the contents, so a bomb is refused unread.
        for number, (member, bytes_) in enumerate(listing, 1):
            size += bytes_
            refuse_past(MAX_UNPACKED_BYTES, size, str(path), "bytes unpacked", "Give one treebank.")
            refuse_past(MAX_MEMBERS, number, str(path), "files", "Give one treebank.")
            found.add(PurePosixPath(member))
    return sorted(member for member in found if not is_ignored(member))


def refuse_twins(path: Path, members: Iterable[PurePath]) -> None:
    seen: dict[PurePath, PurePath] = {}
    for member in members:
        if (twin := seen.setdefault(member.with_name(files.stem(member.name)), member)) != member:
            raise WuglabError(f"{path} holds both {twin} and {member}, which would count twice. Remove one.")


def is_treebank(source: TreebankSource) -> bool:
    """Whether this names a CoNLL-U file, a folder or an archive that has some, or a UD treebank."""
    path = Path(source).expanduser()
    if not path.exists():
        return ud.is_name(str(source))
    if path.is_dir() or _ARCHIVE.search(path.name):
        return bool(_conllu_members(path))
    return files.suffix(path) == ".conllu"


def locate(source: TreebankSource) -> TreebankFiles:
    path = Path(source).expanduser()
    name = files.stem(_ARCHIVE.sub("", path.resolve().name))
    if not path.exists():
        if not ud.is_name(str(source)):
            raise WuglabError(
                f"{source}: no such file or folder. A treebank is a CoNLL-U file, a folder, an archive, "
                "or a name such as UD_English-EWT."
            )
        path, name = ud.fetch(str(source)), str(source)
    if not path.is_dir() and not _ARCHIVE.search(path.name):
        return TreebankFiles(name, path, [])

    members = _conllu_members(path)
    if not members:
        raise WuglabError(f"{path} holds no .conllu file.")
    depth = min(len(member.parts) for member in members)
    deeper = sum(len(member.parts) > depth for member in members)
    members = sorted(member for member in members if len(member.parts) == depth)
    folders = sorted({member.parent.name for member in members} - {"train", "dev", "test"})
    if len(folders) > 1:
        raise WuglabError(
            f"{path} holds {len(folders)} treebanks ({', '.join(folders[:3])}), which would be mixed up. "
            "Give the folder of one of them."
        )
    refuse_twins(path, members)
    return TreebankFiles(name, path, [str(member) for member in members], deeper)


def _conllu_members(path: Path) -> list[PurePosixPath]:
    if not path.is_dir():
        return [member for member in archive_members(path) if member.suffix.lower() == ".conllu"]
    inside = (PurePosixPath(file.relative_to(path).as_posix()) for file in path.rglob("*") if file.is_file())
    return [member for member in inside if files.suffix(member.name) == ".conllu" and not is_ignored(member)]


@contextmanager
def _archive(path: Path) -> Iterator[tuple[Iterable[tuple[str, int]], Callable[[str], Any]]]:
    """The name and size of each entry, and a function that opens one. Only a plain file has a name."""
    try:
        if path.suffix.lower() == ".zip":
            with zipfile.ZipFile(path) as packed:
                if any(entry.flag_bits & 1 for entry in packed.infolist()):
                    raise WuglabError(f"{path} is locked with a password. Unpack it first.")
                yield ((entry.filename, entry.file_size) for entry in packed.infolist()), packed.open
        else:
            with files.open_bytes(path) as stream, tarfile.open(fileobj=stream) as tar:
                yield ((entry.name if entry.isfile() else "", entry.size) for entry in tar), tar.extractfile
    except (tarfile.TarError, zipfile.BadZipFile, zlib.error, NotImplementedError) as error:
        raise WuglabError(
            f"{path} is damaged, or not an archive that can be read. Unpack it first."
        ) from error
