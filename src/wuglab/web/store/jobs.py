"""The questions that were asked of a project, and how far each answer has come.

A job is `waiting`, `running`, `done`, `failed` or `cancelled`. Its workbench holds a lock for as long as it
is waiting or running, so a job without one was `interrupted`.
"""

import json
import os
import shlex
import subprocess
import time
from collections.abc import Sequence
from dataclasses import asdict, dataclass, field, replace
from pathlib import Path
from typing import Any

from filelock import BaseFileLock, FileLock, Timeout

from wuglab.messages import Mention
from wuglab.web.store.project import Missing, Project

ACTIVE = ("waiting", "running")


@dataclass(frozen=True)
class Call:
    """A public function with its arguments. Files are named from the project's folder, which may move."""

    function: str
    inputs: list[str]
    options: dict[str, Any] = field(default_factory=dict)
    files: list[str] = field(default_factory=list)
    """The options whose values are files."""

    def located(self, project: Project) -> tuple[list[str], dict[str, Any]]:
        """The arguments, with whole paths. So no file is ever taken for the name of something to download."""
        paths = {name: str(project.inside(self.options[name])) for name in self.files}
        return [str(project.inside(name)) for name in self.inputs], self.options | paths

    def command(self, project: Project, words: Sequence[str] = (), **more: str) -> str:
        """The same call for a terminal. `words` are arguments that are no files."""
        inputs, options = self.located(project)
        line = ["wuglab", self.function, *inputs]
        for name, value in (options | more).items():
            flag = Mention(name).flag
            for one in value if isinstance(value, list) else [value]:
                joined = str(one).startswith("-")
                line += [flag] if one is True else [f"{flag}={one}"] if joined else [flag, str(one)]
        line += ["--"] * any(word.startswith("-") for word in words) + [*words]
        return subprocess.list2cmdline(line) if os.name == "nt" else shlex.join(line)


@dataclass(frozen=True)
class Job:
    """`after` is the job that gives a quick answer first. `edits` counts the edited cells of its lexicon."""

    project: Project
    number: int
    question: str
    call: Call
    edits: int
    after: int | None
    state: str
    stage: str | None
    share: float | None
    headline: str | None
    error: str | None
    notes: list[str]
    asked: float
    started: float | None
    ended: float | None

    @property
    def active(self) -> bool:
        return self.state in ACTIVE

    @property
    def seconds(self) -> float:
        return (self.ended or time.time()) - self.started if self.started else 0

    @property
    def folder(self) -> Path:
        return self.project.inside(f"results/{self.number}-{self.call.function}")

    @property
    def command(self) -> str:
        return self.call.command(self.project, out=f"{self.project.name}-{self.folder.name}")

    def files(self) -> list[str]:
        found = (path.relative_to(self.folder) for path in self.folder.rglob("*") if path.is_file())
        return sorted(path.as_posix() for path in found if not any(part[0] == "." for part in path.parts))


def lock_of(project: Project, number: int) -> BaseFileLock:
    return FileLock(project.inside(f".running/{number}"), thread_local=False)


def add(
    project: Project, question: str, call: Call, edits: int, after: int | None
) -> tuple[int, BaseFileLock]:
    """The new job's number, and its lock, which is held before anyone can see the job."""
    with project.database(write=True) as database:
        row = (question, json.dumps(asdict(call)), edits, after, time.time())
        added = database.execute(
            "INSERT INTO jobs (question, call, edits, after, asked, state) VALUES (?, ?, ?, ?, ?, 'waiting')",
            row,
        )
        lock = lock_of(project, number := added.lastrowid or 0)
        lock.acquire()
    return number, lock


def update(project: Project, number: int, only_if: tuple[str, ...] = ACTIVE, **values: object) -> bool:
    """Change a job, unless it has left the states `only_if`."""
    changes, states = ", ".join(f"{name} = ?" for name in values), ", ".join("?" * len(only_if))
    with project.database(write=True) as database:
        query = f"UPDATE jobs SET {changes} WHERE number = ? AND state IN ({states})"
        return database.execute(query, [*values.values(), number, *only_if]).rowcount > 0


def all_of(project: Project) -> list[Job]:
    """The latest comes first."""
    return [_checked(job) for job in _select(project, "ORDER BY number DESC")]


def find(project: Project, number: int) -> Job:
    found = _select(project, "WHERE number = ?", min(number, 2**31))
    if not found:
        raise Missing("This project has no such answer.")
    return _checked(found[0])


def _select(project: Project, clause: str, *values: int) -> list[Job]:
    with project.database() as database:
        rows = [dict(row) for row in database.execute(f"SELECT * FROM jobs {clause}", values)]
    for row in rows:
        row.update(call=Call(**json.loads(row["call"])), notes=json.loads(row["notes"] or "[]"))
    return [Job(project, **row) for row in rows]


def _checked(job: Job) -> Job:
    if not job.active:
        return job
    try:
        with lock_of(job.project, job.number).acquire(timeout=0):
            lost = update(job.project, job.number, state="interrupted")
    except Timeout:
        return job
    return replace(job, state="interrupted") if lost else find(job.project, job.number)
