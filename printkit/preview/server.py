"""Serve a session's page to this computer alone."""

import asyncio
import errno
import socket
from collections.abc import AsyncIterator, Callable
from contextlib import suppress

import uvicorn
from starlette.applications import Starlette
from starlette.middleware import Middleware
from starlette.middleware.trustedhost import TrustedHostMiddleware
from starlette.requests import Request
from starlette.responses import JSONResponse, PlainTextResponse, Response, StreamingResponse
from starlette.routing import Route

from printkit.core.findings import InputError, unusable
from printkit.core.paths import FONTS, TEMPLATES
from printkit.load.pull import pull
from printkit.preview.session import Session

HOST = "127.0.0.1"
USUAL_PORT = 8642
_POLL_SECONDS = 0.02
_FILES = {
    "/": (TEMPLATES / "preview/page.html", "text/html"),
    "/preview.css": (TEMPLATES / "preview/preview.css", "text/css"),
    "/preview.js": (TEMPLATES / "preview/preview.js", "text/javascript"),
    "/text.ttf": (FONTS / "Nunito_400Regular.ttf", "font/ttf"),
    "/bold.ttf": (FONTS / "Nunito_700Bold.ttf", "font/ttf"),
    "/title.ttf": (FONTS / "Baloo2_800ExtraBold.ttf", "font/ttf"),
}
_HEADERS = [
    ("Content-Security-Policy", "default-src 'self'; img-src 'self' data:; frame-ancestors 'none'"),
    ("Cross-Origin-Resource-Policy", "same-origin"),
    ("X-Content-Type-Options", "nosniff"),
]


def serve(session: Session, port: int | None, ready: Callable[[str], None]) -> None:
    """Until Ctrl-C. `ready` is called with the page's address."""
    config = uvicorn.Config(
        _application(session, stopping=lambda: server.should_exit),
        headers=_HEADERS,
        log_level="critical",
        lifespan="off",
        ws="none",
        proxy_headers=False,
        timeout_graceful_shutdown=2,
    )
    server: uvicorn.Server = uvicorn.Server(config)
    with _listen(port) as listener, session.following(), suppress(KeyboardInterrupt):
        ready(f"http://{HOST}:{listener.getsockname()[1]}/")
        server.run([listener])


def _listen(port: int | None) -> socket.socket:
    if port is None:
        with suppress(OSError):
            return socket.create_server((HOST, USUAL_PORT))
    try:
        return socket.create_server((HOST, port or 0))
    except OSError as error:
        busy = error.errno == errno.EADDRINUSE
        trouble = "is in use, perhaps by another preview" if busy else "may not be used by this account"
        message = f"Port {port} {trouble}. Choose another, or leave --port out to get a free one."
        raise unusable("busy-port", message, "--port") from None


def _application(session: Session, stopping: Callable[[], bool]) -> Starlette:
    def file(request: Request) -> Response:
        path, media_type = _FILES[request.scope["path"]]
        return Response(path.read_bytes(), media_type=media_type, headers={"Cache-Control": "no-cache"})

    def picture(request: Request) -> Response:
        jpeg = session.gallery.jpeg(request.path_params["name"], "large" in request.query_params)
        if jpeg is None:
            return PlainTextResponse("Not Found", 404)
        return Response(jpeg, media_type="image/jpeg", headers={"Cache-Control": "private, max-age=3600"})

    def pull_source(request: Request) -> Response:
        # Any site can post a form here, but the browser then names that site as the origin.
        if request.headers.get("origin") != f"http://{request.headers['host']}":
            return PlainTextResponse("Forbidden", 403)
        try:
            return JSONResponse({"ok": True, "message": str(pull(session.place))})
        except InputError as error:
            return JSONResponse({"ok": False, "message": str(error)})

    async def states() -> AsyncIterator[str]:
        sent = ""
        yield "retry: 1000\n\n"
        while not stopping():
            if session.state is not sent:
                sent = session.state
                yield f"data: {sent}\n\n"
            await asyncio.sleep(_POLL_SECONDS)

    async def events(request: Request) -> Response:
        return StreamingResponse(
            states(), media_type="text/event-stream", headers={"Cache-Control": "no-store"}
        )

    return Starlette(
        routes=[
            *(Route(address, file) for address in _FILES),
            Route("/pictures/{name}.jpg", picture),
            Route("/events", events),
            Route("/pull", pull_source, methods=["POST"]),
        ],
        # A hostile site can point a name of its own at 127.0.0.1, but cannot send ours as the Host.
        middleware=[Middleware(TrustedHostMiddleware, allowed_hosts=[HOST, "localhost"], www_redirect=False)],
    )
