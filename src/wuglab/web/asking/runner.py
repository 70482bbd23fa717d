"""Runs each job in a process of its own, so that it can be stopped at once and cannot stall the pages."""

import os
import subprocess
import sys
import threading
import time
from contextlib import suppress

from filelock import BaseFileLock, Timeout

from wuglab.errors import WuglabError
from wuglab.web.store import jobs
from wuglab.web.store.jobs import Call, Job
from wuglab.web.store.project import Project

_AT_ONCE = 3
_PAUSE = 0.1  # Seconds between looks at a job. It may be cancelled through another workbench.
_KILLED = "The work ended without an answer. The computer may have run out of memory."


class Runner:
    def __init__(self) -> None:
        # The jobs that follow a quick answer take minutes, so they queue apart from all others.
        self._places, self._slow_place = threading.Semaphore(_AT_ONCE), threading.Semaphore(1)
        self._stopped = threading.Event()
        self._threads: list[threading.Thread] = []

    def start(self, project: Project, question: str, call: Call, edits: int, after: int | None = None) -> int:
        number, lock = jobs.add(project, question, call, edits, after)
        self._watch(project, number, lock)
        return number

    def restart(self, job: Job) -> None:
        """Run a job that did not finish. It goes on from the fits in its folder."""
        with suppress(Timeout):
            (lock := jobs.lock_of(job.project, job.number)).acquire(timeout=3)
            unfinished = ("cancelled", "interrupted", "failed")
            blank = dict.fromkeys(["stage", "share", "error", "started", "ended"])
            jobs.update(job.project, job.number, unfinished, state="waiting", **blank)
            self._watch(job.project, job.number, lock)

    def stop(self) -> None:
        self._stopped.set()
        for thread in self._threads:
            thread.join()

    def _watch(self, project: Project, number: int, lock: BaseFileLock) -> None:
        thread = threading.Thread(target=self._see_through, args=(project, number, lock), daemon=True)
        thread.start()
        self._threads.append(thread)

    def _see_through(self, project: Project, number: int, lock: BaseFileLock) -> None:
        try:
            with suppress(WuglabError):  # The project has been moved away.
                after = jobs.find(project, number).after
                places = self._slow_place if after else self._places
                while self._wanted(project, number):
                    if not (after and jobs.find(project, after).active) and places.acquire(False):
                        try:
                            self._run(project, number)
                        finally:
                            places.release()
                    time.sleep(_PAUSE)
        finally:
            lock.release()

    def _wanted(self, project: Project, number: int) -> bool:
        return not self._stopped.is_set() and jobs.find(project, number).active

    def _run(self, project: Project, number: int) -> None:
        if not jobs.update(project, number, state="running", started=time.time()):
            return
        # With -P, a file in the current folder cannot stand in for a module.
        command = [sys.executable, "-P", "-m", "wuglab.web.asking.worker", str(project.folder), str(number)]
        environment = {
            "WUGLAB_CACHE": str(project.folder.parent / ".cache"),
            "PYTHONWARNINGS": "ignore:resource_tracker",  # It tidies up after a cancelled job, and says so.
        } | dict(os.environ)
        with subprocess.Popen(command, stdin=subprocess.PIPE, env=environment) as process:
            try:
                while process.poll() is None and self._wanted(project, number):
                    time.sleep(_PAUSE)
            finally:
                process.kill()
        if not self._stopped.is_set():
            jobs.update(project, number, ("running",), state="failed", error=_KILLED, ended=time.time())
