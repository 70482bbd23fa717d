"""Who may talk to the workbench: only a page of its own, on this computer, that knows the token.

The token is the first part of every address. A cookie would also be sent to other servers on this computer.
"""

import secrets

from starlette.datastructures import Headers, MutableHeaders
from starlette.responses import PlainTextResponse
from starlette.types import ASGIApp, Message, Receive, Scope, Send

LOOPBACK = "127.0.0.1"
_HEADERS = {
    "Content-Security-Policy": "default-src 'self'; img-src 'self' data:; base-uri 'none'; "
    "form-action 'self'; frame-ancestors 'none'",
    "Referrer-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
    "Cache-Control": "no-store",
}
_NO_TOKEN = (
    "This is not the address of the workbench. It gets a new one each time it starts: "
    "use the address that is shown in the window where you started it. Your work is saved."
)


class Guard:
    def __init__(self, app: ASGIApp, token: str, port: int) -> None:
        self._app, self._token = app, token.encode()
        self._hosts = {f"{name}:{port}" for name in (LOOPBACK, "localhost")}

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        async def with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                headers = MutableHeaders(scope=message)
                for name, value in _HEADERS.items():
                    headers.setdefault(name, value)
            await send(message)

        refusal = self._refusal(scope)
        await (PlainTextResponse(refusal, 403) if refusal else self._app)(scope, receive, with_headers)

    def _refusal(self, scope: Scope) -> str:
        headers = Headers(scope=scope)
        if (host := headers.get("host")) not in self._hosts:
            return "The workbench answers only to this computer's own address."
        if headers.get("origin", f"http://{host}") != f"http://{host}":
            return "The workbench answers only to its own pages."
        token = scope["raw_path"].removeprefix(b"/").partition(b"/")[0]
        return "" if secrets.compare_digest(token, self._token) else _NO_TOKEN
