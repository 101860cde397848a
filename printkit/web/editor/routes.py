"""The editor's addresses. All lie under its secret."""

import json
from collections.abc import Awaitable, Callable
from pathlib import Path

from starlette.concurrency import run_in_threadpool
from starlette.requests import Request
from starlette.responses import FileResponse, HTMLResponse, JSONResponse, PlainTextResponse, Response
from starlette.routing import BaseRoute, Mount, Route
from starlette.types import Receive, Scope, Send

from printkit.core.findings import PrintkitError
from printkit.press.colour.profile import PrintCondition
from printkit.web.editor.editor import Editor
from printkit.web.editor.project import Json
from printkit.web.editor.uploads import MOST_UPLOAD_BYTES, too_large
from printkit.web.preview.routes import routes as preview_routes

USUAL_PORT = 8644
_FRESH = {"Cache-Control": "no-store"}
# A report has its own styles and fonts in it, and no script.
_FOR_A_REPORT = {"Content-Security-Policy": "default-src 'none'; style-src 'unsafe-inline'; font-src data:"}


def routes(editor: Editor) -> list[BaseRoute]:
    actions: dict[str, Callable[..., Json | None]] = {
        "overview": editor.overview,
        "document": lambda name: editor.project().document(name),
        "start": editor.start_page,
        "open": editor.open,
        "arrange": editor.arrange,
        "forget": editor.forget_dropped,
        "create": lambda name, starter="", look=None, places=None: editor.create(
            name, None, starter, look, places
        ),
        "change": editor.change,
        "draw": editor.draw,
        "rules": editor.about_rules,
        "begin": editor.begin_job,
        "job": editor.job,
        "table": editor.lay_table,
    }

    async def act(request: Request) -> Response:
        action = request.path_params["action"]
        try:
            asked = json.loads(await _body(request, "The request"))
            if action not in actions or not isinstance(asked, dict):
                raise ValueError(action)
        except (ValueError, RecursionError):
            return PlainTextResponse("Bad Request", 400)
        return JSONResponse(await run_in_threadpool(actions[action], **asked) or {}, headers=_FRESH)

    async def upload(request: Request) -> Response:
        name, game, tab = (request.query_params.get(key, "") for key in ("name", "game", "tab"))
        data = await _body(request, name)
        if game:
            return JSONResponse(await run_in_threadpool(editor.add_picture, tab, game, name, data))
        await run_in_threadpool(editor.receive, name, data)
        return JSONResponse({})

    def download(request: Request) -> Response:
        """Only what a job has just made can be fetched: no address names a file."""
        result = (editor.job(request.path_params["kind"])["job"] or {}).get("result", {})
        for file in result.get("files", ()):
            if file["name"] == request.path_params["name"] and (path := Path(file["path"])).is_file():
                if file.get("isPage"):
                    return HTMLResponse(path.read_bytes(), headers=_FOR_A_REPORT | _FRESH)
                return FileResponse(path, filename=path.name, headers=_FRESH)
        return PlainTextResponse("Not Found", 404)

    async def table(scope: Scope, receive: Receive, send: Send) -> None:
        await editor.table(scope, receive, send)

    return [
        Route("/do/{action}", _with_findings(act), methods=["POST"]),
        Route("/upload", _with_findings(upload), methods=["POST"]),
        Route("/files/{kind}/{name}", download),
        Mount("/table", table),
        *preview_routes(lambda: editor.session, PrintCondition()),
    ]


async def _body(request: Request, name: str) -> bytes:
    """What is past the limit is read and dropped, since a browser shows no answer until it has sent all."""
    data = bytearray()
    async for chunk in request.stream():
        data += chunk if len(data) <= MOST_UPLOAD_BYTES else b""
    if len(data) > MOST_UPLOAD_BYTES:
        raise too_large(name)
    return bytes(data)


def _with_findings(
    handler: Callable[[Request], Awaitable[Response]],
) -> Callable[[Request], Awaitable[Response]]:
    """A refusal is an ordinary answer, for the page to show."""

    async def answer(request: Request) -> Response:
        try:
            return await handler(request)
        except PrintkitError as error:
            return JSONResponse({"refused": [each.to_json() for each in error.findings]}, headers=_FRESH)

    return answer
