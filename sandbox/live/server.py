"""The server: its socket and its clock, in a thread of their own."""

import asyncio
import contextlib
import functools
import itertools
import os
import queue
import threading
from collections.abc import Callable, Iterator
from concurrent.futures import Future
from typing import Any, NamedTuple, Self

from websockets.asyncio.server import serve

from sandbox.clock import TICK_SECONDS
from sandbox.errors import InputError
from sandbox.live.door import Door, MeteredConnection, socket_log
from sandbox.live.host import Host, House
from sandbox.live.protocol import MAX_MESSAGE_BYTES
from sandbox.live.seating import Seating
from sandbox.live.visit import PARTING_SECONDS, visit
from sandbox.match import Fixture, Result
from sandbox.replay import Replay

LATE_SECONDS = TICK_SECONDS / 2  # after its time, by which a tick must have been sent
INTERVAL_SECONDS = 3.0  # between matches
_MOST_BEHIND = 0.25  # seconds that it catches up; a longer stall is let go
_MAX_NEWS = 1000  # lines that nobody has read


class Outcome(NamedTuple):
    result: Result
    joined: list[str]  # a name for each client that was given a place
    late_ticks: int


class Plan(NamedTuple):
    first: Fixture
    games: int  # 0 for no end
    house: House
    seating: Callable[[Callable[[str], None]], Seating]  # from a way to tell news
    keep: Callable[[Replay], None]  # if the house records


class Server:
    """It listens from the start. Iterate over it for each match's outcome, and close it."""

    def __init__(self, plan: Plan, door: Door, port: int, news: Callable[[str], None]) -> None:
        """`news` is called by whoever iterates, so that a slow terminal cannot stall play."""
        self._plan, self._door, self._news = plan, door, news
        self._queue = queue.SimpleQueue[Outcome | str | None]()
        self._failure: Exception | None = None  # until it has been raised
        self._listening, self._stopping = Future[int](), threading.Event()
        self._thread = threading.Thread(target=self._work, args=(port,), daemon=True)
        self._thread.start()
        port = self._listening.result()
        self.url = f"ws://[{door.host}]:{port}" if ":" in door.host else f"ws://{door.host}:{port}"

    def __iter__(self) -> Iterator[Outcome]:
        while (item := self._queue.get()) is not None:
            if isinstance(item, str):
                self._news(item)
            else:
                yield item
        self._queue.put(None)
        self._raise_failure()

    def close(self) -> None:
        """End the match as it stands. Its outcome can still be read."""
        self._stopping.set()
        self._thread.join()
        self._raise_failure()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def _raise_failure(self) -> None:
        failure, self._failure = self._failure, None
        if failure:
            raise failure

    def _tell(self, news: str) -> None:
        if self._queue.qsize() < _MAX_NEWS:
            self._queue.put(news)

    def _work(self, port: int) -> None:
        try:
            with contextlib.closing(self._plan.seating(self._tell)) as seating:
                self.host = Host(self._plan.first, seating, self._plan.house, self._tell)
                asyncio.run(self._listen(port))
        except Exception as error:
            self._failure = error
            if not self._listening.done():
                self._listening.set_exception(error)
        finally:
            self._queue.put(None)

    async def _listen(self, port: int) -> None:
        attend: Any = functools.partial(visit, self.host)
        try:
            listener = await serve(
                attend,
                self._door.host,
                port,
                process_request=self._door.check,
                create_connection=MeteredConnection,
                compression=None,
                max_size=MAX_MESSAGE_BYTES,
                open_timeout=5,
                close_timeout=PARTING_SECONDS,
                server_header=None,
                logger=socket_log,
            )
        except (OSError, UnicodeError) as error:
            number = getattr(error, "errno", None) or 0
            cause = os.strerror(number) if number > 0 else error
            raise InputError(f"cannot listen on {self._door.host}, port {port}: {cause}") from None
        self._listening.set_result(next(iter(listener.sockets)).getsockname()[1])
        fault = "the server failed"
        try:
            await self._play_matches()
            fault = ""
        finally:
            listener.close(close_connections=False)
            for guest in self.host.guests:
                guest.dismiss(fault)
            with contextlib.suppress(TimeoutError):
                await asyncio.wait_for(listener.wait_closed(), PARTING_SECONDS)

    async def _play_matches(self) -> None:
        host, first = self.host, self._plan.first
        for played in itertools.count(1):
            try:
                late_ticks = await self._play_match()
                result = host.finish()
            finally:  # what was played before a failure is worth keeping too
                if self._plan.house.records and host.match.tick:
                    await asyncio.to_thread(self._plan.keep, host.replay())
            if result.ticks:
                self._queue.put(Outcome(result, host.joined, late_ticks))
            if played == self._plan.games:
                return
            if await asyncio.to_thread(self._stopping.wait, INTERVAL_SECONDS):
                return
            host.begin(first._replace(seed=first.seed + played))

    async def _play_match(self) -> int:
        """Gives the number of ticks that were late."""
        now, late = asyncio.get_running_loop().time, 0
        due = now()
        while not self.host.match.over and not self._stopping.is_set():
            self.host.tick()
            await asyncio.sleep(0)  # in which the messages are sent
            late += bool(self.host.match.tick) and now() > due + LATE_SECONDS
            due = max(due + TICK_SECONDS, now() - _MOST_BEHIND)
            await asyncio.sleep(due - now())
        return late
