"""The connection to a Dask scheduler, kept in a thread of its own, and the news that it brings."""

import asyncio
import contextlib
import logging
import pickle
import queue
import threading
import uuid
import warnings
from collections.abc import Callable, Collection, Coroutine, Iterator
from concurrent.futures import Future
from typing import Any, NamedTuple

from distributed import Client, KilledWorker
from distributed.client import FutureCancelledError

from sandbox.errors import ClusterError

_CONNECT_SECONDS = 5
_POLL_SECONDS = 0.25
_SILENT_POLLS = 40  # counted, not timed, so that a coordinator that was suspended carries on
_FAREWELL_SECONDS = 0.3  # for each step of closing
_DASK_LOGGERS = ("distributed", "distributed.client", "tornado", "tornado.application", "asyncio")


class Roster(NamedTuple):
    """The workers that the scheduler has now."""

    workers: dict[str, dict[str, Any]]  # by address, what Dask knows of each


class Answer(NamedTuple):
    key: str
    value: Any  # what the task returned or raised; None if Dask gave it up


type News = Roster | Answer | ClusterError


class _Call(NamedTuple):
    """Unpickling it makes the call. So the scheduler sees only bytes, and needs no Evopitch."""

    function: Callable[..., object]
    args: tuple[object, ...]

    def __reduce__(self) -> tuple[Any, ...]:
        return self.function, self.args


class Loop:
    """An event loop in a thread, where all of Dask's objects live."""

    def __init__(self) -> None:
        self._loop = asyncio.new_event_loop()
        self._thread = threading.Thread(target=self._serve, name="dask", daemon=True)
        self._thread.start()

    def start[T](self, coroutine: Coroutine[Any, Any, T]) -> Future[T]:
        return asyncio.run_coroutine_threadsafe(coroutine, self._loop)

    def call(self, function: Callable[[], object]) -> None:
        self._loop.call_soon_threadsafe(function)

    def try_briefly(self, coroutine: Coroutine[Any, Any, object]) -> None:
        """For closing, which must not wait for a peer that has hung or gone."""
        with contextlib.suppress(Exception):
            self.start(coroutine).result(_FAREWELL_SECONDS)

    def close(self) -> None:
        self.call(self._loop.stop)
        self._thread.join(_FAREWELL_SECONDS)

    def _serve(self) -> None:
        with asyncio.Runner(loop_factory=lambda: self._loop):  # which cancels what is left
            asyncio.set_event_loop(self._loop)
            self._loop.run_forever()


@contextlib.contextmanager
def quiet_loop() -> Iterator[Loop]:
    """Dask logs pages about each lost peer, where the crew says a line."""
    with contextlib.ExitStack() as stack:
        for logger in map(logging.getLogger, _DASK_LOGGERS):
            stack.callback(logger.setLevel, logger.level)
            logger.setLevel(logging.CRITICAL + 1)
        yield stack.enter_context(contextlib.closing(Loop()))


class Link:
    def __init__(self, loop: Loop, address: str, security: Any) -> None:
        self.address, self.news = address, queue.SimpleQueue[News]()
        self._loop = loop
        self._tasks: dict[str, Future[None]] = {}
        try:
            self._client = loop.start(self._connect(security)).result()
        except Exception as error:
            cause = str(error.__cause__ or error).rpartition(">: ")[2] or "it does not answer"
            raise ClusterError(f"cannot reach a Dask scheduler at {address}: {cause}") from error
        self._watching = loop.start(self._watch())

    def submit(self, worker: str, function: Callable[..., object], *args: object) -> str:
        """Have that worker make a call. Returns the key that its `Answer` will have.

        The worker holds the task until it is released, or until this link ends.
        """
        key = f"evopitch_{function.__name__}-{uuid.uuid4().hex}"
        call = pickle.dumps(_Call(function, args))
        self._tasks[key] = self._loop.start(self._follow(key, worker, call))
        return key

    def release(self, key: str) -> None:
        """Be done with a task, answered or not."""
        self._tasks.pop(key).cancel()

    def close(self) -> None:
        for task in (self._watching, *self._tasks.values()):
            task.cancel()
        self._loop.try_briefly(self._disconnect())
        self._client.status = "closed"  # or its finalizer would try again, with no loop
        if stream := self._client.scheduler_comm:  # it may have had no time to hang up
            self._loop.call(stream.abort)

    async def _connect(self, security: Any) -> Any:
        with warnings.catch_warnings(action="ignore"):  # of versions: the audition is the judge
            client = Client(
                self.address,
                security=security,
                timeout=_CONNECT_SECONDS,
                asynchronous=True,
                set_as_default=False,
                name="evopitch",
            )
            await client
        # Dask holds messages back for 10 ms, in which all workers but one would stand idle.
        client.scheduler_comm.interval = 0.001
        return client

    async def _follow(self, key: str, worker: str, call: bytes) -> None:
        with contextlib.ExitStack() as held:
            try:
                future = self._client.submit(pickle.loads, call, key=key, workers=[worker])
                held.callback(future.release)
                value = await future
            except FutureCancelledError, KilledWorker:
                value = None
            except Exception as error:
                value = error
            self.news.put(Answer(key, value) if self._client.status == "running" else self._lost())
            await asyncio.Event().wait()  # hold Dask's future until `release` cancels this

    async def _watch(self) -> None:
        known: Collection[str] | None = None
        with contextlib.suppress(Exception):  # whatever went wrong, it is of no more use
            while self._client.status == "running":
                if (await _heard(self._client.scheduler.ncores())).keys() != known:
                    workers = (await _heard(self._client.scheduler.identity()))["workers"]
                    self.news.put(Roster(workers))
                    known = workers.keys()
                await asyncio.sleep(_POLL_SECONDS)
        self.news.put(self._lost())

    async def _disconnect(self) -> None:
        await self._client.close()

    def _lost(self) -> ClusterError:
        return ClusterError(f"lost the Dask scheduler at {self.address}")


async def _heard[T](question: Coroutine[Any, Any, T]) -> T:
    asking = asyncio.ensure_future(question)
    for _ in range(_SILENT_POLLS):
        await asyncio.wait([asking], timeout=_POLL_SECONDS)
        if asking.done():
            return asking.result()
    raise TimeoutError
