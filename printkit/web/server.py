"""Serve a page to this computer alone, and to no other site that its browser has open; or share it."""

import errno
import socket
import sys
from collections.abc import Callable, Sequence
from contextlib import AbstractContextManager, nullcontext, suppress
from functools import partial
from hmac import compare_digest
from pathlib import Path

import uvicorn
from starlette.applications import Starlette
from starlette.datastructures import Headers, MutableHeaders
from starlette.middleware import Middleware
from starlette.middleware.trustedhost import TrustedHostMiddleware
from starlette.requests import Request
from starlette.responses import PlainTextResponse, Response
from starlette.routing import BaseRoute, Mount, Route
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from printkit.core.findings import unusable
from printkit.core.paths import FONTS
from printkit.runtime.unexpected import report

HOST = "127.0.0.1"
MOST_CONNECTIONS = 200
_HEADERS = {
    # The text editor and the grid style their own elements.
    "Content-Security-Policy": "default-src 'self'; img-src 'self' data:; style-src 'self' 'unsafe-inline'; "
    "frame-ancestors 'none'",
    "Cross-Origin-Resource-Policy": "same-origin",
    "Referrer-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
}
_FONTS = {
    "/text.ttf": FONTS / "Nunito_400Regular.ttf",
    "/bold.ttf": FONTS / "Nunito_700Bold.ttf",
    "/title.ttf": FONTS / "Baloo2_800ExtraBold.ttf",
}
_MEDIA_TYPES = {
    ".html": "text/html",
    ".css": "text/css",
    ".js": "text/javascript",
    ".ttf": "font/ttf",
    ".json": "application/json",
}


def page_routes(folder: Path) -> list[Route]:
    """The page in one of printkit's folders, with its styles, scripts and fonts."""
    if not (folder / "page.html").is_file():
        message = "The page has not been built. Install printkit again, as its README says."
        raise unusable("broken-library", message, str(folder))
    parts = {f"/{path.name}": path for path in folder.iterdir() if path.suffix in _MEDIA_TYPES}
    files = {"/": parts.pop("/page.html"), **parts, **_FONTS}

    def file(path: Path, _request: Request) -> Response:
        headers = {"Cache-Control": "no-cache"}
        return Response(path.read_bytes(), media_type=_MEDIA_TYPES[path.suffix], headers=headers)

    return [Route(address, partial(file, path)) for address, path in files.items()]


def serve(
    routes: Sequence[BaseRoute],
    port: int | None,
    usual_port: int,
    ready: Callable[[str], None],
    meanwhile: AbstractContextManager[None] | None = None,
    secret: str = "",
    shared_at: str = "",
) -> None:
    """Until Ctrl-C. `ready` is given the page's address. A route that changes anything must refuse GET.

    With a `secret`, every address starts with it. A cookie would also go to this computer's other ports.
    `shared_at` an address, it answers to any name, as a proxy needs. The routes must then check secrets.
    """
    # A hostile site can point a name of its own at 127.0.0.1, but cannot send ours as the Host.
    own_names = Middleware(TrustedHostMiddleware, allowed_hosts=[HOST, "localhost"], www_redirect=False)
    middleware = [*[own_names] * (not shared_at), Middleware(_guarded, secret, bool(shared_at))]
    host = shared_at or HOST
    routes = [Mount(f"/{secret}", routes=routes)] if secret else routes
    app = Starlette(routes=routes, middleware=middleware, exception_handlers={Exception: _failed})
    app.state.is_shared = bool(shared_at)
    config = uvicorn.Config(
        app,
        log_level="critical",
        lifespan="off",
        ws="none",
        proxy_headers=False,
        timeout_graceful_shutdown=2,
        limit_concurrency=MOST_CONNECTIONS if shared_at else None,
    )
    server = app.state.server = uvicorn.Server(config)
    with _listen(host, port, usual_port) as listener, meanwhile or nullcontext(), suppress(KeyboardInterrupt):
        ready(f"http://{host}:{listener.getsockname()[1]}/" + f"{secret}/" * bool(secret))
        server.run([listener])


def _failed(request: Request, error: Exception) -> Response:
    told = str(report(error))
    # It names a file on this computer, which is not for guests.
    if request.app.state.is_shared:
        print(told, file=sys.stderr)
    return PlainTextResponse("Internal Server Error" if request.app.state.is_shared else told, 500)


def is_stopping(request: Request) -> bool:
    """An endless response must end by itself, or it holds up Ctrl-C."""
    return bool(request.app.state.server.should_exit)


def _listen(host: str, port: int | None, usual: int) -> socket.socket:
    """Without a `port`, on the `usual` one, or else any that is free."""
    if port is None:
        with suppress(OSError):
            return socket.create_server((host, usual))
    try:
        return socket.create_server((host, port or 0))
    except OSError as error:
        if error.errno == errno.EADDRNOTAVAIL or isinstance(error, socket.gaierror) or (error.errno or 0) < 0:
            message = f"'{host}' is no IPv4 address of this computer. For a tunnel's address, use --url."
            raise unusable("bad-option", message, "--host") from None
        busy = error.errno == errno.EADDRINUSE
        trouble = "is in use, perhaps by another printkit" if busy else "may not be used by this account"
        message = f"Port {port} {trouble}. Choose another, or leave --port out to get a free one."
        raise unusable("busy-port", message, "--port") from None


def _guarded(app: ASGIApp, secret: str, is_shared: bool) -> ASGIApp:
    """Any site can post a form here, but the browser then names that site as the origin."""

    async def guarded(scope: Scope, receive: Receive, send: Send) -> None:
        async def send_with_headers(message: Message) -> None:
            for name, value in _HEADERS.items() if message["type"] == "http.response.start" else ():
                MutableHeaders(scope=message).setdefault(name, value)
            await send(message)

        headers = Headers(scope=scope)
        own = f"http://{headers.get('host')}"
        allowed = is_shared or headers.get("origin", own if scope["method"] in ("GET", "HEAD") else "") == own
        given = scope["path"].removeprefix("/").partition("/")[0]
        allowed = allowed and (not secret or compare_digest(given.encode(errors="replace"), secret.encode()))
        await (app if allowed else PlainTextResponse("Forbidden", 403))(scope, receive, send_with_headers)

    return guarded
