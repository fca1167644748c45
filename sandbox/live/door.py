"""Who may connect, and how fast they may talk."""

import hmac
import ipaddress
import logging
import time
from collections.abc import Collection
from http import HTTPStatus
from typing import Any
from urllib.parse import parse_qs

from websockets.asyncio.server import ServerConnection
from websockets.http11 import Request, Response

from sandbox.errors import InputError

MAX_CLIENTS = 64
MIN_TOKEN = 12  # characters
MESSAGE_RATE, MESSAGE_BURST = 60, 200  # from one client: a second, and at once
BYTE_RATE, BYTE_BURST = 40_000, 40_000
_ARRIVAL_RATE, _ARRIVAL_BURST = 20, 3 * MAX_CLIENTS  # of all clients together

socket_log = logging.getLogger("evopitch.sockets")  # which would report each stray connection
socket_log.addHandler(logging.NullHandler())


class Allowance:
    """A token bucket."""

    def __init__(self, rate: float, burst: float) -> None:
        self._rate, self._burst, self._left, self._since = rate, burst, burst, time.monotonic()

    def spend(self, amount: float = 1.0) -> bool:
        """Says whether there was that much."""
        now = time.monotonic()
        self._left = min(self._left + (now - self._since) * self._rate, self._burst)
        self._since, enough = now, self._left >= amount
        self._left -= amount * enough
        return enough


class MeteredConnection(ServerConnection):
    """Bytes are counted before they are parsed, since a flood of pings is no message."""

    def __init__(self, *arguments: Any, **options: Any) -> None:
        super().__init__(*arguments, **options)
        self._bytes, self.flooded = Allowance(BYTE_RATE, BYTE_BURST), False

    def data_received(self, data: bytes) -> None:
        if self._bytes.spend(len(data)):
            super().data_received(data)
        else:
            self.flooded = True
            self.transport.abort()


class Door:
    def __init__(self, host: str, token: str | None, origins: Collection[str]) -> None:
        if token is None and not _is_loopback(host):
            raise InputError(
                f"others can reach --host {host!r}, so it needs a token: set EVOPITCH_TOKEN to"
                f" {MIN_TOKEN} or more random characters, and give the same to each client"
            )
        self.host, self._token = host, token if token is None else checked_token(token)
        if token is not None and len(token) < MIN_TOKEN:
            raise InputError(f"a token has at least {MIN_TOKEN} characters")
        self._origins = {origin.strip().lower().rstrip("/") for origin in origins}
        self._arrivals = Allowance(_ARRIVAL_RATE, _ARRIVAL_BURST)

    def check(self, connection: ServerConnection, request: Request) -> Response | None:
        """The refusal, if there is one."""
        port = connection.local_address[1]
        own = {f"http://{name}:{port}" for name in ("127.0.0.1", "localhost", "[::1]")}
        if not {*map(str.lower, request.headers.get_all("Origin"))} <= own | self._origins:
            return connection.respond(HTTPStatus.FORBIDDEN, "pages of that origin may not join\n")
        if self._token is not None and not self._has_token(request, self._token):
            return connection.respond(HTTPStatus.UNAUTHORIZED, "it needs the right token\n")
        if len(connection.server.connections) >= MAX_CLIENTS or not self._arrivals.spend():
            return connection.respond(HTTPStatus.SERVICE_UNAVAILABLE, "it is full; try later\n")
        return None

    def _has_token(self, request: Request, token: str) -> bool:
        given = [each.removeprefix("Bearer ") for each in request.headers.get_all("Authorization")]
        given += parse_qs(request.path.partition("?")[2]).get("token", [])
        return any(each.isascii() and hmac.compare_digest(each, token) for each in given[:1])


def checked_token(token: str) -> str:
    if not (token.isascii() and token.isprintable()) or " " in token or len(token) > 200:
        raise InputError("a token is up to 200 ASCII letters, digits and signs, with no spaces")
    return token


def _is_loopback(host: str) -> bool:
    try:
        return ipaddress.ip_address(host).is_loopback
    except ValueError:
        return host.lower() == "localhost"
