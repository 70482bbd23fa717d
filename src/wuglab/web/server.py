"""`wuglab serve`: start the workbench, and open it in the browser."""

import secrets
import socket
import threading
import webbrowser
from contextlib import suppress
from pathlib import Path
from typing import Self, Unpack

import uvicorn

from wuglab.messages import in_python
from wuglab.notes import listening
from wuglab.options.declare import declared, settle
from wuglab.options.signatures import spelled_out
from wuglab.web.app import application
from wuglab.web.guard import LOOPBACK, Guard
from wuglab.web.loading import warm_up
from wuglab.web.options import ServeOptions
from wuglab.web.store.workspace import Workspace
from wuglab.web.visit import Site


class Workbench:
    """A server that answers at `address` for the length of a `with` block.

    It has a thread of its own, since a notebook already runs an event loop in the main one.
    """

    def __init__(self, folder: Path, port: int = 0) -> None:
        token = secrets.token_urlsafe(24)
        self.site = Site(Workspace(folder), f"/{token}")
        listener = _listen(port)
        self.port: int = listener.getsockname()[1]
        self.address = f"http://{LOOPBACK}:{self.port}/{token}/"
        config = uvicorn.Config(
            Guard(application(self.site), token, self.port),
            interface="asgi3",
            lifespan="off",
            ws="none",
            log_config=None,
            access_log=False,
            proxy_headers=False,
            server_header=False,
            timeout_graceful_shutdown=1,
        )
        self._server = uvicorn.Server(config)
        self._thread = threading.Thread(target=self._server.run, args=([listener],), daemon=True)

    def __enter__(self) -> Self:
        self._thread.start()
        return self

    def wait(self) -> None:
        while self._thread.is_alive():
            self._thread.join(0.5)  # With no timeout, Windows would not see Ctrl-C.

    def __exit__(self, *exception: object) -> None:
        self._server.should_exit = True
        self.site.runner.stop()
        self._thread.join()


def serve(**options: Unpack[ServeOptions]) -> None:
    """Open the workbench in the browser, and keep it running until Ctrl-C."""
    known = declared(ServeOptions)
    with listening(in_python({name: option.kind for name, option in known.items()})):
        values = settle(known, options, "serve")
        workbench = Workbench(Path(values["folder"]).expanduser(), values["port"])
    with workbench, suppress(KeyboardInterrupt):
        taken = f"Port {values['port']} is in use. " if values["port"] not in (0, workbench.port) else ""
        print(
            f"{taken}The workbench is at {workbench.address}\n"
            f"Your work is saved in {workbench.site.workspace.folder}\n"
            "Leave this window open while you work. Ctrl-C stops the workbench.",
            flush=True,
        )
        if not values["no_browser"]:
            webbrowser.open(workbench.address)
        warm_up()  # While the user is choosing a file.
        workbench.wait()


serve.__signature__ = spelled_out(serve)  # type: ignore[attr-defined]


def _listen(port: int) -> socket.socket:
    try:
        listener = socket.create_server((LOOPBACK, port))
    except OSError:
        listener = socket.create_server((LOOPBACK, 0))
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)  # Or each short answer waits for 40 ms.
    return listener
