"""Serve the table's page, and carry out what it asks."""

import threading
from collections.abc import Mapping

from starlette.requests import Request
from starlette.responses import JSONResponse, PlainTextResponse, Response
from starlette.routing import Route

from printkit.core.findings import PrintkitError
from printkit.core.paths import TEMPLATES
from printkit.web.server import page_routes
from printkit.web.table.session import PlaySession
from printkit.web.table.view import Json

USUAL_PORT = 8643
_BEHIND = "The game had moved on in another tab, and this one has caught up."
_FRESH = {"Cache-Control": "no-store"}


def routes(session: PlaySession) -> list[Route]:
    one_at_a_time = threading.Lock()

    def state(request: Request) -> Response:
        with one_at_a_time:
            return JSONResponse(session.state(), headers=_FRESH)

    def act(request: Request) -> Response:
        with one_at_a_time:
            try:
                answer = _act(session, request.path_params["action"], request.query_params)
            except PrintkitError as error:
                answer = {"message": str(error)}
            except (KeyError, ValueError):
                return PlainTextResponse("Bad Request", 400)
            return JSONResponse(session.state() | answer, headers=_FRESH)

    def rulebook(request: Request) -> Response:
        try:
            return JSONResponse(session.pictures.rulebook(), headers=_FRESH)
        except PrintkitError as error:
            return JSONResponse({"text": str(error)}, headers=_FRESH)

    def picture(request: Request) -> Response:
        try:
            jpeg = session.pictures.jpeg(request.path_params["name"])
        except KeyError:
            return PlainTextResponse("Not Found", 404)
        return Response(jpeg, media_type="image/jpeg", headers={"Cache-Control": "private, max-age=3600"})

    return [
        *page_routes(TEMPLATES / "play"),
        Route("/state", state),
        Route("/rulebook", rulebook),
        Route("/pictures/{name}.jpg", picture),
        Route("/do/{action}", act, methods=["POST"]),
    ]


def _act(session: PlaySession, action: str, asked: Mapping[str, str]) -> Json:
    is_behind = int(asked["version"]) != session.version
    if action == "save":
        return {"message": f"{_BEHIND} {session.save()}" if is_behind else session.save()}
    if is_behind:
        return {} if action == "bot" else {"message": f"{_BEHIND} Try again."}
    if action == "hint":
        return {"hint": session.hint()}
    was_in_play = session.match.decider
    if action == "move":
        session.move(int(asked["move"]), [int(card) for card in asked.get("cards", "").split()])
    elif action == "new":
        session.start(int(asked["players"]), int(asked["people"]), asked["bot"])
        if session.match.has_learning_bot:
            session.match.learn_the_game()
    else:
        {"bot": session.let_bot_move, "undo": session.undo, "pass": session.pass_screen}[action]()
    # A game that has ended, well or badly, is saved unasked.
    return {"message": session.save()} if was_in_play and not session.match.decider else {}
