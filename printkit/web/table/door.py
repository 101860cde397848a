"""Let in only those who have a link, and each no faster than a person could need."""

import time

from starlette.requests import Request
from starlette.responses import PlainTextResponse, RedirectResponse
from starlette.routing import BaseRoute, Mount, Route, Router
from starlette.types import Receive, Scope, Send

from printkit.web.table.room import Room
from printkit.web.table.routes import routes

# For each link: how many requests may come at once, and how many a second after that.
ACTIONS, FETCHES = (30, 5), (400, 50)


class _Allowance:
    def __init__(self, most: int, rate: int) -> None:
        self._most, self._rate, self._left, self._at = most, rate, float(most), time.monotonic()

    def take(self) -> bool:
        now = time.monotonic()
        left = min(self._most, self._left + (now - self._at) * self._rate)
        self._left, self._at = left - (left >= 1), now
        return left >= 1


class _Door:
    def __init__(self, room: Room) -> None:
        self._links = room.company.links
        self._inside = Router(routes(room, _visitor), redirect_slashes=False)
        self._allowances = [(_Allowance(*FETCHES), _Allowance(*ACTIONS)) for _ in self._links.secrets]

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        secret = scope["path_params"]["secret"]
        if (visitor := self._links.visitor(secret)) is None:
            await PlainTextResponse("Not Found", 404)(scope, receive, send)
        elif not self._allowances[visitor][scope["method"] == "POST"].take():
            await PlainTextResponse("Too Many Requests", 429, {"Retry-After": "1"})(scope, receive, send)
        elif scope["path"] == f"/{secret}":
            # A relative address also holds behind a proxy.
            await RedirectResponse(f"{secret}/")(scope, receive, send)
        else:
            await self._inside({**scope, "visitor": visitor}, receive, send)


def _visitor(request: Request) -> int:
    return int(request.scope["visitor"])


def shared_routes(room: Room) -> list[BaseRoute]:
    door = _Door(room)
    return [Route("/{secret}", door), Mount("/{secret}", door)]
