"""Serve a page to this computer alone, and to no other site that its browser has open."""

import errno
import socket
from collections.abc import Callable, Sequence
from contextlib import AbstractContextManager, nullcontext, suppress

import uvicorn
from starlette.applications import Starlette
from starlette.datastructures import Headers
from starlette.middleware import Middleware
from starlette.middleware.trustedhost import TrustedHostMiddleware
from starlette.requests import Request
from starlette.responses import PlainTextResponse, Response
from starlette.routing import Route
from starlette.types import ASGIApp, Receive, Scope, Send

from printkit.core.findings import unusable
from printkit.core.paths import FONTS, TEMPLATES
from printkit.runtime.unexpected import report

HOST = "127.0.0.1"
_HEADERS = [
    ("Content-Security-Policy", "default-src 'self'; img-src 'self' data:; frame-ancestors 'none'"),
    ("Cross-Origin-Resource-Policy", "same-origin"),
    ("X-Content-Type-Options", "nosniff"),
]
_FONTS = {
    "/text.ttf": FONTS / "Nunito_400Regular.ttf",
    "/bold.ttf": FONTS / "Nunito_700Bold.ttf",
    "/title.ttf": FONTS / "Baloo2_800ExtraBold.ttf",
}
_MEDIA_TYPES = {".html": "text/html", ".css": "text/css", ".js": "text/javascript", ".ttf": "font/ttf"}


def page_routes(folder: str) -> list[Route]:
    """The page in one of printkit's template folders, with its styles, scripts and fonts."""
    parts = {
        f"/{path.name}": path for path in (TEMPLATES / folder).iterdir() if path.suffix in (".css", ".js")
    }
    files = {"/": TEMPLATES / folder / "page.html", **parts, **_FONTS}

    def file(request: Request) -> Response:
        path = files[request.scope["path"]]
        headers = {"Cache-Control": "no-cache"}
        return Response(path.read_bytes(), media_type=_MEDIA_TYPES[path.suffix], headers=headers)

    return [Route(address, file) for address in files]


def serve(
    routes: Sequence[Route],
    port: int | None,
    usual_port: int,
    ready: Callable[[str], None],
    meanwhile: AbstractContextManager[None] | None = None,
) -> None:
    """Until Ctrl-C. `ready` is given the page's address. A route that changes anything must refuse GET."""
    middleware = [
        # A hostile site can point a name of its own at 127.0.0.1, but cannot send ours as the Host.
        Middleware(TrustedHostMiddleware, allowed_hosts=[HOST, "localhost"], www_redirect=False),
        Middleware(_same_origin),
    ]
    app = Starlette(routes=routes, middleware=middleware, exception_handlers={Exception: _failed})
    config = uvicorn.Config(
        app,
        headers=_HEADERS,
        log_level="critical",
        lifespan="off",
        ws="none",
        proxy_headers=False,
        timeout_graceful_shutdown=2,
    )
    server = app.state.server = uvicorn.Server(config)
    with _listen(port, usual_port) as listener, meanwhile or nullcontext(), suppress(KeyboardInterrupt):
        ready(f"http://{HOST}:{listener.getsockname()[1]}/")
        server.run([listener])


def _failed(request: Request, error: Exception) -> Response:
    return PlainTextResponse(str(report(error)), 500)


def is_stopping(request: Request) -> bool:
    """An endless response must end by itself, or it holds up Ctrl-C."""
    return bool(request.app.state.server.should_exit)


def _listen(port: int | None, usual: int) -> socket.socket:
    """Without a `port`, on the `usual` one, or else any that is free."""
    if port is None:
        with suppress(OSError):
            return socket.create_server((HOST, usual))
    try:
        return socket.create_server((HOST, port or 0))
    except OSError as error:
        busy = error.errno == errno.EADDRINUSE
        trouble = "is in use, perhaps by another printkit" if busy else "may not be used by this account"
        message = f"Port {port} {trouble}. Choose another, or leave --port out to get a free one."
        raise unusable("busy-port", message, "--port") from None


def _same_origin(app: ASGIApp) -> ASGIApp:
    """Any site can post a form here, but the browser then names that site as the origin."""

    async def guarded(scope: Scope, receive: Receive, send: Send) -> None:
        headers = Headers(scope=scope)
        allowed = scope["method"] in ("GET", "HEAD") or headers.get("origin") == f"http://{headers['host']}"
        await (app if allowed else PlainTextResponse("Forbidden", 403))(scope, receive, send)

    return guarded
