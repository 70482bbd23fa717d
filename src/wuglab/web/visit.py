"""One request, as a handler sees it, and what all requests share."""

import json
import logging
from collections.abc import Awaitable, Callable, Iterator
from functools import cache, cached_property, lru_cache
from pathlib import Path
from threading import Lock
from typing import Any
from urllib.parse import quote

from anyio import from_thread
from jinja2 import Environment, PackageLoader, StrictUndefined
from starlette.concurrency import run_in_threadpool
from starlette.requests import ClientDisconnect, Request
from starlette.responses import HTMLResponse, JSONResponse, Response

from wuglab.data.io.atomic import needing_room
from wuglab.errors import WuglabError
from wuglab.report.wording import counted
from wuglab.web.asking.runner import Runner
from wuglab.web.lexicon.desk import Desk
from wuglab.web.loading import warm_up
from wuglab.web.store.project import Missing, Project
from wuglab.web.store.uploads import MEGABYTES, TOO_LARGE
from wuglab.web.store.workspace import Workspace
from wuglab.web.wording import duration, moment, percent, plain

log = logging.getLogger(__name__)

_OPEN_LEXICONS = 3
_LARGEST_FORM = 1_000_000  # Bytes.
_FAULT = (
    "Something went wrong inside wuglab. Your work is saved, and the window that started it has the details."
)


class Site:
    """`root` is the start of every address."""

    def __init__(self, workspace: Workspace, root: str) -> None:
        self.workspace, self.root, self.runner = workspace, root, Runner()
        self._lock = Lock()
        self._desks = lru_cache(_OPEN_LEXICONS)(lambda folder, identity, _: Desk(Project(folder)))

    def desk(self, project: Project) -> Desk:
        warm_up()
        with self._lock:
            return self._desks(project.folder, project.identity, json.dumps(project.reading))


class Visit:
    """A handler runs in a thread, so that a slow one does not hold up the others."""

    def __init__(self, site: Site, request: Request) -> None:
        self.site, self.request = site, request
        self.path, self.query = request.path_params, request.query_params

    @cached_property
    def project(self) -> Project:
        return self.site.workspace.open(self.path["project"])

    @cached_property
    def desk(self) -> Desk:
        return self.site.desk(self.project)

    def chunks(self) -> Iterator[bytes]:
        """The body of the request, as it arrives."""
        stream = self.request.stream()

        async def following() -> bytes | None:
            return await anext(stream, None)

        while (chunk := from_thread.run(following)) is not None:
            yield chunk

    @cached_property
    def form(self) -> dict[str, Any]:
        body = b""
        for chunk in self.chunks():
            if len(body := body + chunk) > _LARGEST_FORM:
                raise WuglabError("That is more text than a field can take.")
        try:
            return dict(json.loads(body or "{}"))
        except (ValueError, TypeError):
            raise WuglabError("The page sent a form that cannot be read. Reload the page.") from None

    def number(self, name: str) -> int:
        text = self.query.get(name, "")
        return int(text) if text.isdecimal() and len(text) < 10 else 0

    def address(self, page: str = "", project: Project | None = None) -> str:
        return f"{self.site.root}/projects/{quote((project or self.project).folder.name)}/{page}"

    def plain(self, text: str) -> str:
        return plain(text, self.site.workspace.folder)

    def render(self, template: str, **values: object) -> str:
        shared = {"root": self.site.root, "visit": self, "project": vars(self).get("project")}
        return _templates().get_template(template).render(shared | values)

    def page(self, template: str, **values: object) -> HTMLResponse:
        return HTMLResponse(self.render(template, **values))


Handler = Callable[[Visit], Response | dict[str, Any]]


def endpoint(site: Site, handler: Handler) -> Callable[[Request], Awaitable[Response]]:
    """A dictionary is sent as JSON. A mistake becomes a page, or a message for the page's script to show."""

    def respond(visit: Visit) -> Response:
        try:
            with needing_room(Path(site.workspace.folder.name)):
                if "project" in visit.path:
                    _ = visit.project
                answer = handler(visit)
            return answer if isinstance(answer, Response) else JSONResponse(answer)
        except ClientDisconnect:
            return Response(status_code=400)
        except WuglabError as error:
            message, status = visit.plain(error.message.text), 404 if isinstance(error, Missing) else 400
        except Exception:
            log.exception("The workbench could not answer a request.")
            message, status = _FAULT, 500
        if "text/html" in visit.request.headers.get("accept", ""):
            return HTMLResponse(visit.render("error.html", message=message), status)
        return JSONResponse({"error": message}, status)

    async def run(request: Request) -> Response:
        return await run_in_threadpool(respond, Visit(site, request))

    return run


@cache
def _templates() -> Environment:
    environment = Environment(
        loader=PackageLoader("wuglab.web"),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    environment.filters |= {"counted": counted, "moment": moment, "duration": duration, "percent": percent}
    environment.globals |= {"megabytes": MEGABYTES, "too_large": TOO_LARGE}
    return environment
