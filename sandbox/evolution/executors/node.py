"""What a batch job runs: a worker for each core, for as long as the scheduler lives.

`dask worker` will not do: given an interface, it still serves HTTP on all of them.
"""

import argparse
import asyncio
import os
import signal
import tempfile
from typing import Any

import dask.config
from distributed import Nanny, WorkerPlugin
from distributed.comm import connect, get_address_host
from distributed.utils import get_ip, get_ip_interface

from sandbox.evolution.executors.thrift import THRIFT
from sandbox.evolution.executors.tls import IsolatedSecurity

_CONNECT_SECONDS = 30


class _NoHttp(WorkerPlugin):  # type: ignore[misc]
    """A worker's HTTP server asks for no credentials."""

    def setup(self, worker: Any) -> None:
        worker.http_server.stop()


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, allow_abbrev=False)
    parser.add_argument("scheduler")
    parser.add_argument("--name", required=True)
    parser.add_argument("--cores", type=int, required=True)
    parser.add_argument("--interface")
    parser.add_argument("--credentials")
    job, _ = parser.parse_known_args()  # dask-jobqueue adds options of `dask worker`
    dask.config.set(THRIFT)  # which nannies hand on
    asyncio.run(_serve(job))


async def _serve(job: argparse.Namespace) -> None:
    pem = job.credentials
    if pem and not os.path.isfile(pem):
        raise SystemExit(f"{pem} is missing: the run is over, or this node cannot see its folder")
    files = {"tls_ca_file": pem, "tls_worker_cert": pem, "tls_worker_key": pem}
    security = IsolatedSecurity(**files) if pem else IsolatedSecurity(False)
    lifeline = await connect(
        job.scheduler, _CONNECT_SECONDS, **security.get_connection_args("worker")
    )
    over = asyncio.ensure_future(lifeline.read())  # nothing is sent: it ends when the line breaks
    asyncio.get_running_loop().add_signal_handler(signal.SIGTERM, over.cancel)
    with tempfile.TemporaryDirectory(prefix="evopitch-", ignore_cleanup_errors=True) as scratch:
        nannies = [_nanny(job, core, security, scratch) for core in range(job.cores)]
        working = asyncio.ensure_future(_work(nannies))
        await asyncio.wait([over, working], return_when=asyncio.FIRST_COMPLETED)
        if working.done():
            working.result()
    # Closing in order would wait for a scheduler that has gone. Workers exit with their parent.
    os._exit(0)


def _nanny(job: argparse.Namespace, core: int, security: Any, scratch: str) -> Any:
    """It restarts a worker that a match has killed."""
    toward_scheduler = get_address_host(job.scheduler)
    host = get_ip_interface(job.interface) if job.interface else get_ip(toward_scheduler)
    return Nanny(
        job.scheduler,
        name=f"{job.name}-{core}",
        nthreads=1,
        memory_limit=0,  # the batch system sees to that
        host=host,
        dashboard=False,
        dashboard_address=f"{host}:0",
        security=security,
        local_directory=scratch,
        plugins=[_NoHttp()],
    )


async def _work(nannies: list[Any]) -> None:
    await asyncio.gather(*nannies)
    await asyncio.gather(*(nanny.finished() for nanny in nannies))


if __name__ == "__main__":
    main()
