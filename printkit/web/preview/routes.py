"""Serve a session's page, and tell it each new state."""

import asyncio
import time
from collections.abc import AsyncIterator, Callable

from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import JSONResponse, PlainTextResponse, Response, StreamingResponse
from starlette.routing import Route

from printkit.core.findings import InputError
from printkit.core.paths import TEMPLATES
from printkit.load.pull import pull
from printkit.press.colour.profile import PrintCondition
from printkit.web.preview.session import PreviewSession
from printkit.web.server import is_stopping, page_routes

USUAL_PORT = 8642
BUNDLE = TEMPLATES / "editor" / "bundle"
_POLL_SECONDS = 0.02
# The page takes a long silence for a lost server.
_HEARTBEAT_SECONDS = 2


def routes(current: Callable[[], PreviewSession | None], condition: PrintCondition) -> list[Route]:
    """`current` gives the game on show, if there is one, and `condition` the printed colours."""

    def session() -> PreviewSession:
        if not (found := current()):
            raise HTTPException(404)
        return found

    def picture(request: Request) -> Response:
        press = condition if "printed" in request.query_params else None
        jpeg = session().gallery.jpeg(request.path_params["name"], "large" in request.query_params, press)
        if jpeg is None:
            return PlainTextResponse("Not Found", 404)
        # The next preview at this address may have another profile.
        caching = "no-cache" if press else "private, max-age=3600"
        return Response(jpeg, media_type="image/jpeg", headers={"Cache-Control": caching})

    def pull_source(request: Request) -> Response:
        try:
            return JSONResponse({"ok": True, "message": str(pull(session().place))})
        except InputError as error:
            return JSONResponse({"ok": False, "message": str(error)})

    def choose_edition(request: Request) -> Response:
        session().choose_edition(request.query_params.get("name", ""))
        return Response(status_code=204)

    async def states(request: Request) -> AsyncIterator[str]:
        sent, beat = "", time.monotonic()
        yield "retry: 1000\n\n"
        while not is_stopping(request):
            if (state := shown.state if (shown := current()) else "null") != sent:
                sent = state
                yield f"data: {sent}\n\n"
            if time.monotonic() - beat > _HEARTBEAT_SECONDS:
                beat = time.monotonic()
                yield "event: alive\ndata: 1\n\n"
            await asyncio.sleep(_POLL_SECONDS)

    async def events(request: Request) -> Response:
        return StreamingResponse(
            states(request), media_type="text/event-stream", headers={"Cache-Control": "no-store"}
        )

    return [
        *page_routes(BUNDLE),
        Route("/pictures/{name}.jpg", picture),
        Route("/events", events),
        Route("/pull", pull_source, methods=["POST"]),
        Route("/edition", choose_edition, methods=["POST"]),
    ]
