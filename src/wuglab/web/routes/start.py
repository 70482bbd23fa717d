"""The first page: the projects, and the ways to begin one."""

from typing import Any

from starlette.responses import Response

from wuglab.errors import WuglabError
from wuglab.web.lexicon.examples import EXAMPLES
from wuglab.web.store import jobs
from wuglab.web.store.workspace import REMOVED
from wuglab.web.visit import Visit


def home(visit: Visit) -> Response:
    projects, faults = visit.site.workspace.projects()
    return visit.page("home.html", projects=projects, faults=faults, removed=REMOVED)


def announced(visit: Visit) -> tuple[list[str], list[int]]:
    """The names and sizes of the files that the body holds, one after the other."""
    sizes = visit.query.getlist("size")
    return visit.query.getlist("name"), [int(size) for size in sizes if size.isdecimal() and len(size) < 20]


def upload(visit: Visit) -> dict[str, Any]:
    project = visit.site.workspace.add(*announced(visit), visit.chunks())
    return {"go": visit.address("table", project)}


def example(visit: Visit) -> dict[str, Any]:
    name, content, reading = EXAMPLES["gaps" if visit.form.get("which") == "gaps" else "whole"]()
    project = visit.site.workspace.add([name], [len(content)], [content], reading)
    return {"go": visit.address("table", project)}


def remove(visit: Visit) -> dict[str, Any]:
    if any(job.active for job in jobs.all_of(visit.project)):
        raise WuglabError("A question is still being answered in this project. Cancel it first.")
    visit.site.workspace.remove(visit.project)
    return {"go": f"{visit.site.root}/"}
