"""One client's stay, from the greeting to the closing of its socket."""

import asyncio
import contextlib

from websockets.exceptions import ConnectionClosed
from websockets.frames import CloseCode

from sandbox.errors import InputError
from sandbox.live.door import BYTE_RATE, MESSAGE_BURST, MESSAGE_RATE, Allowance, MeteredConnection
from sandbox.live.guest import Guest
from sandbox.live.host import Host
from sandbox.live.protocol import (
    CHAT_BURST,
    CHAT_RATE,
    FROM_CLIENT,
    Act,
    Fault,
    Join,
    Say,
    decoded,
)

JOIN_SECONDS = 10.0
PARTING_SECONDS = 0.5  # to send the last messages, and again to close
_MAX_REASON_BYTES = 120  # of a close frame


async def visit(host: Host, socket: MeteredConnection) -> None:
    woken, fault = asyncio.Event(), ""
    try:
        async with asyncio.timeout(JOIN_SECONDS):
            await socket.send(host.hello, text=True)
            join = decoded(FROM_CLIENT, await socket.recv())
        if not isinstance(join, Join):
            raise InputError("the first message is a `join`")
        guest = host.admit(join, woken.set)
    except ConnectionClosed:
        return
    except (InputError, TimeoutError) as error:
        fault = str(error) or f"no `join` came in {JOIN_SECONDS:g} seconds"
    else:
        fault = await _attend(host, guest, socket, woken)
    code = CloseCode.POLICY_VIOLATION if fault else CloseCode.NORMAL_CLOSURE
    with contextlib.suppress(TimeoutError):
        async with asyncio.timeout(PARTING_SECONDS):
            await socket.close(code, fault.encode()[:_MAX_REASON_BYTES].decode(errors="ignore"))
    socket.transport.abort()


async def _attend(host: Host, guest: Guest, socket: MeteredConnection, woken: asyncio.Event) -> str:
    """Until it leaves or is dismissed. Gives its fault."""
    reader = asyncio.create_task(_read(host, guest, socket))
    writer = asyncio.create_task(_write(guest, socket, woken))
    try:
        while guest.farewell is None:  # the writer may be stuck on a client that does not read
            await asyncio.wait([reader, writer], timeout=0.25, return_when=asyncio.FIRST_COMPLETED)
        await asyncio.wait([writer], timeout=PARTING_SECONDS)
    finally:
        guest.dismiss()
        reader.cancel()
        writer.cancel()
    return guest.farewell


async def _read(host: Host, guest: Guest, socket: MeteredConnection) -> None:
    messages, lines = Allowance(MESSAGE_RATE, MESSAGE_BURST), Allowance(CHAT_RATE, CHAT_BURST)
    try:
        while messages.spend():
            try:
                match decoded(FROM_CLIENT, await socket.recv()):
                    case Act() as act:
                        guest.act(act)
                    case Say(text=text) if lines.spend():
                        host.say(guest, text)
                    case Say():
                        raise InputError(f"chat is limited to {CHAT_RATE} lines a second")
                    case _:
                        raise InputError("it has joined already")
            except InputError as error:
                guest.send(Fault(reason=str(error)))
        guest.dismiss(f"it sent over {MESSAGE_RATE} messages a second")
    except ConnectionClosed as closed:
        if socket.flooded:
            guest.dismiss(f"it sent over {BYTE_RATE:,} bytes a second")
        elif closed.sent and closed.sent.code == CloseCode.MESSAGE_TOO_BIG:
            guest.dismiss("it sent too large a message")
    finally:
        guest.dismiss()


async def _write(guest: Guest, socket: MeteredConnection, woken: asyncio.Event) -> None:
    try:
        while guest.outbox or guest.farewell is None:
            if guest.outbox:
                await socket.send(guest.outbox.popleft(), text=True)
            else:
                await woken.wait()
                woken.clear()
    except ConnectionClosed:
        guest.dismiss()
