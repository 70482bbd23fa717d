"""The workbench's folder, which has a subfolder for each project."""

import os
from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import count
from pathlib import Path
from typing import Any

from wuglab.data.io import files
from wuglab.errors import WuglabError
from wuglab.web.store.project import DATABASE, Missing, Project
from wuglab.web.store.uploads import draft_in, file_name, receive, settle_as

REMOVED = "removed projects"


class Workspace:
    def __init__(self, folder: Path) -> None:
        try:
            folder.mkdir(parents=True, exist_ok=True)
        except OSError as error:
            raise WuglabError(
                f"{folder} cannot be made: {error.strerror}. Choose another --folder."
            ) from None
        if not os.access(folder, os.W_OK):
            raise WuglabError(f"There is no permission to write in {folder}. Choose another --folder.")
        self.folder = folder.resolve()

    def projects(self) -> tuple[list[Project], list[WuglabError]]:
        """The projects, latest first, and the reason for each one that does not open."""
        found, faults = [], []
        for name in self._names():
            try:
                found.append(self.open(name))
            except WuglabError as error:
                faults.append(error)
        return sorted(found, key=lambda project: -project.changed), faults

    def open(self, name: str) -> Project:
        if name not in self._names():
            raise Missing("There is no such project. It may have been removed in another tab.")
        return Project(self.folder / name)

    def add(
        self,
        names: Sequence[str],
        sizes: Sequence[int],
        chunks: Iterable[bytes],
        reading: Mapping[str, Any] | None = None,
    ) -> Project:
        with draft_in(self.folder) as draft:
            source = receive(draft / "original", names, sizes, chunks)
            name = file_name(files.stem(source))
            Project.create(draft, name, source, reading or {})
            return Project(settle_as(draft, (own for own in _numbered(name) if own != REMOVED)))

    def remove(self, project: Project) -> None:
        """Nothing is deleted: the project moves to a subfolder, from which the user can take it back."""
        (aside := self.folder / REMOVED).mkdir(exist_ok=True)
        places = (aside / name for name in _numbered(project.folder.name))
        project.folder.rename(next(place for place in places if not place.exists()))

    def _names(self) -> list[str]:
        folders = (database.parent for database in self.folder.glob(f"[!.]*/{DATABASE}"))
        return sorted(folder.name for folder in folders if not folder.is_symlink())


def add_file(project: Project, names: Sequence[str], sizes: Sequence[int], chunks: Iterable[bytes]) -> Path:
    """Keep a word list or another second input. Each has a numbered folder, so that none replaces another."""
    with draft_in(project.inside("files")) as draft:
        source = receive(draft, names, sizes, chunks)
        return settle_as(draft, map(str, count(1))) / source.name


def added_files(project: Project) -> list[Path]:
    """The newest comes first."""
    found = [path for path in project.folder.glob("files/*/[!.]*") if path.parent.name.isdecimal()]
    return sorted(found, key=lambda path: -int(path.parent.name))


def _numbered(name: str) -> Iterator[str]:
    yield name
    yield from (f"{name}-{number}" for number in count(2))
