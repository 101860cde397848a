"""Serve the table's page, and carry out what it asks."""

import asyncio
import json
import time
from collections import Counter
from collections.abc import Callable
from contextlib import suppress
from functools import partial

from starlette.concurrency import run_in_threadpool
from starlette.requests import Request
from starlette.responses import JSONResponse, PlainTextResponse, Response
from starlette.routing import Route

from printkit.core.findings import PrintkitError
from printkit.core.paths import TEMPLATES
from printkit.kit.translation import table_phrases
from printkit.web.server import is_stopping, page_routes
from printkit.web.table.session import Refusal, Session

USUAL_PORT = 8643
MOST_BYTES, MOST_WAITING = 8_000, 8
# In seconds. Proxies give up on a request that has no answer for a minute or so.
_LONGEST_WAIT, _TICK = 20, 0.5
_FRESH = {"Cache-Control": "no-store"}


def routes(session: Session, visitor_of: Callable[[Request], int] = lambda _: 0) -> list[Route]:
    waiting = Counter[int]()

    async def state(request: Request) -> Response:
        """The answer waits until it differs from the one that the page has. Any proxy passes that on."""
        visitor, woken = visitor_of(request), asyncio.Event()
        if waiting[visitor] >= MOST_WAITING:
            return PlainTextResponse("Too Many Requests", 429)
        wake, end = (
            partial(asyncio.get_running_loop().call_soon_threadsafe, woken.set),
            time.monotonic() + _LONGEST_WAIT,
        )
        session.listeners.add(wake)
        waiting[visitor] += 1
        woken.set()
        try:
            while time.monotonic() < end and not is_stopping(request) and not await request.is_disconnected():
                if woken.is_set():
                    woken.clear()
                    tag, page = await run_in_threadpool(session.page, visitor)
                    if tag != request.query_params.get("has"):
                        return Response(page, media_type="application/json", headers=_FRESH | {"X-Tag": tag})
                with suppress(TimeoutError):
                    await asyncio.wait_for(woken.wait(), _TICK)
            return Response(status_code=204, headers=_FRESH)
        finally:
            session.listeners.discard(wake)
            waiting[visitor] -= 1

    async def act(request: Request) -> Response:
        if (action := request.path_params["action"]) not in session.actions:
            return PlainTextResponse("Not Found", 404)
        body = b""
        async for chunk in request.stream():
            if len(body := body + chunk) > MOST_BYTES:
                return PlainTextResponse("Content Too Large", 413)
        try:
            given = dict(json.loads(body or b"{}"))
            answer = await run_in_threadpool(getattr(session, action), visitor_of(request), given)
        except Refusal as refusal:
            answer = {"message": str(refusal), "isRefused": True}
        except (KeyError, ValueError, TypeError, AttributeError, OverflowError, RecursionError):
            return PlainTextResponse("Bad Request", 400)
        return Response(json.dumps(answer or {}), media_type="application/json", headers=_FRESH)

    def log(request: Request) -> Response:
        return JSONResponse(session.whole_log(visitor_of(request)), headers=_FRESH)

    def words(request: Request) -> Response:
        language = session.match.names.language
        own = () if language.is_english else (forms[0] for forms in table_phrases())
        said = {phrase: language.say(phrase) for phrase in own}
        return JSONResponse(
            {"code": language.code, "direction": language.direction, "said": said}, headers=_FRESH
        )

    def rules(request: Request) -> Response:
        try:
            return JSONResponse(session.deal.pictures.rules(), headers=_FRESH)
        except PrintkitError:
            return JSONResponse({"html": ""}, headers=_FRESH)

    def picture(request: Request) -> Response:
        """To answer for a picture that was given to another seat would tell that it holds the card."""
        with suppress(KeyError):
            if (name := request.path_params["name"]) in session.given[visitor_of(request)]:
                jpeg = session.deal.pictures.jpeg(name)
                return Response(
                    jpeg, media_type="image/jpeg", headers={"Cache-Control": "private, max-age=86400"}
                )
        return PlainTextResponse("Not Found", 404)

    return [
        *page_routes(TEMPLATES / "editor" / "bundle" / "table"),
        Route("/state", state),
        Route("/log", log),
        Route("/words", words),
        Route("/rules", rules),
        Route("/pictures/{name}.jpg", picture),
        Route("/do/{action}", act, methods=["POST"]),
    ]
