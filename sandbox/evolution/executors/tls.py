"""TLS for Dask's connections, in which one connection's failure does not break another.

OpenSSL keeps one error queue for each thread, and requires it to be empty before each read or
write. CPython leaves a failed write's error in it, so the thread's next read of a healthy socket
raises that error (https://github.com/python/cpython/issues/148594). Dask serves all of a process's
connections in one thread, so a killed worker would disconnect the client and the other workers.
Only the contexts made here are affected: the `ssl` module is not patched.
"""

import functools
import ssl
from collections.abc import Callable
from typing import Any

from distributed import Security

_SCRATCH_CONTEXT = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
_SCRATCH_BUFFER = ssl.MemoryBIO()


def _clear_errors_before(method: Callable[..., Any]) -> Any:
    @functools.wraps(method)
    def call_method(*args: Any, **kwargs: Any) -> Any:
        # `ssl` does not expose ERR_clear_error, but calls it whenever it creates a TLS object.
        _SCRATCH_CONTEXT.wrap_bio(_SCRATCH_BUFFER, _SCRATCH_BUFFER, server_side=True)
        return method(*args, **kwargs)

    return call_method


class _IsolatedSocket(ssl.SSLSocket):
    """`recv`, `recv_into` and `sendall` call these methods. A handshake clears the queue itself."""

    read = _clear_errors_before(ssl.SSLSocket.read)
    send = _clear_errors_before(ssl.SSLSocket.send)


class IsolatedSecurity(Security):  # type: ignore[misc]
    """Dask's credentials, with contexts whose sockets are unaffected by other sockets' errors."""

    def get_connection_args(self, role: str) -> dict[str, Any]:
        return _isolate_sockets(super().get_connection_args(role))

    def get_listen_args(self, role: str) -> dict[str, Any]:
        return _isolate_sockets(super().get_listen_args(role))


def _isolate_sockets(arguments: dict[str, Any]) -> dict[str, Any]:
    if context := arguments["ssl_context"]:
        context.sslsocket_class = _IsolatedSocket
    return arguments
