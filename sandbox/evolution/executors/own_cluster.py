"""A cluster for one run: a scheduler in this process, and workers in batch jobs."""

import contextlib
import tempfile
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import dask.config
from distributed import Scheduler

from sandbox.errors import ClusterError
from sandbox.evolution.executors.cluster_file import ClusterFile
from sandbox.evolution.executors.dask_crew import DaskCrew
from sandbox.evolution.executors.job_manager import JobManager
from sandbox.evolution.executors.job_script import JobTemplate
from sandbox.evolution.executors.link import Loop, quiet_loop
from sandbox.evolution.executors.thrift import THRIFT
from sandbox.evolution.executors.tls import IsolatedSecurity
from sandbox.match import Fixture


@contextlib.contextmanager
def cluster_crew(file: ClusterFile, sample: Fixture) -> Iterator[DaskCrew]:
    """The workers of the jobs that a cluster file describes, once one of them is ready."""
    security = IsolatedSecurity.temporary() if file.tls else IsolatedSecurity(False)
    Path(file.folder).mkdir(parents=True, exist_ok=True)
    with contextlib.ExitStack() as stack:
        stack.enter_context(dask.config.set(THRIFT))
        loop = stack.enter_context(quiet_loop())
        address = stack.enter_context(_scheduler(loop, file, security))
        crew = stack.enter_context(contextlib.closing(DaskCrew(loop, address, sample, security)))
        credentials = stack.enter_context(_credentials(security, file.folder)) if file.tls else None
        job_manager = JobManager(JobTemplate(file, address, credentials), crew)
        stack.callback(job_manager.close)
        job_manager.start()
        crew.await_workers()
        yield crew


@contextlib.contextmanager
def _scheduler(loop: Loop, file: ClusterFile, security: Any) -> Iterator[str]:
    async def start() -> Any:
        scheduler = Scheduler(
            host=file.host,
            port=file.port,
            protocol=file.protocol,
            security=security,
            dashboard=False,
            dashboard_address=f"{file.host}:0",
        )
        scheduler.http_server.stop()  # it would show the logs to anyone, with no credentials
        return await scheduler

    try:
        scheduler = loop.start(start()).result()
    except (OSError, RuntimeError) as error:
        cause = error.__cause__ or error
        raise ClusterError(f"cannot listen on {file.host}:{file.port}: {cause}") from error
    try:
        yield scheduler.address
    finally:
        loop.try_briefly(scheduler.close())
        loop.call(scheduler.stop)  # it may have had no time to stop listening


@contextlib.contextmanager
def _credentials(security: Any, folder: str) -> Iterator[str]:
    """A file of the key and its certificate, which only this user can read."""
    with tempfile.NamedTemporaryFile("w", prefix=".tls-", suffix=".pem", dir=folder) as file:
        file.write(security.tls_worker_key + security.tls_worker_cert)
        file.flush()
        yield file.name
