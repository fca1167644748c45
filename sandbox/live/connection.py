"""A client's end of the socket."""

import contextlib
import json
from typing import Self

from websockets.exceptions import ConnectionClosed, InvalidStatus, InvalidURI, WebSocketException
from websockets.frames import CloseCode
from websockets.sync.client import connect

from sandbox.errors import InputError
from sandbox.live.door import checked_token, socket_log
from sandbox.live.protocol import (
    FROM_SERVER,
    PROTOCOL,
    FromClient,
    FromServer,
    Hello,
    decoded,
    is_of_a_later_kind,
    plain,
)

_MAX_BYTES = 128_000_000  # of a message, which may hold a level
_GREETING_SECONDS = 10.0


class Connection:
    """Close it, or use it in a `with` block."""

    def __init__(self, url: str, token: str | None = None) -> None:
        self._where, self.is_over = plain(url.partition("?")[0]), False
        self._stack = contextlib.ExitStack()
        headers = {} if token is None else {"Authorization": f"Bearer {checked_token(token)}"}
        try:
            self._socket = self._stack.enter_context(
                connect(
                    url,
                    additional_headers=headers,
                    proxy=None,
                    compression=None,
                    max_size=_MAX_BYTES,
                    max_queue=256,
                    close_timeout=1,
                    logger=socket_log,
                )
            )
            self.hello = self._greeting(self._socket.recv(_GREETING_SECONDS))
        except (OSError, ValueError, WebSocketException) as error:
            self.close()
            raise InputError(f"{self._where}: {_cause(error)}") from None

    def send(self, message: FromClient) -> None:
        with contextlib.suppress(ConnectionClosed):  # which `receive` will tell of
            self._socket.send(message.encoded(), text=True)

    def receive(self, wait: float) -> list[FromServer]:
        """All that has come, waiting up to so many seconds for the first. It may set `is_over`."""
        found = list[FromServer]()
        try:
            while True:
                found += self._understood(self._socket.recv(0 if found else wait))
        except TimeoutError:
            pass
        except ConnectionClosed as closed:
            if closed.rcvd is None or closed.rcvd.code != CloseCode.NORMAL_CLOSURE:
                reason = plain(closed.rcvd.reason) if closed.rcvd else ""
                raise InputError(f"{self._where}: {reason or 'the connection was lost'}") from None
            self.is_over = True
        return found

    def close(self) -> None:
        self._stack.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def _understood(self, data: str | bytes) -> list[FromServer]:
        try:
            return [decoded(FROM_SERVER, data)]
        except InputError as error:
            if is_of_a_later_kind(data):
                return []
            raise InputError(f"{self._where}: it sent what makes no sense: {error}") from None

    def _greeting(self, data: str | bytes) -> Hello:
        with contextlib.suppress(ValueError, TypeError, KeyError, OverflowError, RecursionError):
            if (protocol := int(json.loads(data)["protocol"])) != PROTOCOL:
                raise ConnectionError(
                    f"it speaks protocol {protocol}, and this Evopitch {PROTOCOL}"
                )
            if isinstance(hello := decoded(FROM_SERVER, data), Hello):
                return hello
        raise ConnectionError("it is not an Evopitch server")


def _cause(error: Exception) -> str:
    if isinstance(error, InvalidStatus):
        said = bytes(error.response.body).decode(errors="replace").strip()
        return plain(f"refused: {said or error}")
    if isinstance(error, InvalidURI):
        return "write an address such as ws://127.0.0.1:8765"
    if isinstance(error, ConnectionRefusedError):
        return "nothing is listening there; is `evopitch serve` running?"
    return plain(getattr(error, "strerror", None) or str(error) or "no answer")
