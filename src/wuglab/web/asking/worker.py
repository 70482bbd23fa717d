"""The process that does one job: it calls a public function, and writes down how far that has come."""

import json
import logging
import os
import shutil
import signal
import sys
import threading
import time
import traceback
from contextlib import suppress
from pathlib import Path

import wuglab
from wuglab.errors import WuglabError
from wuglab.progress import watching
from wuglab.results.folder import fits_folder
from wuglab.web.store import jobs
from wuglab.web.store.jobs import Job
from wuglab.web.store.project import Project

_PAUSE = 0.25  # Seconds between two reports of progress.


def work(job: Job) -> None:
    told = 0.0

    def report(stage: str, share: float | None) -> None:
        nonlocal told
        if share in (0, 1) or time.monotonic() - told > _PAUSE:
            jobs.update(job.project, job.number, stage=stage, share=share)
            told = time.monotonic()

    try:
        inputs, options = job.call.located(job.project)
        if job.after:
            _take_over_fits(job)
        with watching(report):
            result = getattr(wuglab, job.call.function)(*inputs, **options, out=job.folder)
        notes = json.dumps([note.message.text for note in result.notes if note.warning])
        outcome = {"state": "done", "notes": notes, "headline": result.page().finding}
    except WuglabError as error:
        outcome = {"state": "failed", "error": error.message.text}
    except Exception as error:
        traceback.print_exc()
        outcome = {"state": "failed", "error": f"Something went wrong inside wuglab: {error!r}"}
    jobs.update(job.project, job.number, jobs.ACTIVE, ended=time.time(), **outcome)


def _take_over_fits(job: Job) -> None:
    """Asked again with another word list or another filter, the model is not trained again.

    A fit is named by its data and settings, so one that does not apply is never used.
    """
    for other in jobs.all_of(job.project):
        if (
            other.after
            and not other.active
            and other.call.inputs == job.call.inputs
            and other.folder.exists()
        ):
            with suppress(OSError, WuglabError):
                shutil.copytree(fits_folder(other.folder), fits_folder(job.folder), dirs_exist_ok=True)
            return


def _end_with_workbench(pipe: int) -> None:
    """Nothing is ever sent: the pipe closes when the workbench ends, even by a kill."""
    os.read(pipe, 1)
    os._exit(1)


def main(folder: str, number: str) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is for the workbench, which then ends this process.
    threading.Thread(target=_end_with_workbench, args=(os.dup(0),), daemon=True).start()
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)  # On Windows, a read in progress on stdin stalls imports.
    logging.getLogger("wuglab").setLevel(logging.ERROR)
    job = jobs.find(Project(Path(folder)), int(number))
    if job.after and hasattr(os, "nice"):
        os.nice(5)  # The user has a quick answer, so whatever they do next comes first.
    work(job)


if __name__ == "__main__":
    main(*sys.argv[1:])
