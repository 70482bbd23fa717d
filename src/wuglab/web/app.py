"""Every address of the workbench."""

from starlette.applications import Starlette
from starlette.routing import Mount, Route
from starlette.staticfiles import StaticFiles

from wuglab.web.routes import ask, grid, start, table, word
from wuglab.web.visit import Handler, Site, endpoint

_PROJECT = "/projects/{project}"
_ADDRESSES: list[tuple[str, str, Handler]] = [
    ("GET", "/", start.home),
    ("POST", "/upload", start.upload),
    ("POST", "/example", start.example),
    ("POST", _PROJECT + "/remove", start.remove),
    ("GET", _PROJECT + "/table", table.preview),
    ("POST", _PROJECT + "/table", table.choose),
    ("GET", _PROJECT + "/ask", ask.questions),
    ("GET", _PROJECT + "/ask/{question}", ask.form),
    ("POST", _PROJECT + "/ask/{question}", ask.start),
    ("POST", _PROJECT + "/files", ask.add_file),
    ("GET", _PROJECT + "/answers/{job:int}", ask.answer),
    ("POST", _PROJECT + "/answers/{job:int}/cancel", ask.cancel),
    ("POST", _PROJECT + "/answers/{job:int}/again", ask.again),
    ("GET", _PROJECT + "/answers/{job:int}/files/{name:path}", ask.file),
    ("GET", _PROJECT + "/lexicon", grid.page),
    ("GET", _PROJECT + "/lexicon/state", grid.state),
    ("GET", _PROJECT + "/lexicon/rows", grid.rows),
    ("GET", _PROJECT + "/lexicon/cell", grid.cell),
    ("GET", _PROJECT + "/lexicon/place", grid.place),
    ("POST", _PROJECT + "/lexicon/edit", grid.edit),
    ("POST", _PROJECT + "/lexicon/undo", grid.undo),
    ("POST", _PROJECT + "/lexicon/redo", grid.redo),
    ("POST", _PROJECT + "/lexicon/export", grid.export),
    ("GET", _PROJECT + "/exports/{name}", grid.exported),
    ("GET", _PROJECT + "/word", word.page),
    ("GET", _PROJECT + "/word/forms", word.forms),
]


def application(site: Site) -> Starlette:
    routes = [Route(path, endpoint(site, handler), methods=[method]) for method, path, handler in _ADDRESSES]
    # The reports' colours and type serve here too.
    static = StaticFiles(packages=[("wuglab.web", "static"), ("wuglab.report", "assets")])
    return Starlette(routes=[Mount(site.root, routes=[*routes, Mount("/static", static)])])
