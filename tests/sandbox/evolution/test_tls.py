"""A failure of one TLS connection does not affect the thread's other connections."""

import pickle
import socket
import ssl
from concurrent.futures import ThreadPoolExecutor

import pytest

from sandbox.evolution.executors.tls import IsolatedSecurity


@pytest.fixture(scope="module")
def security():
    """Pickled, as a nanny passes it to its worker."""
    return pickle.loads(pickle.dumps(IsolatedSecurity.temporary()))


def connect_pair(security):
    """Return the two ends of a TLS connection, by role."""
    server_context = security.get_listen_args("scheduler")["ssl_context"]
    client_context = security.get_connection_args("worker")["ssl_context"]
    server, client = socket.socketpair()
    with ThreadPoolExecutor() as executor:
        accepted = executor.submit(server_context.wrap_socket, server, server_side=True)
        return {"client": client_context.wrap_socket(client), "server": accepted.result()}


@pytest.mark.parametrize(("role", "peer_role"), [("server", "client"), ("client", "server")])
@pytest.mark.parametrize(
    ("operation", "expected"),
    [
        (lambda end: end.recv(1), ssl.SSLWantReadError),
        (lambda end: end.recv_into(bytearray(1)), ssl.SSLWantReadError),
        (lambda end: end.sendall(bytes(2**24)), ssl.SSLWantWriteError),
    ],
    ids=["recv", "recv_into", "sendall"],
)
def test_a_failed_write_does_not_break_another_socket(
    security, role, peer_role, operation, expected
):
    broken, healthy = connect_pair(security), connect_pair(security)
    with broken[role], healthy[role], healthy[peer_role]:
        broken[peer_role].close()
        healthy[role].setblocking(False)
        with pytest.raises(OSError):
            broken[role].send(b"x")
        with pytest.raises(expected):
            operation(healthy[role])


def test_other_contexts_keep_the_standard_socket(security):
    security.get_connection_args("client")
    assert ssl.create_default_context().sslsocket_class is ssl.SSLSocket
    assert not hasattr(ssl.SSLSocket.read, "__wrapped__")
