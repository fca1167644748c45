"""A process that submits a run's jobs, and cancels all of them when the run's process exits.

It outlives its parent, so jobs are also cancelled after SIGKILL or SIGHUP, and when the parent
exits while a submission is in progress.
"""

import contextlib
import logging
import signal
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from multiprocessing.connection import Connection, Pipe

from sandbox.errors import ClusterError
from sandbox.evolution.batch_jobs.systems import BatchSystem

_log = logging.getLogger(__name__)

_EXIT_TIMEOUT_SECONDS = 1.0  # after which the supervisor finishes in the background
# The first retry is immediate, since the usual cause of a failure is the id of a finished job.
_RETRY_DELAYS_SECONDS = (0, 2, 10, 60)


class Supervisor:
    """The parent's handle on the process. Every script that it submits must set `job_name`."""

    def __init__(self, system: BatchSystem, job_name: str) -> None:
        self._system, self._job_name = system, job_name
        self._job_ids: list[str] = []  # in case the process is killed
        self._connection, child_connection = Pipe()
        with child_connection:
            self._process = subprocess.Popen(
                [sys.executable, "-P", "-m", __name__],
                stdin=child_connection.fileno(),
                stdout=subprocess.DEVNULL,
                stderr=subprocess.DEVNULL,
                start_new_session=True,  # so that the terminal's signals do not reach it
            )
        self._connection.send((system, job_name))

    def submit_job(self, script: str) -> str:
        """Submit `script` and return its job id, or raise ClusterError."""
        try:
            self._connection.send(script)
            response = self._connection.recv()
        except EOFError, OSError:
            pid = self._process.pid
            raise ClusterError(f"the process that submits jobs (pid {pid}) has exited") from None
        if isinstance(response, Exception):
            raise response
        self._job_ids.append(response)
        return response

    def close(self) -> None:
        """Cancel every submitted job, without waiting for a slow batch system."""
        with contextlib.suppress(OSError), self._connection:
            self._connection.send(None)  # a forked child may be keeping the connection open
        try:
            status = self._process.wait(_EXIT_TIMEOUT_SECONDS)
        except subprocess.TimeoutExpired:
            _log.warning(
                "The jobs named %s are not all cancelled yet. Process %d keeps trying.",
                self._job_name,
                self._process.pid,
            )
            return
        if status != 0:
            self._system.cancel_jobs(self._job_ids)
            self._system.cancel_jobs_by_name(self._job_name)


def supervise_jobs(connection: Connection) -> None:
    """Submit each script from `connection` until it sends None or closes, then cancel the jobs."""
    system, job_name = connection.recv()
    job_ids: list[str] = []
    errors: list[Exception] = []

    def submit_job(script: str) -> None:
        response: str | Exception
        try:
            job_ids.append(response := system.submit_job(script))
        except Exception as error:
            errors.append(response := error)
        connection.send(response)

    with ThreadPoolExecutor(max_workers=1) as executor:
        with contextlib.suppress(EOFError, OSError):
            while script := connection.recv():
                executor.submit(submit_job, script)
        known_ids = job_ids.copy()
        _cancel_with_retries(system, known_ids)  # at once, since a submission may be blocked
    _cancel_with_retries(system, job_ids[len(known_ids) :])
    if errors:  # a submission that timed out or printed no id may have created a job
        system.cancel_jobs_by_name(job_name)


def _cancel_with_retries(system: BatchSystem, job_ids: list[str]) -> None:
    """Cancel all `job_ids`. After a failure, retry those that are not known to have finished."""
    delays = iter(_RETRY_DELAYS_SECONDS)
    while not system.cancel_jobs(job_ids):
        job_ids = system.select_active_jobs(job_ids)
        if not job_ids or (delay := next(delays, None)) is None:
            return
        time.sleep(delay)


if __name__ == "__main__":
    # A batch system or service manager signals the parent and this process together.
    # Unlike SIG_IGN, a handler is not inherited by the commands.
    for signal_number in (signal.SIGTERM, signal.SIGHUP, signal.SIGINT):
        signal.signal(signal_number, lambda *_: None)
    supervise_jobs(Connection(sys.stdin.fileno()))
